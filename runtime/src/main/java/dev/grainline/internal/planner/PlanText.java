package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.sqltree.Standalone;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A plan as a statement that runs by itself. */
public record PlanText(String sql, List<String> parameters) {
  /** Stands around a parameter until all are in their order. No other SQL holds one. */
  private static final String MARK = "\u0000";

  public static PlanText bound(MetricModel model, Planned planned, String environment) {
    String[] pieces =
        print(new Printing(model, suffix(environment), true), planned).split(MARK, -1);
    StringBuilder sql = new StringBuilder();
    List<String> parameters = new ArrayList<>();
    for (int at = 0; at < pieces.length; at++) {
      sql.append(at % 2 == 0 ? pieces[at] : "?");
      if (at % 2 == 1) {
        parameters.add(URLDecoder.decode(pieces[at], UTF_8));
      }
    }
    return new PlanText(sql.toString(), List.copyOf(parameters));
  }

  /** With its values as literals, for a person to read and run. */
  public static String inline(MetricModel model, Planned planned, String environment) {
    return print(new Printing(model, suffix(environment), false), planned);
  }

  private static String print(Printing spelling, Planned planned) {
    SqlPrinter printer =
        new SqlPrinter(SqlDialect.of(spelling.model().dialect())::type, hole -> hole.in(spelling));
    return printer.print(planned.query())
        + (planned.order().isEmpty()
            ? ""
            : planned.order().stream()
                .map(key -> printer.print(key, "  "))
                .collect(joining(",\n  ", "\nORDER BY\n  ", "")))
        + (planned.limit().isPresent() ? "\nLIMIT " + planned.limit().getAsInt() : "");
  }

  /** What SQLMesh adds to the schemas of an environment. */
  private static String suffix(String environment) {
    String plain =
        environment.isEmpty()
            ? "prod"
            : environment.toLowerCase(Locale.ROOT).replaceAll("(?U)\\W", "_");
    return plain.equals("prod") ? "" : "__" + plain;
  }

  private record Printing(MetricModel model, String suffix, boolean binds) implements Standalone {
    @Override
    public Expr table(TableName name) {
      boolean shared =
          suffix.isEmpty()
              || model.facts().values().stream()
                  .flatMap(fact -> fact.tables().stream())
                  .anyMatch(table -> table.name().equals(name) && table.isExternal());
      return new Expr.Name(
          (shared ? name : new TableName(name.catalog(), name.schema() + suffix, name.table()))
              .parts());
    }

    /** The value is encoded, so that its line ends get no margin. */
    @Override
    public Expr given(Literal value, Expr inline) {
      return binds
          ? cast(
              raw(
                  MARK
                      + URLEncoder.encode(
                          value.text() + (value.type() == ColumnType.Scalar.ZONED ? "+00:00" : ""),
                          UTF_8)
                      + MARK),
              value.type())
          : inline;
    }
  }
}
