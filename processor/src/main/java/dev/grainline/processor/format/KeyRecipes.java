package dev.grainline.processor.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a key's value is made from what the sources hold, through every model on the way. The texts
 * name no table and no model's column, so that those can be renamed, and do not depend on the SQL
 * that a release emits.
 */
final class KeyRecipes {
  // Expressions over expressions would otherwise double a recipe with each model.
  private static final int MAX_LENGTH = 300;
  private static final int MAX_COUNT = 200;

  private final Map<TableName, Model> models = new HashMap<>();
  private final Map<String, List<String>> known = new HashMap<>();

  private final Wording wording;

  KeyRecipes(Warehouse warehouse, Wording wording) {
    this.wording = wording;
    warehouse.models().forEach(model -> models.put(model.name(), model));
  }

  /** One for each way from a source's column to this one; {@code _} is another operand. */
  List<String> of(TableName table, String column) {
    Model model = models.get(table);
    if (model == null
        || model.relation().isForeign()
        || model.relation().columns().stream().map(Column::name).noneMatch(column::equals)) {
      return List.of(column.toLowerCase(Locale.ROOT));
    }
    String id = table + "." + column;
    // The first entry ends the recursion of a model that reads itself.
    if (known.putIfAbsent(id, List.of()) == null) {
      List<String> recipes =
          of(model, column)
              .map(recipe -> recipe.length() > MAX_LENGTH ? digest(recipe) : recipe)
              .distinct()
              .sorted()
              .toList();
      known.put(id, recipes.size() > MAX_COUNT ? List.of(digest(recipes.toString())) : recipes);
    }
    return requireNonNull(known.get(id));
  }

  private Stream<String> of(Model model, String column) {
    if (model.body() instanceof Body.Mapping mapping && !mapping.field(column).isAggregate()) {
      return of(mapping, mapping.field(column));
    }
    List<Field.Mapped> ofFile =
        model.body() instanceof Body.FileRead file
            ? file.fields()
            : model.body() instanceof Body.SeedFile seed ? seed.fields() : List.of();
    if (!ofFile.isEmpty()) {
      return ofFile.stream()
          .filter(field -> field.name().equals(column))
          .flatMap(field -> of(field.derivations().get(0), null));
    }
    return model.lineage().getOrDefault(column, new TreeSet<>()).stream()
        .flatMap(source -> ofSource(model, source).stream());
  }

  private List<String> ofSource(Model reader, String qualifiedColumn) {
    return reader.reads().stream()
        .filter(table -> qualifiedColumn.startsWith(table + "."))
        .findFirst()
        .map(table -> of(table, qualifiedColumn.substring(table.toString().length() + 1)))
        .orElse(List.of());
  }

  private Stream<String> of(Body.Mapping mapping, Field field) {
    if (field instanceof Field.Hashed hashed) {
      List<String> parts = hashed.parts();
      return IntStream.range(0, parts.size())
          .boxed()
          .flatMap(
              at ->
                  of(mapping, mapping.field(parts.get(at)))
                      .map(
                          part ->
                              "hash("
                                  + "_, ".repeat(at)
                                  + part
                                  + ", _".repeat(parts.size() - at - 1)
                                  + ")"));
    }
    return field instanceof Field.Mapped mapped
        ? IntStream.range(0, mapping.branches().size())
            .boxed()
            .flatMap(at -> of(mapped.derivations().get(at), mapping.branches().get(at)))
        : Stream.of("aggregate");
  }

  /** A file has no branch: its columns are read as they are. */
  private Stream<String> of(Derivation derivation, @Nullable Branch branch) {
    // A constant may come or go, but a stored text that changes is another key.
    Stream<String> constants =
        derivation.to() instanceof ColumnType.Enumerated choice
            ? choice.storedValues().stream().map(stored -> "'" + stored + "'")
            : Stream.empty();
    return Stream.concat(
        of(derivation.value(), branch).map(raw -> cleaned(raw, derivation)), constants);
  }

  private Stream<String> of(Value value, @Nullable Branch branch) {
    if (value instanceof Value.Expression own) {
      List<UserSql.Use> uses = own.sql().uses();
      return uses.isEmpty()
          ? Stream.of(text(own.sql(), -1, ""))
          : IntStream.range(0, uses.size())
              .boxed()
              .flatMap(
                  at ->
                      of(uses.get(at).derivation(), branch)
                          .map(operand -> text(own.sql(), at, operand)));
    }
    if (value instanceof Value.JsonField field) {
      String path = field.steps().stream().map(keys -> "." + keys.get(0)).collect(joining());
      return of(field.document(), branch).map(document -> document + path);
    }
    if (!(value instanceof Value.Read read)) {
      return of(requireNonNull(requireNonNull(branch).unnest()).value(), branch)
          .map(list -> list + "[]");
    }
    if (branch == null) {
      return Stream.of(read.column().toLowerCase(Locale.ROOT));
    }
    return read.via().isEmpty()
        ? of(branch.input().name(), read.column()).stream()
        : branch.joins().stream()
            .filter(join -> join.via().equals(read.via()))
            .flatMap(join -> of(join.link().target().name(), read.column()).stream())
            .map(joined -> "joined(" + joined + ")");
  }

  private static String cleaned(String raw, Derivation derivation) {
    Cleanups cleanups = derivation.cleanups();
    String recipe = cleanups.trim() ? "trim(" + raw + ")" : raw;
    recipe = cleanups.lower() ? "lower(" + recipe + ")" : recipe;
    recipe = cleanups.upper() ? "upper(" + recipe + ")" : recipe;
    recipe +=
        cleanups.nullIf().stream()
            .map(Literal::text)
            .sorted()
            .map(text -> " but '" + text + "'")
            .collect(joining());
    recipe += cleanups.format() == null ? "" : " as " + cleanups.format().pattern();
    recipe += cleanups.zone() == null ? "" : " in " + cleanups.zone();
    recipe += cleanups.fallback() == null ? "" : " or '" + cleanups.fallback().text() + "'";
    return derivation.period() == null ? recipe : Tags.of(derivation.period()) + "(" + recipe + ")";
  }

  private String text(UserSql sql, int operandAt, String operand) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (UserSql.Part part : sql.parts()) {
      if (part instanceof UserSql.Use) {
        text.append(at++ == operandAt ? operand : "_");
      } else {
        text.append(wording.of(part));
      }
    }
    return text.toString().strip().replaceAll("\\s+", " ");
  }

  private static String digest(String text) {
    return "#" + Fingerprint.sha256(text).substring(0, 16);
  }
}
