package dev.grainline.internal.sqltree;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.types.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out expressions: on one line where that fits, else one operand per line. */
public final class SqlPrinter {
  private static final int WIDTH = 100;
  static final String STEP = "  ";

  private final Function<ColumnType, String> types;
  private final Function<Hole, Expr> holes;
  private final Predicate<List<String>> isClear;
  final boolean repeatsNames;

  public SqlPrinter(Function<ColumnType, String> types, Function<Hole, Expr> holes) {
    this(types, holes, name -> false, false);
  }

  private SqlPrinter(
      Function<ColumnType, String> types,
      Function<Hole, Expr> holes,
      Predicate<List<String>> isClear,
      boolean repeatsNames) {
    this.types = types;
    this.holes = holes;
    this.isClear = isClear;
    this.repeatsNames = repeatsNames;
  }

  public String print(Select query) {
    return new QueryLayout(this).whole(query);
  }

  /** One that writes an alias also where it only repeats a name. */
  public SqlPrinter aliasing() {
    return new SqlPrinter(types, holes, isClear, true);
  }

  /** One that leaves out the alias of the query's only table, where the name is clear without. */
  SqlPrinter unqualifying(String alias, Set<String> unclear) {
    return new SqlPrinter(
        types,
        holes,
        name ->
            name.size() == 2
                && name.get(0).equals(alias)
                && !unclear.contains(name.get(1).toLowerCase(Locale.ROOT)),
        repeatsNames);
  }

  private SqlPrinter qualifying() {
    return new SqlPrinter(types, holes, name -> false, repeatsNames);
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

  /** With a null indent everything goes on one line, if it can. */
  String layOut(Expr expr, @Nullable String indent) {
    if (expr instanceof Hole hole) {
      return layOut(holes.apply(hole), indent);
    }
    if (expr instanceof Expr.Name name) {
      return isClear.test(name.parts())
          ? Quoting.identifier(name.parts().get(1))
          : Quoting.dotted(name.parts());
    }
    if (expr instanceof Expr.Text text) {
      return Quoting.literal(text.value());
    }
    if (expr instanceof Expr.Raw raw) {
      return raw.sql();
    }
    if (expr instanceof Expr.User user) {
      // The user's SQL can have tables of its own.
      return qualifying().user(user, indent == null ? "" : indent);
    }
    if (expr instanceof Expr.Subquery subquery) {
      return subquery.keyword()
          + "(\n"
          + (indent == null
              ? ""
              : new QueryLayout(qualifying()).select(subquery.query(), indent + STEP, false)
                  + "\n"
                  + indent)
          + ")";
    }
    if (expr instanceof Expr.Call call) {
      if (indent != null && call.arguments().stream().allMatch(Expr.Name.class::isInstance)) {
        return call.function()
            + bracket(
                filledLines(call.arguments().stream().map(this::oneLine).toList(), indent + STEP),
                indent);
      }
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

  /** The items with commas, as many to a line as fit. The first line is not indented. */
  public static String filledLines(List<String> items, String indent) {
    StringBuilder text = new StringBuilder();
    int column = indent.length();
    for (String item : items) {
      boolean fits = column + item.length() + 3 <= WIDTH;
      text.append(text.isEmpty() ? "" : fits ? ", " : ",\n" + indent).append(item);
      column = (fits ? column + 2 : indent.length()) + item.length();
    }
    return text.toString();
  }

  /** The expression, in brackets unless it can be any operator's operand without. */
  public Expr asOperand(Expr expr) {
    return isLoose(filled(expr), null) ? Exprs.call("", expr) : expr;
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
        List<String> printed = List.of(print(asOperand(piece), "").split("\n", -1));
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
  String operand(Expr operand, @Nullable InfixOperator operator, @Nullable String indent) {
    Expr expr = filled(operand);
    if (!isLoose(expr, operator)) {
      return child(expr, indent);
    }
    String sql = child(expr, deeper(indent));
    return sql.indexOf('\n') < 0 ? "(" + sql + ")" : bracket(sql, indent);
  }

  private static boolean isLoose(Expr expr, @Nullable InfixOperator operator) {
    return expr instanceof Expr.User
        || (expr instanceof Expr.Infix infix
            && (operator == null || infix.operator().precedence <= operator.precedence))
        || (expr instanceof Expr.Template template
            && (operator == null || !operator.isLogical())
            && !template.pattern().endsWith(")"));
  }

  Expr filled(Expr expr) {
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
