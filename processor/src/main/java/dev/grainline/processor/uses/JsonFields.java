package dev.grainline.processor.uses;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.resolve.Types;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The fields that records declare inside columns of JSON. */
public final class JsonFields {
  /** Records that hold each other twice have as many paths as one likes. */
  private static final int MOST = 1_000;

  private JsonFields() {}

  /** The paths of the fields in a value of the type, by their keys and the nearest first. */
  public static List<String> of(ColumnType type, Declarations declarations) {
    record Opened(String prefix, List<String> records) {}
    List<String> paths = new ArrayList<>();
    Deque<Opened> open = new ArrayDeque<>();
    if (type instanceof ColumnType.Document document) {
      open.add(new Opened("", List.of(document.record())));
    }
    Types types = new Types(declarations, new Findings());
    while (!open.isEmpty() && paths.size() < MOST) {
      Opened at = open.remove();
      for (Component part :
          declarations
              .find(at.records().get(0))
              .map(RecordDeclaration::components)
              .orElse(List.of())) {
        String path = at.prefix() + types.keys(part).get(0);
        paths.add(path);
        if (types.of(part, ColumnType.Decimal.UNSIZED) instanceof ColumnType.Document inner
            && !at.records().contains(inner.record())) {
          open.add(
              new Opened(
                  path + ".",
                  Stream.concat(Stream.of(inner.record()), at.records().stream()).toList()));
        }
      }
    }
    return paths;
  }
}
