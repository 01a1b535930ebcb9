package dev.grainline.processor.sqlmesh;

import static dev.grainline.processor.model.Relation.PRESENT;
import static dev.grainline.processor.sqltree.Exprs.and;
import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.concat;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.isNotNull;
import static dev.grainline.processor.sqltree.Exprs.isNull;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.or;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;
import static dev.grainline.processor.sqltree.InfixOperator.EQUALS;
import static dev.grainline.processor.sqltree.InfixOperator.GREATER;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.lower.Pipeline;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The query and the post-statement of a stateful model, which reads its gate. */
record HistoryQuery(SqlMeshSpelling spelling, Model model) {

  Select select(Select staged) {
    List<Column> columns = model.relation().columns();
    Pipeline pipeline = new Pipeline(staged);
    new HeldKeys(spelling, model)
        .offered()
        .ifPresent(
            held -> {
              pipeline.set(pipeline.current().unionAll(List.of(held)));
              pipeline.finish("offered");
            });
    List<Select.Item> items = new ArrayList<>();
    columns.forEach(
        column ->
            items.add(
                new Select.Item(cast(pipeline.get(column.name()), column.type()), column.name())));
    if (model.kind() instanceof Kind.History) {
      Stream<Expr> listed =
          columns.stream()
              .map(
                  column ->
                      when(
                          isNull(pipeline.get(column.name())),
                          text(""),
                          text(column.name() + ",")));
      items.add(
          new Select.Item(
              cast(
                  concat(Stream.concat(Stream.of(text(",")), listed).toList()),
                  ColumnType.Scalar.TEXT),
              PRESENT));
    }
    return pipeline.build(items);
  }

  List<Column> columns() {
    Stream<Column> present =
        model.kind() instanceof Kind.History
            ? Stream.of(new Column(PRESENT, PRESENT, ColumnType.Scalar.TEXT))
            : Stream.empty();
    return Stream.concat(model.relation().columns().stream(), present).toList();
  }

  /** SQLMesh fills a version's NULLs with later values; this takes them out again. */
  Optional<String> restoreNulls() {
    List<String> columns =
        model.relation().columns().stream()
            .map(Column::name)
            .filter(column -> !model.relation().grain().contains(column))
            .toList();
    if (columns.isEmpty() || !(model.kind() instanceof Kind.History)) {
      return Optional.empty();
    }
    Function<String, Expr> position =
        column -> call("STRPOS", name(PRESENT), text("," + column + ","));
    String assignments =
        columns.stream()
            .map(
                column ->
                    Quoting.identifier(column)
                        + " = "
                        + spelling
                            .printer()
                            .print(
                                when(infix(position.apply(column), GREATER, raw(0)), name(column)),
                                "    "))
            .collect(joining(",\n    "));
    Expr filled =
        or(
            columns.stream()
                .map(
                    column ->
                        and(
                            List.of(
                                isNotNull(name(column)),
                                infix(position.apply(column), EQUALS, raw(0)))))
                .toList());
    return Optional.of(
        "@IF(\n  @runtime_stage <> 'loading',\n  UPDATE @this_model SET\n    "
            + assignments
            + "\n  WHERE\n    "
            + spelling.printer().print(filled, "    ")
            + "\n)");
  }
}
