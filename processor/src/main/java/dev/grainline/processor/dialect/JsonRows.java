package dev.grainline.processor.dialect;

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

import dev.grainline.processor.model.Regex;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The members of the objects in JSON files. DuckDB's own reading rounds long numbers and minds the
 * case of keys, so an object that may have either is taken apart a second, slower way.
 */
record JsonRows(Expr path, List<FileColumn> columns) implements FileRows {
  private static final SqlDialect DIALECT = new DuckDbDialect();
  private static final Pattern NUMBERED = Pattern.compile("(?s)(.+)_([1-9][0-9]?)");
  private static final Expr OBJECT = name(ALIAS, "json");
  private static final Expr KEYS = name(ALIAS, "keys");

  @Override
  public Select.Aliased table() {
    Expr objects =
        call("READ_JSON_OBJECTS", path, raw("filename = 'file'"), raw("hive_partitioning = FALSE"));
    Expr texts =
        call("JSON_EXTRACT_STRING", OBJECT, FileRows.list(columns.stream().map(JsonRows::pointer)));
    Select.Aliased read =
        with(new Select.Aliased(objects, ALIAS), List.of(), Map.of("texts", texts));
    Select.Aliased sorted =
        with(read, List.of("texts"), Map.of("keys", when(needsCare(), call("JSON_KEYS", OBJECT))));
    LongNumbers numbers = new LongNumbers(DIALECT);
    Expr values = numbers.eachRestored(call("JSON_EXTRACT", numbers.marked(OBJECT), text("$.*")));
    return with(sorted, List.of("texts", "keys"), Map.of("values", when(isNotNull(KEYS), values)));
  }

  @Override
  public Expr value(int index) {
    FileColumn column = columns.get(index);
    Expr member = call("LIST_EXTRACT", name(ALIAS, "values"), position(KEYS, column));
    if (column.form() == FileColumn.Form.JSON) {
      return call(
          "NULLIF",
          when(isNull(KEYS), call("JSON_EXTRACT", OBJECT, pointer(column)), member),
          cast(text("null"), "JSON"));
    }
    Expr parsed = call("JSON_EXTRACT_STRING", member, text("$"));
    Expr written = cast(member, "TEXT");
    Expr careful =
        column.form() == FileColumn.Form.EXACT
            ? when(DIALECT.matches(written, new Regex("(?s)\".*|null")), parsed, written)
            : parsed;
    return when(isNull(KEYS), plain(index), careful);
  }

  @Override
  public Expr has(int column) {
    return isNotNull(position(call("JSON_KEYS", OBJECT), columns.get(column)));
  }

  @Override
  public Expr fault() {
    Expr keys = call("JSON_KEYS", OBJECT);
    Expr shown = call("LEFT", cast(OBJECT, "TEXT"), raw(80));
    return new Expr.Case(
        List.of(
            new Expr.When(
                infix(call("JSON_TYPE", OBJECT), "<>", text("OBJECT")),
                concat(List.of(text("holds a value that is no object: "), shown))),
            new Expr.When(
                infix(call("LEN", keys), ">", call("LIST_UNIQUE", keys)),
                concat(List.of(text("holds an object with a key twice: "), shown)))),
        null);
  }

  private Expr needsCare() {
    List<Expr> reasons = new ArrayList<>();
    // Searching the whole object costs a third of reading it, and most texts start like no number.
    List<Expr> mayBeNumbers =
        IntStream.range(0, columns.size())
            .filter(i -> columns.get(i).form() != FileColumn.Form.TEXT)
            .mapToObj(
                i ->
                    or(
                        List.of(
                            infix(plain(i), "<", text(":")),
                            call("STARTS_WITH", plain(i), text("[")),
                            infix(plain(i), ">=", text("{")))))
            .toList();
    if (!mayBeNumbers.isEmpty()) {
      reasons.add(when(or(mayBeNumbers), new LongNumbers(DIALECT).anyIn(OBJECT), raw("FALSE")));
    }
    for (int i = 0; i < columns.size(); i++) {
      String key = "\"" + columns.get(i).name() + "\"";
      Expr respelled =
          call(
              "CONTAINS",
              call("LOWER", call("REPLACE", OBJECT, text(key), text(""))),
              text(key.toLowerCase(Locale.ROOT)));
      // Other keys can be spelled with escapes.
      boolean plain =
          columns.get(i).name().matches("[\\w .-]+")
              && !NUMBERED.matcher(columns.get(i).name()).matches();
      reasons.add(plain ? when(isNull(plain(i)), respelled, raw("FALSE")) : isNull(plain(i)));
    }
    return or(reasons);
  }

  private static Expr plain(int column) {
    return call("LIST_EXTRACT", name(ALIAS, "texts"), raw(column + 1));
  }

  /**
   * The key as it is written, else in any letter case. DuckDB calls the second of two such key_1.
   */
  private static Expr position(Expr keys, FileColumn column) {
    Expr folded = DIALECT.mapList(keys, key -> call("LOWER", key));
    List<Expr> tries =
        new ArrayList<>(
            List.of(
                call("LIST_POSITION", keys, text(column.name())),
                call("LIST_POSITION", folded, text(column.folded()))));
    Matcher numbered = NUMBERED.matcher(column.folded());
    if (numbered.matches()) {
      Expr all = call("RANGE", raw(1), infix(call("LEN", keys), "+", raw(1)));
      Expr alike =
          call(
              "LIST_FILTER",
              all,
              Lambdas.of(
                  at ->
                      infix(
                          call("LOWER", call("LIST_EXTRACT", keys, at)),
                          "=",
                          text(numbered.group(1)))));
      tries.add(call("LIST_EXTRACT", alike, raw(Integer.parseInt(numbered.group(2)) + 1)));
    }
    return new Expr.Call("COALESCE", tries);
  }

  private static Expr pointer(FileColumn column) {
    return text("/" + column.name().replace("~", "~0").replace("/", "~1"));
  }

  private static Select.Aliased with(
      Select.Aliased rows, List<String> kept, Map<String, Expr> added) {
    List<Select.Item> items = new ArrayList<>();
    Stream.concat(Stream.of("file", "json"), kept.stream())
        .forEach(column -> items.add(new Select.Item(name(ALIAS, column), column)));
    added.forEach((column, value) -> items.add(new Select.Item(value, column)));
    return new Select.Aliased(new Expr.Subquery("", Select.of(items, rows)), ALIAS);
  }
}
