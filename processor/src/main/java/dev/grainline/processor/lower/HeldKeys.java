package dev.grainline.processor.lower;

import static dev.grainline.processor.sqltree.Exprs.and;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.isNull;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.raw;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import dev.grainline.processor.sqltree.SqlPrinter;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Keeps SQLMesh from closing the version of a key that is in quarantine, and so not deleted. */
public record HeldKeys(SqlDialect dialect, Model model) {
  // No column has this name. Inside a subquery, Trino would take the alias for that column.
  private static final String HISTORY = Companion.HELPER_PREFIX + "history";
  private static final String OTHER = "other";

  /** The current versions of such keys, for the model's query to offer again. */
  Optional<Select> offered() {
    if (!areNeeded() || dialect.emptiesBeforeQuery()) {
      return Optional.empty();
    }
    return Optional.of(
        HistoryQuery.read(model, Values.table(model.name()), HISTORY)
            .where(List.of(isNull(name(HISTORY, Relation.VALID_TO.name()))))
            .where(held()));
  }

  /** Where the query cannot see them, a statement that undoes the closing in its transaction. */
  public Optional<String> reopened() {
    if (!areNeeded() || !dialect.emptiesBeforeQuery()) {
      return Optional.empty();
    }
    String from = Relation.VALID_FROM.name();
    String to = Relation.VALID_TO.name();
    Expr now = cast(raw("@execution_ts"), dialect.type(ColumnType.Scalar.INSTANT));
    Select successor =
        sameKey(raw("@this_model"), key -> key)
            .where(List.of(infix(name(OTHER, from), ">", name(HISTORY, from))));
    Expr justClosed =
        and(
            List.of(
                infix(name(HISTORY, to), "=", now),
                new Expr.Subquery("NOT EXISTS", successor),
                and(held())));
    return Optional.of(
        """
        @IF(
          @runtime_stage = 'evaluating',
          UPDATE @this_model AS %s SET
            %s = NULL
          WHERE
            %s
        )\
        """
            .formatted(
                Quoting.identifier(HISTORY),
                Quoting.identifier(to),
                SqlPrinter.print(justClosed, "    ")));
  }

  public TableName rejected() {
    return Companion.REJECTED.of(model.home());
  }

  private boolean areNeeded() {
    return model.kind() instanceof Kind.History history
        && history.closeDeleted()
        && model.quarantines();
  }

  private List<Expr> held() {
    Expr staged = Values.table(Companion.STAGED.of(model.home()));
    return List.of(
        new Expr.Subquery("EXISTS", sameKey(Values.table(rejected()), Rejected::keyColumn)),
        new Expr.Subquery("NOT EXISTS", sameKey(staged, key -> key)));
  }

  private Select sameKey(Expr table, UnaryOperator<String> keyColumn) {
    return Select.of(List.of(new Select.Item(raw(1), "found")), new Select.Aliased(table, OTHER))
        .where(
            model.relation().grain().stream()
                .map(key -> infix(name(OTHER, keyColumn.apply(key)), "=", name(HISTORY, key)))
                .toList());
  }
}
