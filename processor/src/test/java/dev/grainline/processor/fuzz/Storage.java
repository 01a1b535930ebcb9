package dev.grainline.processor.fuzz;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A kind of model: what its table holds after a load. */
sealed interface Storage permits Storage.Replaced, Storage.ByKey, Storage.ByTime, History {

  String annotation();

  /**
   * @param held the keys of the rows in quarantine
   */
  List<Row> after(List<Row> before, List<Row> offered, Set<List<Object>> held, int load);

  /** Those of the rows that a load writes and audits. */
  default List<Row> loaded(List<Row> offered, int load) {
    return offered;
  }

  default boolean isStateful() {
    return this instanceof ByKey || this instanceof History;
  }

  record Replaced(String annotation) implements Storage {
    @Override
    public List<Row> after(List<Row> before, List<Row> offered, Set<List<Object>> held, int load) {
      return offered;
    }
  }

  record ByKey(List<Column> grain) implements Storage {
    @Override
    public String annotation() {
      return "@IncrementalByKey ";
    }

    @Override
    public List<Row> after(List<Row> before, List<Row> offered, Set<List<Object>> held, int load) {
      Set<List<Object>> keys = Row.grouped(offered, grain).keySet();
      return Stream.concat(
              before.stream().filter(row -> !keys.contains(row.get(grain))), offered.stream())
          .toList();
    }
  }

  record ByTime(Column time, int lookback, int batchSize) implements Storage {
    @Override
    public String annotation() {
      return "@IncrementalByTime(value = %s, lookback = %d, batchSize = %d) "
          .formatted(Quotes.java(time.path()), lookback, batchSize);
    }

    @Override
    public List<Row> after(List<Row> before, List<Row> offered, Set<List<Object>> held, int load) {
      return Stream.concat(
              before.stream().filter(row -> !covers(row, load)), loaded(offered, load).stream())
          .toList();
    }

    @Override
    public List<Row> loaded(List<Row> offered, int load) {
      return offered.stream().filter(row -> covers(row, load)).toList();
    }

    private boolean covers(Row row, int load) {
      LocalDate date = History.timestamp(requireNonNull(row.get(time))).toLocalDate();
      long day = ChronoUnit.DAYS.between(Table.START, date);
      return day >= Math.max(0, load - lookback) && day <= load;
    }
  }
}
