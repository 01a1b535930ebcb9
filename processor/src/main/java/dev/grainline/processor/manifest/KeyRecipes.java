package dev.grainline.processor.manifest;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a key's value is made from what the input holds. The text names no input, so that a source
 * can be renamed, and does not depend on the SQL that a release emits for it.
 */
final class KeyRecipes {
  private KeyRecipes() {}

  /** One for each distinct way in the model's inputs; none if a query makes the column. */
  static List<String> of(Model model, String column) {
    return model.body() instanceof Body.Mapping mapping
        ? IntStream.range(0, mapping.branches().size())
            .mapToObj(input -> of(mapping, mapping.field(column), input))
            .distinct()
            .sorted()
            .toList()
        : List.of();
  }

  private static String of(Body.Mapping mapping, Field field, int input) {
    if (field instanceof Field.Hashed hashed) {
      return hashed.parts().stream()
          .map(part -> part + " = " + of(mapping, mapping.field(part), input))
          .collect(joining(", ", "hash(", ")"));
    }
    return field instanceof Field.Mapped mapped ? of(mapped.derivations().get(input)) : "aggregate";
  }

  private static String of(Derivation derivation) {
    String recipe = derivation.value() instanceof Value.Expression own ? of(own.sql()) : "value";
    Cleanups cleanups = derivation.cleanups();
    recipe = cleanups.trim() ? "trim(" + recipe + ")" : recipe;
    recipe = cleanups.lower() ? "lower(" + recipe + ")" : recipe;
    recipe = cleanups.upper() ? "upper(" + recipe + ")" : recipe;
    recipe = cleanups.zone() != null ? recipe + " in " + cleanups.zone() : recipe;
    return derivation.period() != null
        ? derivation.period().lowerName() + "(" + recipe + ")"
        : recipe;
  }

  private static String of(UserSql sql) {
    return sql.parts().stream()
        .map(
            part ->
                part instanceof UserSql.Verbatim verbatim
                    ? verbatim.text()
                    : part instanceof UserSql.Use ? "value" : " ")
        .collect(joining())
        .strip()
        .replaceAll("\\s+", " ");
  }
}
