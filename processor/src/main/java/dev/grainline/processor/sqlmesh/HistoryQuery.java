package dev.grainline.processor.sqlmesh;

import static dev.grainline.processor.model.Relation.PRESENT;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What SQLMesh's merge needs beside the query of a stateful model, to keep its history right. */
record HistoryQuery(SqlMeshSpelling spelling, Model model) {

  Select select(Select staged) {
    Pipeline pipeline = new Pipeline(staged);
    new HeldKeys(spelling, model)
        .offered()
        .ifPresent(
            held -> {
              pipeline.set(pipeline.current().unionAll(List.of(held)));
              pipeline.finish("offered");
            });
    if (model.relation().history()) {
      pipeline.add(macro("present", names()), PRESENT);
    }
    return pipeline.build(pipeline.current().items());
  }

  List<Column> columns() {
    Stream<Column> present =
        model.relation().history()
            ? Stream.of(new Column(PRESENT, PRESENT, ColumnType.Scalar.TEXT))
            : Stream.empty();
    return Stream.concat(model.relation().columns().stream(), present).toList();
  }

  Optional<String> restoreNulls() {
    List<String> values =
        names().stream().filter(column -> !model.relation().grain().contains(column)).toList();
    return values.isEmpty() || !model.relation().history()
        ? Optional.empty()
        : Optional.of(statement("restore_nulls", values));
  }

  String orderVersions() {
    return statement("order_versions", model.relation().grain());
  }

  private List<String> names() {
    return model.relation().columns().stream().map(Column::name).toList();
  }

  private String statement(String macro, List<String> columns) {
    return spelling.printer().print(macro(macro, columns), "");
  }

  private Expr macro(String name, List<String> columns) {
    spelling
        .macros()
        .add(
            MacroFile.HISTORY,
            spelling.files(),
            source ->
                source.replace("sql = \"\"", "sql = " + VersionRepair.format(spelling.dialect())));
    return new Expr.Call("@gl_" + name, columns.stream().map(Exprs::name).toList());
  }
}
