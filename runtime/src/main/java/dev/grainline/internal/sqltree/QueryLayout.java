package dev.grainline.internal.sqltree;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiConsumer;

/** Lays out queries, one clause after the other and one column to a line. */
record QueryLayout(SqlPrinter printer) {
  private static final String STEP = SqlPrinter.STEP;

  String whole(Select query) {
    return query.items().isEmpty()
        ? printer.print(requireNonNull(query.from()).table(), "")
        : select(query, "", true);
  }

  /**
   * A query stands alone unless it is part of an expression, and so may see the tables around it.
   */
  String select(Select query, String indent, boolean standsAlone) {
    String inner = indent + STEP;
    String next = "\n" + indent;
    Select.Aliased from = query.from();
    // A parser can take a bare "all" for the keyword, and an engine a bare alias for the whole row.
    Set<String> unclear =
        new HashSet<>(List.of("all", from == null ? "" : from.alias().toLowerCase(Locale.ROOT)));
    SqlPrinter own =
        standsAlone && from != null && query.joins().isEmpty()
            ? printer.unqualifying(from.alias(), unclear)
            : printer;
    StringBuilder sql = new StringBuilder(indent);
    if (!query.with().isEmpty()) {
      sql.append(
          query.with().stream()
              .map(
                  cte ->
                      Quoting.identifier(cte.name())
                          + " AS (\n"
                          + select(cte.query(), inner, standsAlone)
                          + next
                          + ")")
              .collect(joining(", ", "WITH ", next)));
    }
    StringJoiner items = new StringJoiner(",\n" + inner, "SELECT\n" + inner, "");
    for (Select.Item item : query.items()) {
      Expr value = printer.filled(item.value());
      if (item.name().isEmpty() || isNamed(value, item.name())) {
        items.add(own.print(value, inner));
      } else {
        items.add(own.print(value, inner) + " AS " + Quoting.identifier(item.name()));
        // From here on, the bare name could also mean this item.
        unclear.add(item.name().toLowerCase(Locale.ROOT));
      }
    }
    sql.append(items);
    if (from != null) {
      sql.append(next).append("FROM ").append(aliased(from, indent));
    }
    for (Select.Join join : query.joins()) {
      sql.append(next)
          .append(join.on().isEmpty() ? "CROSS JOIN " : "LEFT JOIN ")
          .append(aliased(join.table(), indent));
      if (!join.on().isEmpty()) {
        sql.append(next).append(STEP + "ON ").append(conditions(own, join.on(), inner));
      }
    }
    BiConsumer<String, String> clause =
        (keyword, text) -> sql.append(text.isEmpty() ? "" : next + keyword + "\n" + inner + text);
    clause.accept("WHERE", conditions(own, query.where(), inner));
    clause.accept(
        "GROUP BY",
        query.groupBy().stream().map(key -> own.print(key, inner)).collect(joining(",\n" + inner)));
    clause.accept("HAVING", query.having() == null ? "" : own.print(query.having(), inner));
    query
        .union()
        .forEach(
            branch ->
                sql.append(next).append("UNION ALL\n").append(select(branch, indent, standsAlone)));
    return sql.toString();
  }

  private static String conditions(SqlPrinter own, List<Expr> all, String indent) {
    return all.stream()
        .map(
            condition ->
                all.size() == 1
                    ? own.print(condition, indent)
                    : own.operand(condition, InfixOperator.AND, indent))
        .collect(joining("\n" + indent + "AND "));
  }

  private String aliased(Select.Aliased aliased, String indent) {
    Expr table = printer.filled(aliased.table());
    String source =
        table instanceof Expr.User
            ? "(\n" + indent + STEP + printer.layOut(table, indent + STEP) + "\n" + indent + ")"
            : printer.print(table, indent);
    if (aliased.alias().isEmpty() || isNamed(table, aliased.alias())) {
      return source;
    }
    String columns =
        aliased.columns().isEmpty()
            ? ""
            : aliased.columns().stream().map(Quoting::identifier).collect(joining(", ", "(", ")"));
    return source + " AS " + Quoting.identifier(aliased.alias()) + columns;
  }

  private boolean isNamed(Expr expr, String word) {
    return !printer.repeatsNames
        && expr instanceof Expr.Name name
        && name.parts().get(name.parts().size() - 1).equals(word);
  }
}
