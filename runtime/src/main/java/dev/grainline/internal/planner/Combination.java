package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static java.util.Objects.requireNonNull;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Puts the scans side by side. They are stacked and grouped, not joined: a group matches NULL with
 * NULL on every engine, and at the speed of a hash.
 */
final class Combination {
  /** 1 in the rows of the result, and 0 in those that only lend their values to a window. */
  static final String PRESENT = Identifiers.HELPER_PREFIX + "present";

  private final Question question;
  private final Scans scans;
  private final Labels labels;
  private final Pipeline steps;
  private final Periods periods;
  private final Map<String, ColumnType> keys = new LinkedHashMap<>();
  private final Map<String, ColumnType> values = new LinkedHashMap<>();

  Combination(Question question, Scans scans, Labels labels, Pipeline steps) {
    this.question = question;
    this.scans = scans;
    this.labels = labels;
    this.steps = steps;
    this.periods = new Periods(question.dialect, question.axis);
    question.grains.forEach(grain -> keys.put(labels.of(grain), ColumnType.Scalar.DATE));
    question.keys.forEach(key -> keys.put(labels.ofKey(key.name()), key.type()));
  }

  /** The aggregate that gives a group's one value. */
  static String pick(ColumnType type) {
    return type == ColumnType.Scalar.BOOLEAN ? "BOOL_OR" : "MAX";
  }

  String label(Scans.Feed feed, String metric) {
    return feed.shift().equals(Stride.NONE)
        ? ScanQuery.label(labels, feed.scan(), metric)
        : labels.of(List.of(feed, metric), metric + "_before");
  }

  /**
   * Leaves the pipeline with the keys, a column for each metric of each feed, and {@link #PRESENT}
   * if not all rows are.
   */
  void build(Map<Scan, Feedstock> stocks) {
    Map<Scans.Feed, Set<String>> feeds = new LinkedHashMap<>();
    scans.present.forEach(
        scan -> feeds.put(new Scans.Feed(scan, Stride.NONE), new LinkedHashSet<>()));
    scans.readings.forEach(
        (term, reading) -> {
          feeds.computeIfAbsent(reading.feed(), unused -> new LinkedHashSet<>()).add(term.metric());
          values.put(
              label(reading.feed(), term.metric()),
              question.model.metric(term.metric()).type().widest());
        });
    Function<Scan, String> title = scan -> Labels.plain(Identifiers.simpleName(scan.fact()));
    BiFunction<Scan, String, Select> query =
        (scan, periodTable) ->
            new ScanQuery(question, labels, scan, requireNonNull(stocks.get(scan)))
                .select(periodTable);
    if (question.has(Ask.Option.FILL_PERIODS)) {
      Filling.checkOnePeriod(question);
    } else if (feeds.size() == 1) {
      Scan only = scans.present.iterator().next();
      steps.set(query.apply(only, ""));
      steps.finish(title.apply(only));
      return;
    }
    Map<Scan, String> tables = new HashMap<>();
    // A grand total has its one row anyway.
    feeds.entrySet().removeIf(feed -> keys.isEmpty() && feed.getValue().isEmpty());
    feeds.keySet().stream()
        .map(Scans.Feed::scan)
        .distinct()
        .filter(scan -> scan.spanning() == null)
        .forEach(scan -> tables.put(scan, steps.define(title.apply(scan), query.apply(scan, ""))));
    List<Select> branches = new ArrayList<>();
    List<Scan> spanning =
        scans.all.keySet().stream().filter(scan -> scan.spanning() != null).toList();
    if (question.has(Ask.Option.FILL_PERIODS) || !spanning.isEmpty()) {
      String rows =
          steps.define(
              "found",
              stacked(
                  scans.present.stream()
                      .map(tables::get)
                      .map(table -> Select.columns(List.copyOf(keys.keySet()), name(table), table))
                      .toList()));
      if (question.has(Ask.Option.FILL_PERIODS)) {
        rows = new Filling(question, labels, steps).of(rows);
        branches.add(
            branch(
                rows, Select.columns(List.copyOf(keys.keySet()), name(rows), rows).items(), true));
      }
      String periodTable =
          spanning.isEmpty()
              ? ""
              : steps.define(
                  "periods", Filling.distinct(List.of(labels.of(question.grains.get(0))), rows));
      spanning.forEach(
          scan ->
              tables.put(scan, steps.define(title.apply(scan), query.apply(scan, periodTable))));
    }
    feeds.forEach(
        (feed, metrics) ->
            branches.add(branch(feed, metrics, requireNonNull(tables.get(feed.scan())))));
    group(branches, !keys.isEmpty() && !feeds.keySet().stream().allMatch(this::isPresent));
  }

  private boolean isPresent(Scans.Feed feed) {
    return feed.shift().equals(Stride.NONE) && scans.present.contains(feed.scan());
  }

  private Select branch(Scans.Feed feed, Set<String> metrics, String table) {
    List<Select.Item> items = new ArrayList<>();
    List<Expr> where = new ArrayList<>();
    for (TimeGrain grain : feed.scan().periods().keySet()) {
      Expr period = name(table, labels.of(grain));
      items.add(new Select.Item(periods.plus(period, feed.shift()), labels.of(grain)));
      periods.survives(period, feed.shift(), grain).ifPresent(where::add);
    }
    feed.scan().keys().stream()
        .map(labels::ofKey)
        .forEach(key -> items.add(new Select.Item(name(table, key), key)));
    metrics.forEach(
        metric ->
            items.add(
                new Select.Item(
                    name(table, ScanQuery.label(labels, feed.scan(), metric)),
                    label(feed, metric))));
    return branch(table, items, isPresent(feed)).where(where);
  }

  /** With NULL in the columns that it has no value for. */
  private Select branch(String table, List<Select.Item> own, boolean present) {
    Map<String, Expr> given = new HashMap<>();
    own.forEach(item -> given.put(item.name(), item.value()));
    List<Select.Item> items = new ArrayList<>();
    Stream.of(keys, values)
        .forEach(
            columns ->
                columns.forEach(
                    (column, type) ->
                        items.add(
                            new Select.Item(
                                given.getOrDefault(column, cast(raw("NULL"), type)), column))));
    items.add(new Select.Item(raw(present ? 1 : 0), PRESENT));
    return Select.of(items, new Select.Aliased(name(table), table));
  }

  private void group(List<Select> branches, boolean marksPresent) {
    steps.set(
        stacked(
            branches.stream()
                .map(
                    branch ->
                        marksPresent
                            ? branch
                            : branch.selecting(
                                branch.items().subList(0, branch.items().size() - 1)))
                .toList()));
    steps.finish("stacked");
    List<Select.Item> items =
        steps.current().items().stream()
            .map(
                item ->
                    keys.containsKey(item.name())
                        ? item
                        : new Select.Item(
                            call(
                                pick(values.getOrDefault(item.name(), ColumnType.Scalar.INT)),
                                item.value()),
                            item.name()))
            .toList();
    steps.set(
        steps
            .current()
            .selecting(items)
            .groupedBy(keys.keySet().stream().map(steps::get).toList(), null));
    steps.finish("combined");
  }

  private static Select stacked(List<Select> branches) {
    return branches.get(0).unionAll(branches.subList(1, branches.size()));
  }
}
