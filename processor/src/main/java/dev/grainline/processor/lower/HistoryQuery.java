package dev.grainline.processor.lower;

import static dev.grainline.processor.model.Relation.PRESENT;
import static dev.grainline.processor.sqltree.Exprs.and;
import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.concat;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.isNotNull;
import static dev.grainline.processor.sqltree.Exprs.isNull;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.or;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import dev.grainline.processor.sqltree.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The query and the post-statement of a stateful model, which reads its gate. */
public record HistoryQuery(SqlDialect dialect, Model model) {

  public Select select() {
    List<Column> columns = model.relation().columns();
    Pipeline pipeline =
        new Pipeline(read(model, Values.table(Companion.STAGED.of(model.home())), "staged"));
    new HeldKeys(dialect, model)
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
                new Select.Item(
                    dialect.castTo(pipeline.get(column.name()), column.type()), column.name())));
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
              dialect.castTo(
                  concat(Stream.concat(Stream.of(text(",")), listed).toList()),
                  ColumnType.Scalar.TEXT),
              PRESENT));
    }
    return pipeline.build(items);
  }

  /** SQLMesh fills a version's NULLs with later values; this takes them out again. */
  public Optional<String> restoreNulls() {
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
                        + SqlPrinter.print(
                            when(infix(position.apply(column), ">", raw(0)), name(column)), "    "))
            .collect(joining(",\n    "));
    Expr filled =
        or(
            columns.stream()
                .map(
                    column ->
                        and(
                            List.of(
                                isNotNull(name(column)),
                                infix(position.apply(column), "=", raw(0)))))
                .toList());
    return Optional.of(
        "@IF(\n  @runtime_stage <> 'loading',\n  UPDATE @this_model SET\n    "
            + assignments
            + "\n  WHERE\n    "
            + SqlPrinter.print(filled, "    ")
            + "\n)");
  }

  static Select read(Model model, Expr table, String alias) {
    return Select.of(
        model.relation().columns().stream()
            .map(column -> new Select.Item(name(alias, column.name()), column.name()))
            .toList(),
        new Select.Aliased(table, alias));
  }
}
