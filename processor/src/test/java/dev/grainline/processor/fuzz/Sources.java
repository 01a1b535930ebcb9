package dev.grainline.processor.fuzz;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.fuzz.Declaration.Component;
import dev.grainline.processor.fuzz.Table.Role;
import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.run.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws the inputs of a project, with rows that come, change and go from load to load. */
final class Sources {
  private static final int KEYS = 7;

  private final Dice dice;
  private final Samples samples;
  private final Engine engine;
  private final int loads;
  private final List<String> nestedTypes = new ArrayList<>();

  /** The whole project has few keys, so that references find their rows. */
  private final Map<Type, List<Object>> keys = new LinkedHashMap<>();

  Sources(Dice dice, Engine engine, int loads) {
    this.dice = dice;
    this.samples = new Samples(dice);
    this.engine = engine;
    this.loads = loads;
    while (keys.size() < 2) {
      Type type = scalar();
      if (type.canBeKey()) {
        keys.put(type, Stream.generate(() -> samples.of(type)).limit(KEYS).distinct().toList());
      }
    }
  }

  /** The enums and documents that the sources use. */
  List<String> nestedTypes() {
    return nestedTypes;
  }

  /** A source, or two of the same shape that a union can read. */
  List<Table> draw(String record) {
    Role role =
        dice.oneIn(6)
            ? Role.SEED
            : engine == Engine.DUCKDB && dice.oneIn(2) ? Role.FILE : Role.SOURCE;
    FileForm file =
        role == Role.SOURCE ? null : role == Role.SEED ? FileForm.Csv.PLAIN : FileForm.draw(dice);
    Names names = new Names(dice, role != Role.SOURCE);
    List<Type> keyTypes = List.copyOf(keys.keySet());
    List<Column> key = dice.some(keyTypes, 2).stream().map(names::column).toList();
    Map<Column, IntFunction<Object>> others = new LinkedHashMap<>();
    Column time = names.column(Scalar.INSTANT);
    Column day = names.column(Scalar.DATE);
    others.put(time, load -> samples.on(Table.START.plusDays(dice.between(load - 1, load))));
    others.put(day, load -> Table.START.plusDays(dice.between(load - 1, load)));
    keys.forEach((type, values) -> others.put(names.column(type), load -> dice.pick(values)));
    for (int i = dice.between(3, 7); i > 0; i--) {
      // Few columns are read, so a number in text would be too rare by chance alone.
      Type type = i == 1 ? number() : file instanceof FileForm.Csv ? scalar() : any();
      if (type != Scalar.TEXT && !holdsDocument(type) && (i == 1 || dice.oneIn(3))) {
        Spelling spelling = Spelling.draw(dice, type);
        List<String> texts = List.copyOf(spelling.meanings().keySet());
        others.put(names.column(Scalar.TEXT).spelling(spelling), load -> dice.pick(texts));
      } else {
        others.put(names.column(type), load -> samples.of(type));
      }
    }
    List<Column> columns =
        dice.shuffled(Stream.concat(key.stream(), others.keySet().stream()).toList());
    List<String> records =
        role == Role.SOURCE && dice.oneIn(3) ? List.of(record, record + "Old") : List.of(record);
    return records.stream()
        .map(
            name ->
                table(
                    name,
                    role,
                    file,
                    columns,
                    key,
                    rows(role, file, key, others, List.of(time, day))))
        .toList();
  }

  static boolean holdsDocument(Type type) {
    return type instanceof Type.Document
        || (type instanceof Type.ListOf list && holdsDocument(list.element()));
  }

