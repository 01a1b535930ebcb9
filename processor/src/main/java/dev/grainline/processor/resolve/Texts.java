package dev.grainline.processor.resolve;

import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declaration;
import dev.grainline.processor.declaration.JavaType;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;

/** Refuses annotation values that a file or an engine would cut short or change. */
final class Texts {
  private Texts() {}

  static void check(Declaration declaration, Findings findings) {
    for (Annotated use : declaration.annotations()) {
      for (Written text : use.texts()) {
        if (!text.isStorable()) {
          findings.add(Problem.BAD_TEXT, text.origin());
        }
      }
    }
    if (declaration instanceof RecordDeclaration record) {
      record.components().forEach(component -> check(component, findings));
    } else if (declaration instanceof Component component) {
      JavaType type = component.type();
      if ((type instanceof JavaType.JavaList list ? list.element() : type)
          instanceof JavaType.EnumType named) {
        named.declaration().constants().forEach(constant -> check(constant, findings));
      }
    }
  }
}
