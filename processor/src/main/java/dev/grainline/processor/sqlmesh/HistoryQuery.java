package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.processor.model.Relation.PRESENT;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.lower.Observations;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Validity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What SQLMesh's merge needs beside the query of a stateful model, to keep its history right. */
record HistoryQuery(SqlMeshSpelling spelling, Model model) {

  Select select(Select staged) {
    if (model.kind() instanceof Kind.History history && history.observedAt() != null) {
      return new Observations(spelling.dialect(), model, history).changes(staged);
    }
    Pipeline pipeline = new Pipeline(staged);
    new HeldKeys(spelling, model)
        .offered()
        .ifPresent(
            held -> {
              pipeline.set(pipeline.current().unionAll(List.of(held)));
              pipeline.finish("offered");
            });
    if (model.relation().history()) {
      pipeline.add(macro("present", names(), List.of()), PRESENT);
    }
    return pipeline.build(pipeline.current().items());
  }

  List<Column> columns() {
    return isVersionedBySqlMesh()
        ? Stream.concat(
                model.relation().columns().stream(),
                Stream.of(new Column(PRESENT, PRESENT, ColumnType.Scalar.TEXT)))
            .toList()
        : model.relation().readableColumns();
  }

  Optional<String> listPresent() {
    return values().isEmpty() ? Optional.empty() : statement("list_present", names(), List.of());
  }

  Optional<String> restoreNulls() {
    return values().isEmpty() ? Optional.empty() : statement("restore_nulls", values(), List.of());
  }

  Optional<String> orderVersions() {
    Validity validity = model.relation().validity();
    return statement(
        "order_versions",
        model.relation().grain(),
        validity == null || validity.equals(Validity.USUAL)
            ? List.of()
            : List.of(
                raw("valid_from := " + Quoting.property(validity.from())),
                raw("valid_to := " + Quoting.property(validity.to()))));
  }

  private boolean isVersionedBySqlMesh() {
    return model.relation().history() && model.kind().snapshotTime().isEmpty();
  }

  private List<String> values() {
    return names().stream().filter(column -> !model.relation().grain().contains(column)).toList();
  }

  private List<String> names() {
    return model.relation().columns().stream().map(Column::name).toList();
  }

  private Optional<String> statement(String macro, List<String> columns, List<Expr> options) {
    return isVersionedBySqlMesh()
        ? Optional.of(spelling.printer().print(macro(macro, columns, options), ""))
        : Optional.empty();
  }

  private Expr macro(String name, List<String> columns, List<Expr> options) {
    spelling
        .macros()
        .add(
            MacroFile.HISTORY,
            spelling.files(),
            source ->
                source.replace("sql = \"\"", "sql = " + VersionRepair.format(spelling.dialect())));
    return new Expr.Call(
        "@gl_" + name, Stream.concat(columns.stream().map(Exprs::name), options.stream()).toList());
  }
}
