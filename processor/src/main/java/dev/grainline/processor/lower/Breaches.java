package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.not;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.InfixOperator.AT_LEAST;
import static dev.grainline.internal.sqltree.InfixOperator.AT_MOST;
import static dev.grainline.internal.sqltree.InfixOperator.DIFFERS;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;
import static dev.grainline.internal.sqltree.InfixOperator.LESS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Model;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * For a rule about one row, the condition under which a row breaks it.
 *
 * @param foreign whether the rows are those of a source, in its own column types
 */
public record Breaches(SqlDialect dialect, Model model, String alias, boolean foreign)
    implements Claim.RowCases<Expr> {

  /**
   * A name for the rows that no table they refer to has as a column. Inside the lookup, Trino would
   * take {@code rows.key} for a field of that column.
   */
  public static String freeAlias(String wanted, List<Claim> claims) {
    boolean taken =
        claims.stream()
            .anyMatch(
                claim ->
                    claim instanceof Claim.Refers refers
                        && refers.link().target().readableColumns().stream()
                            .anyMatch(column -> column.name().equalsIgnoreCase(wanted)));
    return taken ? freeAlias(wanted + "_", claims) : wanted;
  }

  Expr column(String name) {
    return foreign
        ? values().column(List.of(), model.relation(), model.relation().column(name))
        : Exprs.name(alias, name);
  }

  @Override
  public Expr of(Claim.Present present) {
    return isNull(name(alias, present.column()));
  }

  @Override
  public Expr of(Claim.AtLeast min) {
    return beyond(min.column(), min.inclusive() ? LESS : AT_MOST, min.bound());
  }

  @Override
  public Expr of(Claim.AtMost max) {
    return beyond(max.column(), max.inclusive() ? GREATER : AT_LEAST, max.bound());
  }

  @Override
  public Expr of(Claim.Among among) {
    return not(
        Exprs.in(column(among.column()), among.values().stream().map(dialect::literal).toList()));
  }

  @Override
  public Expr of(Claim.Matching matching) {
    return not(dialect.matches(column(matching.column()), matching.regex()));
  }

  @Override
  public Expr of(Claim.Holds holds) {
    return not(values().user(holds.predicate()));
  }

  @Override
  public Expr of(Claim.OfLength length) {
    Expr size = size(length.column());
    List<Expr> limits = new ArrayList<>();
    if (length.min() > 0) {
      limits.add(infix(size, LESS, raw(length.min())));
    }
    if (length.max() < Integer.MAX_VALUE) {
      limits.add(infix(size, GREATER, raw(length.max())));
    }
    return or(limits);
  }

  /** NaN is within no bound. */
  private Expr beyond(String name, InfixOperator operator, Literal bound) {
    ColumnType type = model.relation().column(name).type();
    if (type.isText()) {
      return new NumberText(dialect, column(name)).beyond(operator, new BigDecimal(bound.text()));
    }
    Expr beyond = infix(column(name), operator, dialect.literal(bound));
    return dialect
        .unorderedNan(column(name), type, operator)
        .map(nan -> or(List.of(beyond, nan)))
        .orElse(beyond);
  }

  @Override
  public Expr of(Claim.OfDigits digits) {
    ColumnType type = model.relation().column(digits.column()).type();
    Expr number = column(digits.column());
    if (type.isText()) {
      return new NumberText(dialect, number).exceeds(digits.integer(), digits.fraction());
    }
    int most = ColumnType.Decimal.MAX_PRECISION;
    List<Expr> breaches = new ArrayList<>();
    if (digits.integer() < most) {
      Expr limit =
          dialect.literal(
              new Literal(
                  new ColumnType.Decimal(digits.integer() + 1, 0),
                  "1" + "0".repeat(digits.integer())));
      breaches.add(
          or(
              List.of(
                  infix(number, AT_LEAST, limit), infix(number, AT_MOST, template("-{}", limit)))));
    }
    if (!type.isInteger() && digits.fraction() < most) {
      breaches.add(infix(number, DIFFERS, call("ROUND", number, raw(digits.fraction()))));
    }
    return breaches.isEmpty() ? raw("FALSE") : or(breaches);
  }

  private Expr size(String name) {
    ColumnType type = model.relation().column(name).type();
    return type.isText()
        ? call("LENGTH", column(name))
        : dialect.listSize(
            type.isJson() ? dialect.jsonElements(column(name), false) : column(name));
  }

  @Override
  public Expr of(Claim.Refers refers) {
    Link link = refers.link();
    ReferenceJoin target = new ReferenceJoin(dialect, link, "target");
    List<Expr> conditions = new ArrayList<>();
    link.pairs().forEach(pair -> conditions.add(isNotNull(name(alias, pair.ours().name()))));
    if (link.asOf() != null) {
      conditions.add(isNotNull(name(alias, link.asOf().name())));
    }
    Select match =
        Select.of(List.of(new Select.Item(raw(1), "found")), target.table())
            .where(target.conditions(ours -> column(ours.name())));
    conditions.add(new Expr.Subquery("NOT EXISTS", match));
    return and(conditions);
  }

  private Values values() {
    return Values.of(dialect, model.name().toString(), alias);
  }
}
