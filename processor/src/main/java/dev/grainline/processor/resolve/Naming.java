package dev.grainline.processor.resolve;

import dev.grainline.Layer;
import dev.grainline.Schema;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names of tables and columns. */
public final class Naming {

  private static final Pattern PART = Pattern.compile("[A-Za-z_]\\w{0,99}");
  private static final Pattern UNSAFE = Pattern.compile("[@\\p{Cntrl}]|\\{[{%#]");
  private static final Set<String> ENGINE_SCHEMAS =
      Set.of("information_schema", "pg_catalog", "sqlmesh", "temp", "system");

  private Naming() {}

  /**
   * A record's table.
   *
   * @param written without the schema prefix
   * @param home what the names of tables built beside it start from
   */
  public record TableNaming(TableName actual, TableName written, TableName home, Layer layer) {}

  public static boolean canBeColumn(String name) {
    return isPlain(name) && !name.toLowerCase(Locale.ROOT).startsWith(Identifiers.HELPER_PREFIX);
  }

  public static boolean canBeInSourceName(String part) {
    return !part.isBlank() && !UNSAFE.matcher(part).find() && part.matches("[^.\"]*");
  }

  public static boolean canBeJsonKey(String key) {
    return key.matches("[^\"\\\\\\p{Cntrl}*]+");
  }

  private static boolean isPlain(String name) {
    return !name.isBlank() && !name.equals("*") && !UNSAFE.matcher(name).find();
  }

  static TableNaming table(
      RecordDeclaration record,
      Role role,
      Declarations declarations,
      Settings settings,
      Findings findings) {
    List<Annotated> schemas =
        role.isInput()
            ? List.of()
            : declarations.outwardFrom(record).stream()
                .flatMap(around -> around.find(Schema.class).stream())
                .toList();
    Optional<Written> schema = nearest(schemas, "value");
    Optional<Written> prefix = nearest(schemas, "prefix");
    schema.ifPresent(given -> checkSchema(given.value(), given.origin(), findings));
    prefix.ifPresent(given -> checkPart(given.value(), given.origin(), "a table prefix", findings));
    String schemaName = schema.map(Written::value).orElse(role.defaultSchema);
    String table =
        prefix.map(Written::value).orElse(role == Role.MART && schema.isEmpty() ? "mart_" : "")
            + Identifiers.snake(record.simpleName());

    Optional<Written> name = role.on(record).given("name");
    String catalog = null;
    if (name.isPresent()) {
      List<String> parts = List.of(name.get().value().split("\\.", 3));
      table = parts.get(parts.size() - 1);
      checkPart(table, name.get().origin(), "a table", findings);
      if (parts.size() > 1) {
        schemaName = parts.get(parts.size() - 2);
        checkSchema(schemaName, name.get().origin(), findings);
      }
      if (parts.size() > 2) {
        catalog = parts.get(0).toLowerCase(Locale.ROOT);
        checkPart(parts.get(0), name.get().origin(), "a catalog", findings);
      }
    } else if (role == Role.SOURCE) {
      table = table.replaceAll("\\W", "_");
    } else {
      checkPart(Identifiers.snake(record.simpleName()), record.origin(), "a table", findings);
    }
    TableName written =
        new TableName(catalog, schemaName.toLowerCase(Locale.ROOT), table.toLowerCase(Locale.ROOT));
    TableName built =
        new TableName(catalog, settings.schemaPrefix() + written.schema(), written.table());
    if (role == Role.SOURCE) {
      TableName source = source(role.on(record).value(), findings).orElse(built);
      return new TableNaming(source, source, built, Layer.NONE);
    }
    Layer layer =
        schemas.stream()
            .map(given -> given.choice("layer", Layer.class))
            .filter(given -> given != Layer.NONE)
            .findFirst()
            .orElse(Layer.NONE);
    return new TableNaming(built, written, built, layer);
  }

  /** The name as a source or a file has it. Tables that Grainline builds have it in lower case. */
  public static String column(Component component, Findings findings) {
    Optional<Written> given = component.find(dev.grainline.Column.class).map(Annotated::value);
    String name = given.map(Written::value).orElse(Identifiers.snake(component.name()));
    Origin origin = given.map(Written::origin).orElse(component.origin());
    if (!isPlain(name)) {
      findings.add(
          Problem.BAD_NAME,
          origin,
          name,
          "a column",
          "SQLMesh reads @, {{, {% and {# as macros, and a name cannot be blank, * or hold a"
              + " control character");
    } else if (!canBeColumn(name)) {
      findings.add(
          Problem.BAD_NAME,
          origin,
          name,
          "a column",
          "names that start with " + Identifiers.HELPER_PREFIX + " are Grainline's own");
    }
    return name;
  }

  /** Names of built tables become file names too. */
  static boolean checkPart(String name, Origin origin, String what, Findings findings) {
    boolean fine = PART.matcher(name).matches();
    if (!fine) {
      findings.add(
          Problem.BAD_NAME,
          origin,
          name,
          what,
          "use up to 100 ASCII letters, digits and _, and start with a letter");
    }
    return fine;
  }

  private static void checkSchema(String name, Origin origin, Findings findings) {
    if (checkPart(name, origin, "a schema", findings)
        && ENGINE_SCHEMAS.contains(name.toLowerCase(Locale.ROOT))) {
      findings.add(
          Problem.BAD_NAME,
          origin,
          name,
          "a schema",
          "SQLMesh or the engine uses it. Choose another");
    }
  }

  private static Optional<TableName> source(Written name, Findings findings) {
    List<String> parts = List.of(name.value().split("\\.", -1));
    if (parts.size() < 2
        || parts.size() > 3
        || !parts.stream().allMatch(Naming::canBeInSourceName)) {
      findings.add(
          Problem.BAD_NAME,
          name.origin(),
          name.value(),
          "a source",
          "write schema.table or catalog.schema.table, without quotes or @");
      return Optional.empty();
    }
    return Optional.of(TableName.of(parts));
  }

  private static Optional<Written> nearest(List<Annotated> uses, String attribute) {
    return uses.stream().flatMap(use -> use.given(attribute).stream()).findFirst();
  }
}
