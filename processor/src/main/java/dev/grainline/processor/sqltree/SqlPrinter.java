package dev.grainline.processor.sqltree;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out SQL: on one line where that fits, else one operand per line. */
public final class SqlPrinter {
  private static final int WIDTH = 100;
  private static final String STEP = "  ";

  private final Function<ColumnType, String> types;
  private final Function<Hole, Expr> holes;

  public SqlPrinter(Function<ColumnType, String> types, Function<Hole, Expr> holes) {
    this.types = types;
    this.holes = holes;
  }

  public String print(Select query) {
    return query.items().isEmpty()
        ? print(requireNonNull(query.from()).table(), "")
        : select(query, "");
  }

  /** The expression, for a place on a line that is indented by {@code indent}. */
  public String print(Expr expr, String indent) {
    String flat = layOut(expr, null);
    return flat.length() + indent.length() <= WIDTH && flat.indexOf('\n') < 0
        ? flat
        : layOut(expr, indent);
  }

  /** For an expression without a subquery. */
  public String oneLine(Expr expr) {
    return layOut(expr, null);
  }

  private String select(Select query, String indent) {
    String inner = indent + STEP;
    StringBuilder sql = new StringBuilder(indent);
    if (!query.with().isEmpty()) {
      sql.append("WITH ")
          .append(
              query.with().stream()
                  .map(
                      cte ->
                          Quoting.identifier(cte.name())
                              + " AS (\n"
                              + select(cte.query(), inner)
                              + "\n"
                              + indent
                              + ")")
                  .collect(joining(", ")))
          .append('\n')
          .append(indent);
    }
    sql.append("SELECT\n")
        .append(
            query.items().stream()
                .map(
                    item ->
                        inner
                            + print(item.value(), inner)
                            + (item.name().isEmpty()
                                ? ""
                                : " AS " + Quoting.identifier(item.name())))
                .collect(joining(",\n")));
    if (query.from() != null) {
      sql.append('\n').append(indent).append("FROM ").append(aliased(query.from(), indent));
    }
    for (Select.Join join : query.joins()) {
      sql.append('\n')
          .append(indent)
          .append(join.on().isEmpty() ? "CROSS JOIN " : "LEFT JOIN ")
          .append(aliased(join.table(), indent));
      if (!join.on().isEmpty()) {
        sql.append('\n').append(inner).append("ON ").append(conditions(join.on(), inner));
      }
    }
    if (!query.where().isEmpty()) {
      sql.append('\n')
          .append(indent)
          .append("WHERE\n")
          .append(inner)
          .append(conditions(query.where(), inner));
    }
    if (!query.groupBy().isEmpty()) {
      sql.append('\n')
          .append(indent)
          .append("GROUP BY\n")
          .append(
              query.groupBy().stream()
                  .map(key -> inner + print(key, inner))
                  .collect(joining(",\n")));
    }
    if (query.having() != null) {
      sql.append('\n')
          .append(indent)
          .append("HAVING\n")
          .append(inner)
          .append(print(query.having(), inner));
    }
    query
        .union()
        .forEach(
            branch ->
                sql.append('\n')
                    .append(indent)
                    .append("UNION ALL\n")
                    .append(select(branch, indent)));
    return sql.toString();
  }

  private String conditions(List<Expr> all, String indent) {
    return all.stream()
        .map(
            condition ->
                all.size() == 1
                    ? print(condition, indent)
                    : operand(condition, InfixOperator.AND, indent))
        .collect(joining("\n" + indent + "AND "));
  }

  private String aliased(Select.Aliased table, String indent) {
    Expr filled = filled(table.table());
    String source =
        filled instanceof Expr.User
            ? "(\n" + indent + STEP + layOut(filled, indent + STEP) + "\n" + indent + ")"
            : print(filled, indent);
    if (table.alias().isEmpty() || table.table().equals(new Expr.Name(List.of(table.alias())))) {
      return source;
    }
    String columns =
        table.columns().isEmpty()
            ? ""
            : table.columns().stream().map(Quoting::identifier).collect(joining(", ", "(", ")"));
    return source + " AS " + Quoting.identifier(table.alias()) + columns;
  }

  /** With a null indent everything goes on one line, if it can. */
  private String layOut(Expr expr, @Nullable String indent) {
    if (expr instanceof Hole hole) {
      return layOut(holes.apply(hole), indent);
    }
    if (expr instanceof Expr.Name name) {
      return name.parts().stream().map(Quoting::identifier).collect(joining("."));
    }
    if (expr instanceof Expr.Text text) {
      return Quoting.literal(text.value());
    }
    if (expr instanceof Expr.Raw raw) {
      return raw.sql();
    }
    if (expr instanceof Expr.User user) {
      return user(user, indent == null ? "" : indent);
    }
    if (expr instanceof Expr.Subquery subquery) {
      return subquery.keyword()
          + "(\n"
          + (indent == null ? "" : select(subquery.query(), indent + STEP) + "\n" + indent)
          + ")";
    }
    if (expr instanceof Expr.Call call) {
      return call.function()
          + bracket(
              call.arguments().stream()
                  .map(argument -> child(argument, deeper(indent)))
                  .collect(joining("," + gap(deeper(indent)))),
              indent);
    }
    if (expr instanceof Expr.Window window) {

      return window(window, indent);
    }
    if (expr instanceof Expr.Cast cast) {
      // Several of our types are one to an engine.
      if (cast.operand() instanceof Expr.Cast same
          && !same.lenient()
          && types.apply(same.type()).equals(types.apply(cast.type()))) {
        return layOut(same, indent);
      }
      return (cast.lenient() ? "TRY_CAST(" : "CAST(")
          + child(cast.operand(), indent)
          + " AS "
          + types.apply(cast.type())
          + ")";
    }
    if (expr instanceof Expr.Infix infix) {
      String between =
          infix.operator().isLogical() || infix.operands().size() > 2 ? gap(indent) : " ";
      return infix.operands().stream()
          .map(operand -> operand(operand, infix.operator(), indent))
          .collect(joining(between + infix.operator().symbol + " "));
    }
    return expr instanceof Expr.Template template
        ? fill(template, indent)
        : branches((Expr.Case) expr, indent);
  }

