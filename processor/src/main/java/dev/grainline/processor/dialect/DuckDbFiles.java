package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.coalesce;
import static dev.grainline.processor.sqltree.Exprs.in;
import static dev.grainline.processor.sqltree.Exprs.not;
import static dev.grainline.processor.sqltree.Exprs.or;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;

import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.CsvLayout;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Select;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads files without DuckDB's guessing of types, which would drop leading zeros and round.
 * Everything arrives as text or JSON and is converted like any other text.
 */
final class DuckDbFiles implements SqlDialect.FileAccess {
  @Override
  public Select rows(Expr path, Body.Format format, CsvLayout layout, List<FileColumn> columns) {
    FileRows rows =
        switch (format) {
          case CSV -> new CsvRows(path, layout, columns);
          case JSON -> new JsonRows(path, columns);
          case PARQUET -> new ParquetRows(path, columns);
        };
    List<Select.Item> items = new ArrayList<>();
    List<Expr> present = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      FileColumn column = columns.get(i);
      Expr pattern = text("(?i)(?:^|[/\\\\])\\Q" + column.name() + "\\E=([^/\\\\]*)[/\\\\]");
      Expr inFolder = call("REGEXP_MATCHES", FileRows.file(), pattern);
      Expr ofFolder = folder(call("REGEXP_EXTRACT", FileRows.file(), pattern, raw(1)), column);
      items.add(
          new Select.Item(
              coalesce(rows.value(i), when(inFolder, when(not(rows.has(i)), ofFolder))),
              column.name()));
      present.add(or(List.of(rows.has(i), inFolder)));
    }
    items.add(new Select.Item(FileRows.file(), FILE));
    items.add(new Select.Item(rows.place(), PLACE));
    items.add(new Select.Item(FileRows.list(present.stream()), HAS));
    items.add(new Select.Item(rows.fault(), FAULT));
    return Select.of(items, rows.table());
  }

  /** The value of a folder that is named {@code column=value}, as Hive writes it. */
  private static Expr folder(Expr written, FileColumn column) {
    Expr value =
        when(
            not(in(written, List.of(text(""), text("NULL"), text("__HIVE_DEFAULT_PARTITION__")))),
            call("URL_DECODE", written));
    return column.form() == FileColumn.Form.JSON ? call("TO_JSON", value) : value;
  }
}
