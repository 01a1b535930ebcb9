package dev.grainline.processor.importer;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.sync.Refusal;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The tables that the user asks for, by name in any case; with no names, all.
 *
 * @param tables each as {@code orders} or {@code shop.orders}, where {@code *} is any text
 */
public record Selection(List<String> schemas, List<String> tables) {
  public boolean isAll() {
    return schemas.isEmpty() && tables.isEmpty();
  }

  /** Refuses a name that selects nothing, which is a typo. */
  public List<TableName> among(Collection<TableName> all) throws Refusal {
    for (String schema : schemas) {
      if (all.stream().noneMatch(table -> table.schema().equalsIgnoreCase(schema))) {
        throw new Refusal(
            "There is no table in a schema \"%s\".%s"
                .formatted(
                    schema,
                    Suggestion.of(
                        schema, all.stream().map(TableName::schema).distinct().toList())));
      }
    }
    List<TableName> inSchemas =
        all.stream()
            .filter(
                table ->
                    schemas.isEmpty()
                        || schemas.stream().anyMatch(table.schema()::equalsIgnoreCase))
            .toList();
    for (String name : tables) {
      if (inSchemas.stream().noneMatch(table -> matches(name, table))) {
        throw new Refusal(
            "There is no table \"%s\".%s"
                .formatted(
                    name,
                    Suggestion.of(
                        name, inSchemas.stream().map(table -> spelledLike(name, table)).toList())));
      }
    }
    return inSchemas.stream()
        .filter(table -> tables.isEmpty() || tables.stream().anyMatch(name -> matches(name, table)))
        .toList();
  }

  private static boolean matches(String name, TableName table) {
    return spelledLike(name, table)
        .matches(
            Stream.of(name.split("\\*", -1))
                .map(Pattern::quote)
                .collect(joining(".*", "(?iu)", "")));
  }

  private static String spelledLike(String name, TableName table) {
    return name.contains(".") ? table.schema() + "." + table.table() : table.table();
  }
}
