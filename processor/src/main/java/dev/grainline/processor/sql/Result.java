package dev.grainline.processor.sql;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Table;
import dev.grainline.processor.model.RowFacts;
import java.util.ArrayList;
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
 */
record Result(List<Output> columns, RowFacts facts, boolean open) {
  static final Result UNKNOWN = new Result(List.of(), RowFacts.NONE, true);

  /** A column; its name is empty if the query gives it none. */
  record Output(String name, Family family, Set<String> lineage) {}

  static Result of(Rows rows, List<Scope.Named> outputs, boolean open) {
    Map<String, Datum> byPosition = new LinkedHashMap<>();
    outputs.forEach(output -> byPosition.put(Integer.toString(byPosition.size()), output.datum()));
    List<Output> columns =
        outputs.stream()
            .map(
                output ->
                    new Output(output.name(), output.datum().family(), output.datum().lineage()))
            .toList();
    return new Result(columns, new Table(rows, byPosition).facts(), open);
  }

  /** Fresh rows for one use of the result, with columns named by position. */
  Table open(Rows.Ids ids, String alias) {
    Rows rows = new Rows(ids);
    Map<String, Datum> data = new LinkedHashMap<>();
    columns.forEach(
        column ->
            data.put(
                Integer.toString(data.size()),
                rows.own(column.family(), "row of " + alias, column.lineage())));
    return new Table(rows, data).knowing(facts);
  }

  Result renamed(List<String> names) {
    List<Output> renamed = new ArrayList<>(columns);
    for (int i = 0; i < names.size(); i++) {
      if (i < renamed.size()) {
        renamed.set(i, new Output(names.get(i), renamed.get(i).family(), renamed.get(i).lineage()));
      } else {
        renamed.add(new Output(names.get(i), Family.OTHER, Set.of()));
      }
    }
    return new Result(renamed, facts, open);
  }

  List<String> names() {
    return columns.stream().map(column -> column.name().toLowerCase(Locale.ROOT)).toList();
  }
}
