package dev.grainline.processor.fuzz;

import dev.grainline.OnBadValue;
import dev.grainline.processor.fuzz.Declaration.Component;
import dev.grainline.processor.fuzz.Type.Scalar;
import dev.grainline.processor.run.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Draws a model over earlier tables, and works out in Java what it must hold after each load. */
record Models(Dice dice, Engine engine, List<Table> earlier) {

  private enum Kind {
    FULL,
    VIEW,
    BY_KEY,
    BY_TIME,
    HISTORY
  }

  Table draw(String record, String name) {
    Kind kind = dice.oneIn(3) ? Kind.FULL : dice.pick(List.of(Kind.values()));
    int shape = dice.between(0, 7);
    while (true) {
      try {
        return draft(record, name, kind, shape);
      } catch (Unfit unfit) {
        // Keeping the choices for a while stops the easy ones from crowding out the rest.
        if (dice.oneIn(50)) {
          return draw(record, name);
        }
      }
    }
  }

  private Table draft(String record, String name, Kind kind, int shape) {
    boolean query = shape == 0;
    Names names = new Names(dice, kind == Kind.HISTORY);
    Input input = Input.draw(dice, earlier, query);
    Bodies bodies = new Bodies(dice, names, input, engine);
    boolean mart = dice.oneIn(3);
    OnBadValue onBadValue =
        mart || shape < 3 || dice.oneIn(2)
            ? OnBadValue.BLOCK
            : dice.pick(List.of(OnBadValue.values()));
    Body body = query ? bodies.query() : shape < 3 ? bodies.groups() : bodies.mapping(onBadValue);
    Unfit.unless(!body.allRows().isEmpty() && !(query && kind == Kind.BY_TIME));
    List<Link> links =
        dice.oneIn(3)
            ? Link.draw(dice, names.word(), body.columns(), earlier).stream().toList()
            : List.of();
    Storage storage = storage(kind, body, input);
    Rules rules = new Rules(dice, body, storage, links, engine);

    int last = body.loads().size() - 1;
    List<List<Row>> loads = new ArrayList<>();
    boolean broken = false;
    for (int load = 0; load <= last; load++) {
      List<Row> before = load == 0 ? List.of() : loads.get(load - 1);
      List<Row> kept = rules.kept(load);
      Set<List<Object>> held = Row.grouped(rules.rejected(load), body.grain()).keySet();
      broken =
          breaksGrain(
              body, storage, storage.isStateful() ? kept : storage.after(before, kept, held, load));
      // A failure any earlier would hold back the plan, or leave an interval to catch up on.
      Unfit.unless(!broken || (load == last && load > 0));
      loads.add(broken ? before : storage.after(before, kept, held, load));
    }
    Unfit.unless(!loads.get(last).isEmpty());

    String annotations =
        (mart ? "@Mart" : "@Entity")
            + "(name = \""
            + name
            + '"'
            + body.attributes()
            + ") "
            + body.annotations()
            + storage.annotation()
            + rules.annotations("")
            + extras(body, kind);
    return new Table(
        new Declaration(annotations, record, components(body, rules)),
        name,
        kind == Kind.HISTORY ? Table.Role.HISTORY : Table.Role.MODEL,
        null,
        body.columns(),
        body.grain(),
        links,
        loads,
        expected(body, rules, storage, broken, onBadValue));
  }

  private Storage storage(Kind kind, Body body, Input input) {
    List<Column> grain = body.grain();
    Unfit.unless(!grain.isEmpty() || kind == Kind.FULL || kind == Kind.VIEW);
    Predicate<Column> isTime =
        column ->
            column.type().is(Scalar.DATE, Scalar.INSTANT)
                && body.allRows().stream().allMatch(row -> row.get(column) != null);
    return switch (kind) {
      case FULL -> new Storage.Replaced("");
      case VIEW -> new Storage.Replaced("@View ");
      case BY_KEY -> new Storage.ByKey(grain);
      case BY_TIME ->
          new Storage.ByTime(
              dice.pick(body.groups() ? grain : body.columns(), isTime),
              // Over a model it could inherit a longer lookback, unless its own covers every load.
              input.readsModel() ? body.loads().size() : dice.between(0, 2),
              dice.between(0, 2));
      case HISTORY -> {
        List<Column> others =
            dice.shuffled(
                body.columns().stream().filter(column -> !grain.contains(column)).toList());
        int tracked = dice.oneIn(3) ? dice.between(1, others.size()) : others.size();
        yield new History(
            grain,
            others.subList(0, tracked),
            others.subList(tracked, others.size()),
            dice.oneIn(2)
                ? dice.pick(others, isTime.and(column -> column.type() == Scalar.INSTANT))
                : null,
            dice.oneIn(2));
      }
    };
  }

  private static boolean breaksGrain(Body body, Storage storage, List<Row> rows) {
    boolean nullIsAGroup = body.groups() && !storage.isStateful();
    return Row.grouped(rows, body.grain()).size() < rows.size()
        || (!nullIsAGroup && rows.stream().anyMatch(row -> !row.hasAll(body.grain())));
  }

  private static List<Component> components(Body body, Rules rules) {
    return body.fields().stream()
        .map(
            field ->
                field
                    .component()
                    .annotated(
                        (body.grain().contains(field.column()) ? "@Grain " : "")
                            + rules.annotations(field.component().name())))
        .toList();
  }

  /** Annotations that must change no row. */
  private String extras(Body body, Kind kind) {
    List<Column> keys = dice.some(body.grain(), 2);
    String label = Quotes.java("a" + new Samples(dice).text().replaceAll("\\p{Cntrl}", "") + "z");
    boolean stored = kind != Kind.VIEW && !keys.isEmpty();
    return switch (dice.between(0, 11)) {
      case 0 -> stored ? "@Index(" + Quotes.paths(keys) + ") " : "";
      case 1 -> stored ? "@PartitionBy(" + Quotes.paths(keys) + ") " : "";
      case 2 -> "@OwnedBy(" + label + ") ";
      case 3 -> "@Tags(" + label + ") ";
      case 4 -> body.grain().size() > 1 ? "@Unique(" + Quotes.paths(body.grain()) + ") " : "";
      default -> "";
    };
  }

  private static Table.Expected expected(
      Body body, Rules rules, Storage storage, boolean broken, OnBadValue onBadValue) {
    int last = body.loads().size() - 1;
    List<Column> raw =
        body.fields().stream()
            .flatMap(field -> field.outputs().stream())
            .filter(output -> output.raw() != null)
            .map(Field.Output::column)
            .toList();
    List<List<String>> rejected =
        rules.rejected(last).stream()
            .map(
                row ->
                    Stream.concat(
                            raw.stream().map(column -> (String) row.get(Body.raw(column))),
                            Stream.of(String.join(",", rules.failed(row, last))))
                        .toList())
            .toList();
    return new Table.Expected(
        broken,
        rules.warnings(storage.loaded(rules.kept(last), last), last),
        raw,
        rules.quarantine() || onBadValue == OnBadValue.QUARANTINE ? rejected : null);
  }
}
