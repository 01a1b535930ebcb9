package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNotNull;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.or;
import static dev.grainline.internal.sqltree.InfixOperator.AT_LEAST;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.LESS;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The table and the condition by which a reference finds its row. */
record ReferenceJoin(SqlDialect dialect, Link link, String alias) {

  Select.Aliased table() {
    Relation target = link.target();
    if (link.asOf() == null) {
      return new Select.Aliased(Exprs.table(target.name()), alias);
    }
    // A key's first version has no start: a customer is first seen by the run after their order.
    Expr from = name(alias, target.validFrom().name());
    Expr first =
        new Expr.Window(
            call("MIN", from),
            target.grain().stream().map(key -> name(alias, key)).toList(),
            List.of());
    List<Select.Item> items =
        target.readableColumns().stream()
            .map(
                column ->
                    new Select.Item(
                        column.equals(target.validFrom())
                            ? call("NULLIF", from, first)
                            : name(alias, column.name()),
                        column.name()))
            .toList();
    return Select.of(items, new Select.Aliased(Exprs.table(target.name()), alias)).as(alias);
  }

  List<Expr> conditions(Function<Column, Expr> ours) {
    Values theirs = Values.of(dialect, "", alias);
    List<Expr> on = new ArrayList<>();
    link.pairs()
        .forEach(
            pair ->
                on.add(
                    infix(
                        theirs.column(List.of(), link.target(), pair.theirs()),
                        EQUALS,
                        ours.apply(pair.ours()))));
    Column asOf = link.asOf();
    if (asOf != null) {
      Expr from = name(alias, link.target().validFrom().name());
      Expr to = name(alias, link.target().validTo().name());
      Expr time =
          asOf.type() == ColumnType.Scalar.ZONED ? dialect.utc(ours.apply(asOf)) : ours.apply(asOf);
      on.add(isNotNull(time));
      on.add(or(List.of(isNull(from), infix(time, AT_LEAST, from))));
      on.add(or(List.of(isNull(to), infix(time, LESS, to))));
    } else if (link.reference().current()) {
      on.add(isNull(name(alias, link.target().validTo().name())));
    }
    return on;
  }
}