  private Table table(
      String record,
      Role role,
      @Nullable FileForm file,
      List<Column> columns,
      List<Column> key,
      List<List<Row>> rows) {
    String table = record.toLowerCase(Locale.ROOT);
    String annotation =
        file == null
            ? "@Source(\"raw.%s\") ".formatted(table)
            : role == Role.SEED
                ? "@Seed(\"seeds/%s.csv\") ".formatted(table)
                : "@FileSource(value = \"landing/%s.%s\"%s) "
                    .formatted(table, file.extension(), file.options());
    boolean grain = dice.oneIn(2);
    List<Component> components =
        columns.stream()
            .map(column -> Component.of(column, grain && key.contains(column) ? "@Grain " : ""))
            .toList();
    return new Table(
        new Declaration(annotation, record, components),
        (role == Role.SOURCE ? "raw." : "bronze.") + table,
        role,
        file,
        columns,
        key,
        List.of(),
        rows,
        Table.Expected.NOTHING);
  }

  private List<List<Row>> rows(
      Role role,
      @Nullable FileForm file,
      List<Column> key,
      Map<Column, IntFunction<Object>> others,
      List<Column> times) {
    Map<List<Object>, Row> known = new LinkedHashMap<>();
    for (int i = 0; i < KEYS; i++) {
      Row row = Row.EMPTY;
      for (Column part : key) {
        row = row.with(part.path(), dice.pick(requireNonNull(keys.get(part.type()))));
      }
      known.put(row.get(key), row);
    }
    List<List<Row>> all = new ArrayList<>();
    for (int load = 0; load < loads; load++) {
      for (Map.Entry<List<Object>, Row> entry : known.entrySet()) {
        boolean changes = dice.oneIn(2);
        for (Column column : others.keySet()) {
          if (load == 0 || (changes && dice.oneIn(2))) {
            boolean missing = !times.contains(column) && dice.oneIn(5);
            Object value = missing ? null : requireNonNull(others.get(column)).apply(load);
            entry.setValue(entry.getValue().with(column.path(), value));
          }
        }
      }
      // A CSV file cannot tell empty text from NULL, and its line ends are read as LF.
      all.add(
          known.values().stream()
              .filter(row -> !dice.oneIn(6))
              .filter(
                  row ->
                      !(file instanceof FileForm.Csv)
                          || !(row.values().containsValue("") || row.toString().contains("\r")))
              .toList());
    }
    return role == Role.SEED ? Collections.nCopies(loads, all.get(0)) : all;
  }

  private Type any() {
    return switch (dice.between(0, 9)) {
      case 0 -> list();
      case 1 -> document(2);
      case 2 -> new Type.ListOf(document(1));
      default -> scalar();
    };
  }

  private Type number() {
    Type type = scalar();
    return type.isNumber() ? type : number();
  }

  private Type list() {
    Type element = scalar();
    return element == Scalar.JSON ? list() : new Type.ListOf(element);
  }

  private Type document(int depth) {
    Names names = new Names(dice, false);
    List<Column> fields =
        Stream.generate(
                () -> depth > 1 && dice.oneIn(4) ? document(1) : dice.oneIn(6) ? list() : scalar())
            .map(names::column)
            .filter(field -> !field.name().matches(".*[\"\\\\*].*"))
            .limit(dice.between(1, 3))
            .toList();
    String name = "Document" + nestedTypes.size();
    nestedTypes.add(
        new Declaration("", name, fields.stream().map(field -> Component.of(field, "")).toList())
            .line());
    return new Type.Document(name, fields);
  }

  private Type scalar() {
    return switch (dice.between(0, 9)) {
      case 0 -> {
        int precision = dice.between(1, 30);
        yield new Type.Decimal(precision, dice.between(0, Math.min(precision, 9)));
      }
      case 1 -> choice();
      case 2 -> Scalar.TEXT;
      default -> dice.pick(List.of(Scalar.values()));
    };
  }

  private Type choice() {
    String name = "Choice" + nestedTypes.size();
    List<String> stored = Stream.generate(() -> "k" + samples.text()).distinct().limit(3).toList();
    nestedTypes.add(
        stored.stream()
            .map(
                text ->
                    "@Stored(value = %s, aliases = %s) C%d"
                        .formatted(
                            Quotes.java(text),
                            Quotes.java(Type.Choice.alias(text)),
                            stored.indexOf(text)))
            .collect(joining(", ", "enum " + name + " { ", " }")));
    return new Type.Choice(name, stored);
  }
}
