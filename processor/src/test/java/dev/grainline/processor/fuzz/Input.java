package dev.grainline.processor.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The rows that a model reads, with every path that leads somewhere from them.
 *
 * @param annotations what the model must say to read them so
 * @param key the paths that should tell the rows apart
 */
record Input(
    List<Table> tables,
    String annotations,
    List<Column> columns,
    List<Column> key,
    List<List<Row>> loads) {
  /** Holds the record that a row of a union came from. */
  static final String ORIGIN = "#origin";

  boolean readsModel() {
    return tables.stream()
        .anyMatch(
            table ->
                table.isModel()
                    || table.links().stream().anyMatch(link -> link.target().isModel()));
  }

  static Input draw(Dice dice, List<Table> earlier, boolean forQuery) {
    // Sources are few, and have the most to offer.
    boolean raw = dice.oneIn(2);
    Table first = dice.pick(earlier, table -> !raw || !table.isModel());
    List<Table> tables =
        !forQuery && dice.oneIn(2)
            ? earlier.stream()
                .filter(table -> table.record().matches(first.record() + "(Old)?"))
                .toList()
            : List.of(first);
    boolean history = first.role() == Table.Role.HISTORY;
    boolean versions = history && (forQuery || dice.oneIn(4));
    List<Column> validity = versions ? List.of(History.VALID_FROM) : List.of();
    List<List<Row>> loads = new ArrayList<>();
    for (int load = 0; load < first.loads().size(); load++) {
      List<Row> rows = new ArrayList<>();
      for (Table table : tables) {
        for (Row row : versions ? table.loads().get(load) : table.current(load)) {
          rows.add(joined(row, table, load).with(ORIGIN, table.record()));
        }
      }
      loads.add(rows);
    }
    List<Column> columns = new ArrayList<>(validity);
    columns.addAll(first.columns());
    for (Link link : forQuery ? List.<Link>of() : first.links()) {
      String alias = Quotes.identifier(link.name()) + ".";
      link.target()
          .columns()
          .forEach(column -> columns.add(column.under(link.name(), alias + column.sql())));
    }
    Input input =
        new Input(
            tables,
            history && !versions ? "@Current " : "",
            columns,
            Stream.concat(first.key().stream(), validity.stream()).toList(),
            loads);
    return (forQuery || dice.oneIn(2) ? input : input.unnested(dice)).opened();
  }

  Table table() {
    return tables.get(0);
  }

  private static Row joined(Row row, Table table, int load) {
    Row joined = row;
    for (Link link : table.links()) {
      joined = joined.nesting(link.name(), link.follow(row, load).orElse(Row.EMPTY));
    }
    return joined;
  }

  private Input unnested(Dice dice) {
    List<Column> lists =
        table().columns().stream().filter(column -> column.type() instanceof Type.ListOf).toList();
    if (lists.isEmpty()) {
      return this;
    }
    Column list = dice.pick(lists);
    Type type = ((Type.ListOf) list.type()).element();
    Column element = new Column(list.path(), list.name(), type, "", null);
    Column elementKey =
        type instanceof Type.Document document
            ? dice.pick(document.fields()).under(list.path(), "")
            : element;
    Function<Row, Stream<Row>> spread =
        row ->
            row.get(list) instanceof List<?> items
                ? items.stream().map(item -> row.with(list.path(), item))
                : Stream.empty();
    return new Input(
        tables,
        annotations + "@Unnest(" + Quotes.java(list.path()) + ") ",
        columns.stream().map(column -> column.equals(list) ? element : column).toList(),
        Stream.concat(key.stream(), Stream.of(elementKey)).toList(),
        loads.stream().map(rows -> rows.stream().flatMap(spread).toList()).toList());
  }

  /** Replaces documents by the paths into them. */
  private Input opened() {
    return new Input(
        tables,
        annotations,
        columns.stream().flatMap(Input::leaves).toList(),
        key,
        loads.stream().map(rows -> rows.stream().map(Input::flat).toList()).toList());
  }

  private static Stream<Column> leaves(Column column) {
    return column.type() instanceof Type.Document document
        ? document.fields().stream().flatMap(field -> leaves(field.under(column.path(), "")))
        : Stream.of(column).filter(plain -> !Sources.holdsDocument(plain.type()));
  }

  private static Row flat(Row row) {
    Row flat = row;
    for (Map.Entry<String, Object> entry : row.values().entrySet()) {
      if (entry.getValue() instanceof Row document) {
        flat = flat.nesting(entry.getKey(), flat(document));
      }
    }
    return flat;
  }
}
