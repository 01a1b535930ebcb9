package dev.grainline.processor.fuzz;

import dev.grainline.processor.run.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code @Dedupe}: one row per grain. */
record Winners(Body body, Column by, boolean latest) {

  static Body draw(Dice dice, Body body, Engine engine) {
    Column by =
        dice.pick(body.columns(), column -> column.type().isNumber() || column.type().isTime());
    Winners winners = new Winners(body, by, dice.oneIn(2));
    Optional<Formula> where =
        dice.oneIn(3)
            ? Optional.of(Formula.predicate(dice, body.columns(), body.allRows(), engine))
            : Optional.empty();
    String annotation =
        "@Dedupe(%s = %s%s) "
            .formatted(
                winners.latest ? "latestBy" : "earliestBy",
                Quotes.java(by.path()),
                where.map(condition -> ", where = " + Quotes.java(condition.sql())).orElse(""));
    return body.then(
        annotation,
        List.of(),
        rows ->
            Row.grouped(rows, body.grain()).values().stream()
                .flatMap(winners::survivors)
                .filter(row -> where.isEmpty() || where.get().holds(row))
                .toList());
  }

  private Stream<Row> survivors(List<Row> rivals) {
    Unfit.unless(rivals.stream().allMatch(row -> row.hasAll(body.grain())));
    Row winner = Collections.min(rivals, this::compare);
    // A row whose rank is unreadable was superseded by nothing.
    List<Row> losers = new ArrayList<>(rivals);
    losers.remove(winner);
    return Stream.concat(
        Stream.of(winner), losers.stream().filter(row -> row.get(Body.bad(by)) != null));
  }

  private int compare(Row a, Row b) {
    Comparator<Object> ascending = Type::compare;
    int order =
        Comparator.nullsLast(latest ? ascending.reversed() : ascending)
            .compare(a.get(by), b.get(by));
    for (Column column : body.columns()) {
      if (order == 0 && !Objects.equals(a.get(column), b.get(column))) {
        // Lists and JSON break ties by their text, which is each engine's own.
        Unfit.unless(column.type().isSortable());
        order = Comparator.nullsLast(ascending).compare(a.get(column), b.get(column));
      }
    }
    Unfit.unless(order != 0 || a.equals(b));
    return order;
  }
}
