package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.usersql.Analysis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What a query returns.
 *
 * @param facts about the columns, which are named there by their positions
 * @param open whether there may be further columns
 * @param fixes the values of enclosing queries that are the same wherever one of its rows occurs
 */
public record Result(List<ResultValue> columns, RowFacts facts, boolean open, Set<Integer> fixes) {
  static final Result UNKNOWN = new Result(List.of(), RowFacts.NONE, true);

  /**
   * A column; its name is empty if the query gives it none.
   *
   * @param outside where its values live, as an enclosing query sees it over all runs of this one
   * @param source the id that it has inside the query, or -1
   */
  public record ResultValue(
      String name, Family family, Trace trace, Outline outline, List<Home> outside, int source) {
    ResultValue(String name, Family family, Trace trace) {
      this(name, family, trace, Outline.ANY, List.of(), -1);
    }

    ResultValue named(String other) {
      return new ResultValue(other, family, trace, outline, outside, source);
    }

    public ResultValue from(int id) {
      return source < 0 ? this : new ResultValue(name, family, trace, outline, outside, id);
    }

    ResultValue livingAt(List<Home> homes) {
      return new ResultValue(name, family, trace, outline, homes, source);
    }
  }

  Result(List<ResultValue> columns, RowFacts facts, boolean open) {
    this(columns, facts, open, Set.of());
  }

  /**
   * @param read the rows as they were read, before any were merged or cut off
   */
  static Result of(Rows rows, List<Scope.NamedDatum> outputs, boolean open, Rows read) {
    Map<String, Datum> byPosition = new LinkedHashMap<>();
    List<ResultValue> columns = new ArrayList<>();
    Map<Home, Home> seen = new HashMap<>();
    for (Scope.NamedDatum output : outputs) {
      Datum datum = output.datum();
      byPosition.put(Integer.toString(byPosition.size()), datum);
      List<Home> outside =
          datum.amount().homes().stream()
              .map(
                  home -> seen.computeIfAbsent(home, own -> own.with(read.givenFixedBy(own.ids()))))
              .toList();
      columns.add(
          new ResultValue(
              output.name(),
              datum.family(),
              datum.trace(),
              datum.outline().withPins(Map.of()),
              outside,
              datum.id()));
    }
    return new Result(
        columns,
        new NamedRows(rows, byPosition).facts(),
        open,
        read.givenFixedBy(Set.of(read.row())));
  }

  /** Fresh rows for one use of the result, with columns named by position. */
  public NamedRows open(Rows.Ids ids, String alias) {
    Rows rows = new Rows(ids);
    Map<String, Datum> data = new LinkedHashMap<>();
    columns.forEach(
        column ->
            data.put(
                Integer.toString(data.size()),
                rows.own(column.family(), "row of " + alias, column.trace())
                    .with(column.outline())));
    for (int id : fixes) {
      rows.give(id);
      rows.determine(Set.of(rows.row()), id, false);
    }
    return new NamedRows(rows, data).knowing(facts);
  }

  /** The same, for a use inside the query. */
  public NamedRows open(Analysis analysis, String alias) {
    NamedRows table = open(analysis.ids, alias);
    for (int i = 0; i < columns.size(); i++) {
      analysis.timeline.same(table.get(Integer.toString(i)).id(), columns.get(i).source());
    }
    return table;
  }

  Result renamed(List<String> names) {
    List<ResultValue> renamed = new ArrayList<>(columns);
    for (int i = 0; i < names.size(); i++) {
      if (i < renamed.size()) {
        renamed.set(i, renamed.get(i).named(names.get(i)));
      } else {
        renamed.add(new ResultValue(names.get(i), Family.OTHER, Trace.NONE));
      }
    }
    return with(renamed);
  }

  public Result with(List<ResultValue> others) {
    return new Result(others, facts, open, fixes);
  }

  public Result with(RowFacts others) {
    return new Result(columns, others, open, fixes);
  }

  public List<String> names() {
    return columns.stream().map(column -> column.name().toLowerCase(Locale.ROOT)).toList();
  }
}
