package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.and;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.isNull;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.table;
import static dev.grainline.internal.sqltree.InfixOperator.EQUALS;
import static dev.grainline.internal.sqltree.InfixOperator.GREATER;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Keeps SQLMesh from closing the version of a key that is in quarantine, and so not deleted. */
record HeldKeys(SqlMeshSpelling spelling, Model model) {
  // No column has this name. Inside a subquery, Trino would take the alias for that column.
  private static final String HISTORY = Identifiers.HELPER_PREFIX + "history";
  private static final String OTHER = "other";

  /** The current versions of such keys, for the model's query to offer again. */
  Optional<Select> offered() {
    if (!areNeeded() || spelling.dialect().emptiesBeforeQuery()) {
      return Optional.empty();
    }
    return Optional.of(
        Select.columns(
                model.relation().columns().stream().map(Column::name).toList(),
                table(model.name()),
                HISTORY)
            .where(List.of(isNull(name(HISTORY, model.relation().validTo().name()))))
            .where(held()));
  }

  /** Where the query cannot see them, a statement that undoes the closing in its transaction. */
  Optional<String> reopened() {
    if (!areNeeded() || !spelling.dialect().emptiesBeforeQuery()) {
      return Optional.empty();
    }
    String from = model.relation().validFrom().name();
    String to = model.relation().validTo().name();
    Expr now = cast(raw("@execution_ts"), ColumnType.Scalar.INSTANT);
    Select successor =
        sameKey(new Hole.ThisTable(), key -> key)
            .where(List.of(infix(name(OTHER, from), GREATER, name(HISTORY, from))));
    Expr justClosed =
        and(
            List.of(
                infix(name(HISTORY, to), EQUALS, now),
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
                spelling.printer().print(justClosed, "    ")));
  }

  TableName rejected() {
    return Companion.REJECTED.of(model.home());
  }

  private boolean areNeeded() {
    return model.kind() instanceof Kind.History history
        && history.observedAt() == null
        && history.closeDeleted()
        && model.quarantines();
  }

  private List<Expr> held() {
    Expr staged = table(Companion.STAGED.of(model.home()));
    return List.of(
        new Expr.Subquery("EXISTS", sameKey(table(rejected()), Rejected::keyColumn)),
        new Expr.Subquery("NOT EXISTS", sameKey(staged, key -> key)));
  }

  private Select sameKey(Expr table, UnaryOperator<String> keyColumn) {
    return Select.of(List.of(new Select.Item(raw(1), "found")), new Select.Aliased(table, OTHER))
        .where(
            model.relation().grain().stream()
                .map(key -> infix(name(OTHER, keyColumn.apply(key)), EQUALS, name(HISTORY, key)))
                .toList());
  }
}
