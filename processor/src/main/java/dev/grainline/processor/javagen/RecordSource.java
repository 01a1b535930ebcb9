package dev.grainline.processor.javagen;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.grainline.Decimal;
import dev.grainline.Dialect;
import dev.grainline.Json;
import dev.grainline.SqlType;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.javagen.RecordDraft.Mark;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/** The source files that {@code import} writes into a package. They are the user's to edit. */
public record RecordSource(String packageName) {
  /** JavaPoet fills each line with components. This mark on each becomes a line break. */
  private static final String BREAK = "GrainlineLineBreak";

  private static final Pattern HEADER =
      Pattern.compile("(?m)^( *)(.*? record \\w+\\()\\s*@" + BREAK + " (?s:(.*?))(?=\\) \\{$)");
  private static final Pattern COMMENT_LINE = Pattern.compile("(.{1,90}|\\S+)(?: |$)");

  public String packageInfo(String project, Dialect dialect) {
    boolean plain = dialect == EngineProfile.DEFAULT;
    return CodeBlock.of(
            """
            @Project(name = $S$L)
            package $L;

            $Limport dev.grainline.Project;
            """,
            project,
            plain ? "" : ", dialect = Dialect." + dialect,
            packageName,
            plain ? "" : "import dev.grainline.Dialect;\n")
        .toString();
  }

  public String text(RecordDraft draft) {
    String filled =
        JavaFile.builder(packageName, type(draft)).skipJavaLangImports(true).build().toString();
    return HEADER
        .matcher(filled)
        .replaceAll(
            header -> {
              String lineBreak = "\n" + header.group(1) + "    ";
              return Matcher.quoteReplacement(
                  header.group(1)
                      + header.group(2)
                      + lineBreak
                      + header.group(3).replaceAll("\\s+@" + BREAK + " ", lineBreak));
            })
        .replaceAll("(?m) \\{\n *}$", " {}");
  }

  private TypeSpec type(RecordDraft draft) {
    TypeSpec.Builder type = TypeSpec.recordBuilder(draft.name()).addModifiers(Modifier.PUBLIC);
    String description = javadoc("", draft.comment());
    String parameters =
        String.join(
            "",
            draft.parts().stream()
                .map(part -> javadoc("@param " + part.name() + " ", part.comment()))
                .toList());
    if (!(description + parameters).isEmpty()) {
      String gap = description.isEmpty() || parameters.isEmpty() ? "" : "\n";
      type.addJavadoc("$L", description + gap + parameters);
    }
    draft.marks().forEach(mark -> type.addAnnotation(annotation(mark)));
    draft.nested().forEach(nested -> type.addType(type(nested)));
    return type.recordConstructor(
            MethodSpec.constructorBuilder()
                .addParameters(draft.parts().stream().map(this::component).toList())
                .build())
        .build();
  }

  private ParameterSpec component(RecordDraft.DraftedComponent part) {
    TypeName type = JavaTypes.of(part.type(), this::className);
    ParameterSpec.Builder component =
        ParameterSpec.builder(part.primitive() ? type.unbox() : type, part.name())
            .addAnnotation(className(BREAK));
    part.marks().forEach(mark -> component.addAnnotation(annotation(mark)));
    ColumnType element = part.type().element();
    if (element instanceof ColumnType.Decimal digits) {
      component.addAnnotation(
          annotation(
              new Mark(Decimal.class)
                  .with("precision", digits.precision())
                  .with("scale", digits.scale())));
    } else if (element == ColumnType.Scalar.JSON) {
      component.addAnnotation(Json.class);
    } else if (element instanceof ColumnType.Native own) {
      component.addAnnotation(annotation(new Mark(SqlType.class).with("value", own.sql())));
    }
    return component.build();
  }

  /** All attributes go in as one, since JavaPoet would give each a line. */
  private AnnotationSpec annotation(Mark mark) {
    List<RecordDraft.DraftedValue> attributes = mark.attributes();
    AnnotationSpec.Builder annotation = AnnotationSpec.builder(mark.type());
    if (attributes.size() == 1 && attributes.get(0).name().equals("value")) {
      annotation.addMember("value", value(attributes.get(0).value()));
    } else if (!attributes.isEmpty()) {
      annotation.addMember(
          "value",
          attributes.stream()
              .map(given -> CodeBlock.of("$L = $L", given.name(), value(given.value())))
              .collect(CodeBlock.joining(", ")));
    }
    return annotation.build();
  }

  private CodeBlock value(Object value) {
    if (value instanceof List<?> values) {
      return values.size() == 1
          ? value(values.get(0))
          : values.stream().map(this::value).collect(CodeBlock.joining(", ", "{", "}"));
    }
    if (value instanceof RecordDraft.ClassOf literal) {
      return CodeBlock.of("$T.class", className(literal.record()));
    }
    if (value instanceof Enum<?> constant) {
      return CodeBlock.of("$T.$L", constant.getDeclaringClass(), constant.name());
    }
    return CodeBlock.of(value instanceof String ? "$S" : "$L", value);
  }

  private ClassName className(String name) {
    int dot = name.indexOf('.');
    return dot < 0
        ? ClassName.get(packageName, name)
        : ClassName.get(packageName, name.substring(0, dot), name.substring(dot + 1));
  }

  /** Whole lines that javac and Javadoc read back as this text, on one line; none for none. */
  private static String javadoc(String tag, String text) {
    String escaped =
        text.replaceAll("[\\s\\p{Cntrl}\\u0085\\u2028\\u2029]+", " ")
            .strip()
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("*/", "*&#47;")
            .replace("\\u", "&#92;u")
            .replaceAll("(?<![\\p{L}\\p{N}])@", "&#64;");
    return escaped.isEmpty()
        ? ""
        : String.join(
                tag.isEmpty() ? "\n" : "\n    ",
                COMMENT_LINE.matcher(tag + escaped).results().map(line -> line.group(1)).toList())
            + "\n";
  }
}