  private String user(Expr.User user, String margin) {
    List<StringBuilder> lines = new ArrayList<>(List.of(new StringBuilder()));
    for (Expr piece : user.pieces()) {
      StringBuilder line = lines.get(lines.size() - 1);
      if (piece instanceof Expr.NewLine) {
        line.setLength(line.toString().stripTrailing().length());
        lines.add(new StringBuilder());
      } else if (piece instanceof Expr.Raw verbatim) {
        // A line end in here is part of a literal, and takes no margin.
        line.append(verbatim.sql());
      } else {
        List<String> printed = List.of(print(piece, "").split("\n", -1));
        line.append(printed.get(0));
        printed.stream().skip(1).map(StringBuilder::new).forEach(lines::add);
      }
    }
    return IntStream.range(0, lines.size())
        .mapToObj(
            i ->
                (i == 0 || (lines.get(i).isEmpty() && i < lines.size() - 1) ? "" : margin)
                    + lines.get(i))
        .collect(joining("\n"));
  }

  private String window(Expr.Window window, @Nullable String indent) {
    String inner = deeper(indent);
    BiFunction<String, List<Expr>, Stream<String>> clause =
        (keyword, keys) ->
            keys.isEmpty()
                ? Stream.empty()
                : Stream.of(
                    keyword
                        + keys.stream()
                            .map(key -> gap(deeper(inner)) + child(key, deeper(inner)))
                            .collect(joining(",")));
    return print(window.function(), "")
        + " OVER "
        + bracket(
            Stream.concat(
                    clause.apply("PARTITION BY", window.partition()),
                    clause.apply("ORDER BY", window.order()))
                .collect(joining(gap(inner))),
            indent);
  }

  private String fill(Expr.Template template, @Nullable String indent) {
    String[] fixed = template.pattern().split("\\{}", -1);
    StringBuilder sql = new StringBuilder(fixed[0]);
    for (int i = 1; i < fixed.length; i++) {
      sql.append(operand(template.operands().get(i - 1), null, indent)).append(fixed[i]);
    }
    return sql.toString();
  }

  private String branches(Expr.Case choice, @Nullable String indent) {
    String inner = deeper(indent);
    StringBuilder sql = new StringBuilder("CASE");
    for (Expr.When branch : choice.branches()) {
      String condition = "WHEN " + child(branch.condition(), inner);
      String result = "THEN " + child(branch.result(), inner);
      boolean fits = inner == null || inner.length() + condition.length() + result.length() < WIDTH;
      sql.append(gap(inner)).append(condition).append(fits ? " " : gap(inner)).append(result);
    }
    if (choice.otherwise() != null) {
      sql.append(gap(inner)).append("ELSE ").append(child(choice.otherwise(), inner));
    }
    return sql.append(gap(indent)).append("END").toString();
  }

  /** Brackets an operand unless it binds tighter for certain. A template has no operator. */
  private String operand(Expr operand, @Nullable InfixOperator operator, @Nullable String indent) {
    Expr expr = filled(operand);
    boolean loose =
        expr instanceof Expr.User
            || (expr instanceof Expr.Infix infix
                && (operator == null || infix.operator().precedence <= operator.precedence))
            || (expr instanceof Expr.Template template
                && (operator == null || !operator.isLogical())
                && !template.pattern().endsWith(")"));
    if (!loose) {
      return child(expr, indent);
    }
    String sql = child(expr, deeper(indent));
    return sql.indexOf('\n') < 0 ? "(" + sql + ")" : bracket(sql, indent);
  }

  private Expr filled(Expr expr) {
    return expr instanceof Hole hole ? filled(holes.apply(hole)) : expr;
  }

  private String child(Expr expr, @Nullable String indent) {
    return indent == null ? layOut(expr, null) : print(expr, indent);
  }

  private static String bracket(String content, @Nullable String indent) {
    return indent == null
        ? "(" + content + ")"
        : "(\n" + indent + STEP + content + "\n" + indent + ")";
  }

  private static String gap(@Nullable String indent) {
    return indent == null ? " " : "\n" + indent;
  }

  private static @Nullable String deeper(@Nullable String indent) {
    return indent == null ? null : indent + STEP;
  }
}
