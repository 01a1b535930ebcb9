package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.coalesce;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.template;
import static dev.grainline.processor.sqltree.Exprs.text;
import static dev.grainline.processor.sqltree.Exprs.when;

import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Select;
import java.util.ArrayList;
import java.util.List;

/**
 * The members of the objects in JSON files, as DuckDB columns of JSON.
 *
 * <p>{@code READ_JSON} rounds long numbers, and gives {@code "id"} and {@code "ID"} a column each,
 * so the values come from each object's own text. It is still read, row beside row: it refuses a
 * column that no object has and a key that one has twice, and supplies those of a Hive path.
 */
final class JsonMembers {
  private static final String KEYS = Companion.HELPER_PREFIX + "keys";
  private static final String FOLDED = Companion.HELPER_PREFIX + "lower_keys";
  private static final String VALUES = Companion.HELPER_PREFIX + "values";
  private static final String FILE = Companion.HELPER_PREFIX + "file";
  private static final SqlDialect DIALECT = new DuckDbDialect();

  private JsonMembers() {}

  /** DuckDB's own reading, which has all the columns. */
  static Expr parsed(Expr path, Expr... options) {
    List<Expr> arguments =
        new ArrayList<>(
            List.of(
                path,
                raw("records = TRUE"),
                raw("maximum_depth = 1"),
                raw("sample_size = -1"),
                raw("map_inference_threshold = -1"),
                raw("field_appearance_threshold = 0"),
                raw("union_by_name = TRUE")));
    arguments.addAll(List.of(options));
    return new Expr.Call("READ_JSON", arguments);
  }

  static Select of(Expr path, List<String> columns) {
    return Select.of(
        columns.stream().map(column -> new Select.Item(member(column), column)).toList(),
        new Select.Aliased(new Expr.Subquery("", objects(path, columns)), "objects"));
  }

  private static Select objects(Expr path, List<String> columns) {
    LongNumbers numbers = new LongNumbers(DIALECT);
    Expr object = name("written", "json");
    Expr keys = call("JSON_KEYS", object);
    Expr values = call("JSON_EXTRACT", numbers.marked(object), text("$.*"));
    List<Select.Item> items = new ArrayList<>();
    columns.forEach(column -> items.add(new Select.Item(name("parsed", column), column)));
    items.add(new Select.Item(keys, KEYS));
    items.add(new Select.Item(DIALECT.mapList(keys, key -> call("LOWER", key)), FOLDED));
    items.add(new Select.Item(numbers.eachRestored(values), VALUES));

    Expr named = infix(raw("filename"), "=", text(FILE));
    Expr both =
        template(
            "{} AS \"parsed\" POSITIONAL JOIN {} AS \"written\"",
            parsed(path, named),
            call("READ_JSON_OBJECTS", path, named));
    Expr inStep =
        when(
            infix(name("parsed", FILE), "=", name("written", FILE)),
            raw("TRUE"),
            DIALECT.fail(
                text("The JSON files changed while they were read. Run again."),
                ColumnType.Scalar.BOOLEAN));
    return Select.of(items, new Select.Aliased(both, "")).where(List.of(inStep));
  }

  /** The key as it is written, or else in any letter case. */
  private static Expr member(String column) {
    Expr position =
        coalesce(
            call("LIST_POSITION", name("objects", KEYS), text(column)),
            call("LIST_POSITION", name("objects", FOLDED), call("LOWER", text(column))));
    Expr value =
        coalesce(
            call("LIST_EXTRACT", name("objects", VALUES), position),
            call("TO_JSON", name("objects", column)));
    return call("NULLIF", value, cast(text("null"), "JSON"));
  }
}
