package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.SqlContext;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.facts.Expressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges what takes several rows together, or reads a table whole: it must need no row that the
 * {@link Timeline}'s cuts take away, and none that comes later.
 */
public final class Gatherings {
  private final Analysis analysis;
  private final Timeline timeline;
  private final Clocks clocks;
  private final List<WholeRead> wholeReads = new ArrayList<>();

  /** The columns of each table that the query opens. */
  private final Map<Origin, Collection<Datum>> reads = new LinkedHashMap<>();

  /** The times of which only the past is looked at. */
  private final List<Datum> past = new ArrayList<>();

  /** Those of a single expression, which see all the input of its model. */
  public final List<WholeRead> windowsOfRow = new ArrayList<>();

  Gatherings(Analysis analysis, Timeline timeline, Clocks clocks) {
    this.analysis = analysis;
    this.timeline = timeline;
    this.clocks = clocks;
  }

  void read(Origin at, Collection<Datum> columns) {
    reads.put(at, columns);
  }

  void lookBack(Datum time) {
    past.add(time);
  }

  /**
   * An operation that takes several rows together.
   *
   * @param keys what those have in common
   * @param earliest the times of which it takes only the earliest
   */
  public void gather(
      String what, Node at, Collection<Datum> keys, List<Datum> earliest, Expressions expressions) {
    gather(what, at, keys, new Look(earliest, Long.MAX_VALUE, Set.of()), expressions);
  }

  /** Equal rows become one, which later rows do not change. */
  public void merge(Node at, List<Datum> keys, Expressions expressions) {
    if (timeline.isInQuery() && !timeline.ownCuts().isEmpty()) {
      gather("DISTINCT", at, keys, List.of(), expressions);
    }
  }

  /** One row of each key stays. */
  public void pick(Node at, List<Datum> keys, Expressions expressions) {
    gather(
        "DISTINCT ON",
        at,
        keys,
        new Look(List.of(), Long.MAX_VALUE, Trace.of("", keys).lineage()),
        expressions);
  }

  /** A window over rows in the order of a time may look back as far as the cuts leave them. */
  public void window(Node call, Expressions expressions) {
    List<Datum> partition = expressions.of(call.list("partitions"));
    boolean forward =
        call.is("type", "WINDOW_LEAD")
            || call.text("end").contains("FOLLOWING")
            || call.text("type").matches("WINDOW_(NTILE|PERCENT_RANK|CUME_DIST)");
    List<Datum> order =
        call.list("orders").stream()
            .limit(1)
            .filter(first -> !forward && !first.is("type", "DESCENDING"))
            .map(first -> expressions.of(first.get("expression")))
            .toList();
    long reach =
        call.is("start", "EXPR_PRECEDING_RANGE") && call.is("type", "WINDOW_AGGREGATE")
            ? Spans.minutes(call.get("start_expr")).orElse(Long.MAX_VALUE)
            : Long.MAX_VALUE;
    Set<String> winsBy =
        call.is("type", "WINDOW_ROW_NUMBER") ? Trace.of("", partition).lineage() : Set.of();
    if (!timeline.isInQuery()) {
      windowsOfRow.add(
          new WholeRead(
              "window",
              analysis.at(call),
              Set.of(),
              Stream.concat(partition.stream(), order.stream()).toList(),
              Datum.ids(partition),
              winsBy));
    }
    gather("window", call, partition, new Look(order, reach, winsBy), expressions);
  }

  /** How far back an operation looks, and by which times. */
  private record Look(List<Datum> back, long minutes, Set<String> winsBy) {}

  private void gather(
      String what, Node at, Collection<Datum> keys, Look look, Expressions expressions) {
    SqlContext.Intervals intervals = analysis.context.intervals();
    if (intervals == null || !timeline.isInQuery()) {
      return;
    }
    past.addAll(look.back());
    Set<Integer> fixed = expressions.rows().following(Datum.ids(keys));
    List<Cut> own = timeline.ownCuts();
    for (Cut cut : own) {
      boolean looksBack =
          (cut.isUpper() || cut.margin() >= look.minutes())
              && look.back().stream()
                  .anyMatch(time -> clocks.of(time.id()) == clocks.of(cut.time()));
      if (!looksBack && fixed.stream().noneMatch(id -> clocks.leavesWhole(cut, id))) {
        timeline.hazard(
            analysis.at(at),
            "This "
                + what
                + " needs rows of other intervals, and sees only those being loaded. Keep it within"
                + " one "
                + intervals.unit().lowerName()
                + " of the time, filter after it, or move it to a model without"
                + " @IncrementalByTime.");
      }
    }
    if (own.isEmpty() && !fixed.contains(expressions.rows().row())) {
      List<Datum> timeless = new ArrayList<>(look.back());
      timeless.addAll(timeline.behind());
      Stream.concat(keys.stream(), expressions.columns().stream())
          .filter(datum -> fixed.contains(datum.id()))
          .forEach(timeless::add);
      wholeReads.add(
          new WholeRead(
              what,
              analysis.at(at),
              Trace.of("", expressions.columns()).tables(),
              timeless,
              Datum.ids(keys),
              look.winsBy()));
    }
  }

  /** Once the result's time is known, and the columns that its grain is computed from. */
  void judge(Datum time, Set<String> grain, TimeStep unit) {
    checkReads(time);
    for (WholeRead read : wholeReads) {
      if (!Collections.disjoint(read.tables(), time.trace().tables())) {
        read.hazard(time, grain, unit).ifPresent(timeline::hazard);
      }
    }
  }

  /** A second reading of the time's own table must not reach past the row that it serves. */
  private void checkReads(Datum time) {
    Map<Origin, Datum> times = new LinkedHashMap<>();
    reads.forEach(
        (at, columns) ->
            columns.stream()
                .filter(column -> column.lineage().equals(time.lineage()))
                .forEach(column -> times.put(at, column)));
    times.forEach(
        (at, own) -> {
          boolean tied =
              clocks.feeds(own.id(), time.id())
                  || past.stream().anyMatch(known -> clocks.feeds(own.id(), known.id()));
          if (!tied && times.size() > 1) {
            timeline.hazard(
                at,
                "This reads rows of later intervals too, and what is stored will not follow them."
                    + " Compare their time with that of the row, or drop @IncrementalByTime.");
          }
        });
  }
}
