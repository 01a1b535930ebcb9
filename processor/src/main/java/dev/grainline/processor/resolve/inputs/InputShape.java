package dev.grainline.processor.resolve.inputs;

import static java.util.stream.Collectors.toSet;

import dev.grainline.MayBeMissing;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.Naming;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Role;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.mappings.Derivations;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The columns of a source, a file or a seed. */
public final class InputShape {
  private static final Pattern VARIABLE = Pattern.compile("@\\{([^}]*)}");

  private final RecordScope scope;
  private final Findings findings;
  private final List<Slot> slots = new ArrayList<>();

  public InputShape(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
  }

  public Shape resolve() {
    for (Component component : scope.record().components()) {
      String name =
          scope.role() == Role.SOURCE
              ? Naming.column(component, findings)
              : scope.builtName(component);
      slots.add(scope.slot(component, name, scope.types().of(component, null)));
    }
    Written path = scope.roleAnnotation().value();
    return Shape.opaque(
        slots,
        scope.role() == Role.FILE
            ? file(path)
            : scope.role() == Role.SEED ? seed(path) : new Body.Foreign());
  }

  private Body file(Written path) {
    if (SqlDialect.of(scope.settings().dialect()).files().isEmpty()) {
      findings.add(
          Problem.UNSUPPORTED_BY_DIALECT,
          scope.roleAnnotation().origin(),
          "@FileSource",
          scope.settings().dialect(),
          "Load the files into a table and declare it with @Source, or use @Seed for a small CSV"
              + " file.");
    }
    FileFormat format = FileFormat.of(path.value()).orElse(null);
    if (format == null) {
      findings.add(
          Problem.BAD_FILE,
          path.origin(),
          path.value(),
          "its extension must be one of " + String.join(", ", FileFormat.extensions()));
      return new Body.Foreign();
    }
    List<Body.PathPart> parts = new ArrayList<>();
    Matcher variable = VARIABLE.matcher(path.value());
    int from = 0;
    while (variable.find()) {
      String key = variable.group(1).toLowerCase(Locale.ROOT);
      String value = scope.settings().variables().get(key);
      if (value == null) {
        findings.add(
            Problem.UNDECLARED_VARIABLE,
            path.origin(),
            "The variable " + variable.group(1),
            Suggestion.of(key, scope.settings().variables().keySet()),
            "variables = \"" + variable.group(1) + "=<default>\"");
      }
      parts.add(new Body.PathPart(path.value().substring(from, variable.start()), null));
      parts.add(new Body.PathPart(String.valueOf(value), key));
      from = variable.end();
    }
    parts.add(new Body.PathPart(path.value().substring(from), null));
    parts.removeIf(part -> part.variable() == null && part.text().isEmpty());
    Set<String> mayBeMissing =
        slots.stream()
            .filter(slot -> slot.component().has(MayBeMissing.class))
            .map(Slot::name)
            .collect(toSet());
    return new Body.FileRead(
        parts, format, layout(format), fields(format != FileFormat.CSV), mayBeMissing);
  }

  private CsvLayout layout(FileFormat format) {
    Annotated use = scope.roleAnnotation();
    CsvLayout layout =
        new CsvLayout(
            use.written("encoding").value(),
            use.written("delimiter").value(),
            use.written("quote").value(),
            use.number("skipTop"),
            use.number("skipBottom"),
            use.flag("shortRows"));
    if (format != FileFormat.CSV && !layout.equals(CsvLayout.USUAL)) {
      findings.add(
          Problem.BAD_SETTING,
          use.origin(),
          "These options are for CSV and TSV files. Remove them; JSON is always UTF-8.");
    }
    layout
        .fault()
        .ifPresent(
            fault ->
                findings.add(
                    Problem.BAD_SETTING,
                    use.origin().inAttribute(fault.getKey()),
                    fault.getKey() + " " + fault.getValue() + "."));
    return layout;
  }

  private Body seed(Written path) {
    String file = path.value().replace('\\', '/');
    if (!file.toLowerCase(Locale.ROOT).endsWith(".csv")
        || file.matches("(?s)(/|[A-Za-z]:).*|.*[*?@\\p{Cntrl}].*")) {
      findings.add(
          Problem.BAD_FILE,
          path.origin(),
          path.value(),
          "a seed is one .csv file, relative to the SQLMesh project and without variables");
    }
    return new Body.SeedFile(file, fields(false));
  }

  /** Every value of a file arrives as text or, where the format has nesting, as JSON. */
  private List<Field.Mapped> fields(boolean nests) {
    return slots.stream()
        .map(
            slot -> {
              ColumnType type = slot.column().type();
              ColumnType raw =
                  nests && (type.isJson() || type instanceof ColumnType.ListOf)
                      ? ColumnType.Scalar.JSON
                      : ColumnType.Scalar.TEXT;
              Value value =
                  new Value.Read(List.of(), Naming.column(slot.component(), findings), false);
              return new Field.Mapped(
                  slot.name(),
                  type,
                  List.of(new Derivations(slot.component(), findings).unchecked(value, raw, type)));
            })
        .toList();
  }
}
