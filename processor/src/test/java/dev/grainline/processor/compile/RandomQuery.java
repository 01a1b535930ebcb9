package dev.grainline.processor.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Random SELECTs over three small tables. Each returns the integers {@code x}, {@code y} and {@code
 * z}, so any can be read by another.
 */
final class RandomQuery {
  private static final List<String> COLUMNS = List.of("x", "y", "z");
  private final Random random;
  private int aliases;

  RandomQuery(Random random) {
    this.random = random;
  }

  String select(int depth) {
    if (depth > 0 && random.nextInt(8) == 0) {
      return "("
          + select(depth - 1)
          + ") "
          + pick("UNION", "UNION ALL", "EXCEPT", "EXCEPT ALL", "INTERSECT", "INTERSECT ALL")
          + " ("
          + select(depth - 1)
          + ")";
    }
    if (depth > 0 && random.nextInt(10) == 0) {
      return tagged(depth) + " UNION ALL " + tagged(depth);
    }
    List<String> tables = new ArrayList<>();
    String from =
        " FROM " + from(depth, tables) + (random.nextInt(3) == 0 ? " WHERE " + filter(tables) : "");
    String x = value(tables);
    String y = value(tables);
    String z = value(tables);
    String plain = x + " AS x, " + y + " AS y, " + z + " AS z" + from;
    String window =
        pick("row_number()", "row_number()", "rank()")
            + " OVER (PARTITION BY "
            + pick(x, y, x + ", " + y)
            + " ORDER BY "
            + column(tables)
            + ")";
    return "SELECT "
        + switch (random.nextInt(14)) {
          case 0 -> "DISTINCT " + plain;
          case 1 -> "DISTINCT ON (" + pick("x", "y", "x, y") + ") " + plain;
          case 2 ->
              x
                  + " AS x, "
                  + y
                  + " AS y, max("
                  + z
                  + ") AS z"
                  + from
                  + " GROUP BY "
                  + pick("1, 2", "ALL", x + " + 0, 1, 2");
          case 3 ->
              x
                  + " AS x, count(*) AS y, "
                  + pick("min", "any_value")
                  + "("
                  + z
                  + ") AS z"
                  + from
                  + " GROUP BY "
                  + pick("1", "1, " + column(tables));
          case 4 -> {
            String key = column(tables);
            String other = column(tables);
            yield key
                + " AS x, "
                + other
                + " AS y, count(*) AS z"
                + from
                + " GROUP BY "
                + pick(
                        "ROLLUP (%s, %s)",
                        "GROUPING SETS ((%s), (%s))", "%s, CUBE (%s)", "ROLLUP ((%s, %s))")
                    .formatted(key, other);
          }
          case 5 -> plain + " QUALIFY " + window + pick(" = 1", " = 1", " <= 2");
          case 6 -> x + " AS x, " + y + " AS y, " + window + " AS z" + from;
          case 7 -> plain + " LIMIT " + pick("1", "2");
          case 8 -> x + " AS x, " + y + " AS y, unnest([" + z + ", 1]) AS z" + from;
          case 9 ->
              x + " AS x, " + y + " AS y, max(" + z + ") OVER (PARTITION BY " + y + ") AS z" + from;
          default -> plain;
        };
  }

  /** A branch of a union, which a constant may tell from the others. */
  private String tagged(int depth) {
    List<String> tables = new ArrayList<>();
    String from = from(depth - 1, tables);
    String tag =
        pick("0", "1", "2", "NULL", "CASE WHEN " + condition(tables) + " THEN 1 ELSE 3 END");
    return "SELECT "
        + value(tables)
        + " AS x, "
        + column(tables)
        + " AS y, "
        + tag
        + " AS z FROM "
        + from;
  }

  private String from(int depth, List<String> tables) {
    StringBuilder from = new StringBuilder(table(depth, tables));
    for (int joins = random.nextInt(3); joins > 0; joins--) {
      List<String> left = List.copyOf(tables);
      String type =
          pick(
              "JOIN",
              "JOIN",
              "LEFT JOIN",
              "LEFT JOIN",
              "RIGHT JOIN",
              "FULL JOIN",
              "SEMI JOIN",
              "LATERAL");
      if (type.equals("LATERAL")) {
        List<String> inner = new ArrayList<>();
        String body = table(0, inner) + " WHERE " + column(inner) + " = " + column(left);
        tables.add("t" + aliases++);
        from.append(
            " %s JOIN LATERAL (SELECT %s FROM %s%s) AS %s ON TRUE"
                .formatted(
                    pick("INNER", "LEFT"),
                    pick(
                        "*",
                        "DISTINCT *",
                        "count(*) AS x, 1 AS y, max(" + column(inner) + ") AS z",
                        "DISTINCT " + column(inner) + " AS x, " + column(left) + " AS y, 0 AS z"),
                    body,
                    pick("", " LIMIT 1"),
                    tables.get(tables.size() - 1)));
        continue;
      }
      from.append(' ').append(type).append(' ').append(table(depth, tables));
      String right = tables.get(tables.size() - 1);
      from.append(" ON ")
          .append(right + ".x" + pick(" = ", " = ", " = ", " IS NOT DISTINCT FROM ") + value(left));
      from.append(
          pick(
              "",
              "",
              " AND " + right + ".y = " + value(left),
              " AND " + condition(tables),
              " OR " + condition(tables)));
      if (type.equals("SEMI JOIN")) {
        tables.remove(right);
      }
    }
    return from.toString();
  }

  private String table(int depth, List<String> tables) {
    String table =
        depth > 0 && random.nextInt(3) == 0
            ? "(" + select(depth - 1) + ")"
            : random.nextInt(12) == 0
                ? generated()
                : pick("raw.one", "raw.one", "raw.two", "raw.loose");
    tables.add("t" + aliases++);
    return table + " AS " + tables.get(tables.size() - 1);
  }

  private String generated() {
    return pick(
        "(SELECT x, x % 2 AS y, 1 AS z FROM generate_series(0, 2) AS g (x))",
        "(SELECT * FROM (VALUES (0, 1, 2), ("
            + random.nextInt(2)
            + ", "
            + random.nextInt(3)
            + ", NULL), (2, 0, NULL)) AS v (x, y, z))");
  }

  /** DuckDB takes no subquery in the condition of an outer join. */
  private String filter(List<String> tables) {
    String shared = condition(tables);
    return pick(
        shared,
        shared,
        column(tables)
            + " = (SELECT max(y) FROM raw.two"
            + pick(")", " WHERE x = " + column(tables) + ")"),
        "("
            + shared
            + " AND "
            + condition(tables)
            + ") OR ("
            + pick(shared, condition(tables))
            + ")");
  }

  private String condition(List<String> tables) {
    return column(tables)
        + pick(
            " = 1",
            " = " + column(tables),
            " IS NULL",
            " < " + column(tables),
            " IN (0, 1)",
            " <> 1",
            " IS NOT DISTINCT FROM " + column(tables));
  }

  private String value(List<String> tables) {
    String column = column(tables);
    return random.nextInt(4) > 0
        ? column
        : pick(
            column + " % 2",
            "coalesce(" + column + ", 0)",
            column + " + " + column(tables),
            "CAST(" + column + " AS BIGINT)",
            "nullif(" + column + ", 1)",
            "CAST(1 AS INTEGER)",
            "CASE WHEN " + condition(tables) + " THEN " + column + " END");
  }

  private String column(List<String> tables) {
    return tables.get(random.nextInt(tables.size()))
        + "."
        + COLUMNS.get(Math.max(0, random.nextInt(4) - 1));
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
