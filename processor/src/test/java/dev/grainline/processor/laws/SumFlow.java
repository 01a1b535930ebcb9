package dev.grainline.processor.laws;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rows with the columns oid, n, sku and v, in which v carries some measure of the orders.
 *
 * @param thing the columns that tell one carried value from another, if any still do
 * @param key those that should tell the rows apart; a guess, which the grain audit checks
 * @param marts the tables that it reads, each after those that it needs
 */
record SumFlow(String sql, Optional<Set<String>> thing, List<String> key, List<Mart> marts) {
  static final List<String> ALL = List.of("oid", "n", "sku", "v");

  /** A model with a query. */
  record Mart(String name, String sql, List<String> grain) {
    String table() {
      return "gold.mart_" + name.toLowerCase(Locale.ROOT);
    }

    String source() {
      Map<String, String> types =
          Map.of(
              "oid",
              "Long",
              "n",
              "Long",
              "sku",
              "String",
              "v",
              "@Decimal(precision = 30, scale = 6) BigDecimal");
      return "@Mart @Query(\"%s\") record %s(%s) {}\n"
          .formatted(
              sql,
              name,
              ALL.stream()
                  .map(
                      column ->
                          (grain.contains(column) ? "@Grain " : "")
                              + types.get(column)
                              + " "
                              + column)
                  .collect(joining(", ")));
    }
  }

  SumFlow(String sql, Set<String> thing, List<String> key) {
    this(sql, Optional.of(thing), key, List.of());
  }

  /** The same things in other rows. The text names these rows as {@code %s}. */
  SumFlow then(String template, List<String> newKey) {
    return new SumFlow(template.replace("%s", "(" + sql + ")"), thing, newKey, marts);
  }

  SumFlow then(String template) {
    return then(template, key);
  }

  boolean mentions(String text) {
    return sql.contains(text) || marts.stream().anyMatch(mart -> mart.sql().contains(text));
  }

  SumFlow carrying(Optional<Set<String>> other) {
    return new SumFlow(sql, other, key, marts);
  }

  SumFlow stored(String name) {
    Mart mart = new Mart(name, sql, key.isEmpty() ? List.of("oid") : key);
    return new SumFlow(
        "SELECT * FROM " + mart.table(),
        thing,
        key,
        Stream.concat(marts.stream(), Stream.of(mart)).toList());
  }
}
