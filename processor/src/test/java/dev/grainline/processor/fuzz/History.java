package dev.grainline.processor.fuzz;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.fuzz.Type.Scalar;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code @Scd2}: by the time {@code updatedAt} if there is one, else by the tracked columns. */
record History(
    List<Column> grain,
    List<Column> tracked,
    List<Column> untracked,
    @Nullable Column updatedAt,
    boolean closeDeleted)
    implements Storage {
  static final Column VALID_FROM = new Column("validFrom", "valid_from", Scalar.INSTANT);
  static final Column VALID_TO = new Column("validTo", "valid_to", Scalar.INSTANT);
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  static LocalDateTime timestamp(Object time) {
    return time instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) time;
  }

  /** The version of a key that held at a row's time. The first reaches back without limit. */
  static Optional<Row> at(List<Row> versions, Row row, Column asOf) {
    LocalDateTime time = time(row, asOf);
    Optional<LocalDateTime> first =
        versions.stream().map(version -> time(version, VALID_FROM)).min(Comparator.naturalOrder());
    List<Row> holding =
        versions.stream()
            .filter(
                version ->
                    time(version, VALID_FROM).equals(first.orElseThrow())
                        || !time.isBefore(time(version, VALID_FROM)))
            .filter(
                version -> version.get(VALID_TO) == null || time.isBefore(time(version, VALID_TO)))
            .toList();
    if (holding.size() > 1) {
      throw new IllegalStateException("Versions overlap: " + holding);
    }
    return holding.stream().findFirst();
  }

  @Override
  public String annotation() {
    return "@Scd2(closeDeleted = %s, %s) "
        .formatted(
            closeDeleted,
            updatedAt == null
                ? "untracked = " + Quotes.paths(untracked)
                : "updatedAt = " + Quotes.java(updatedAt.path()));
  }

  @Override
  public List<Row> after(List<Row> before, List<Row> offered, Set<List<Object>> held, int load) {
    LocalDateTime now = Table.timeOf(load);
    Map<List<Object>, Row> arrivals = new LinkedHashMap<>();
    offered.forEach(row -> arrivals.put(row.get(grain), row));
    List<Row> after = new ArrayList<>();
    for (Row version : before) {
      boolean current = version.get(VALID_TO) == null;
      Row next = current ? arrivals.remove(version.get(grain)) : null;
      if (next != null && differs(version, next)) {
        LocalDateTime change = updatedAt == null ? now : time(next, updatedAt);
        Unfit.unless(change.isAfter(time(version, VALID_FROM)));
        after.add(version.with(VALID_TO.path(), change));
        after.add(next.with(VALID_FROM.path(), change));
      } else if (current && next == null && closeDeleted && !held.contains(version.get(grain))) {
        Unfit.unless(now.isAfter(time(version, VALID_FROM)));
        after.add(version.with(VALID_TO.path(), now));
      } else {
        after.add(version);
      }
    }
    arrivals
        .values()
        .forEach(row -> after.add(row.with(VALID_FROM.path(), opening(row, before, load))));
    return after;
  }

  private boolean differs(Row version, Row next) {
    return updatedAt == null
        ? !version.get(tracked).equals(next.get(tracked))
        : time(next, updatedAt).isAfter(time(version, updatedAt));
  }

  /** When the version of a key begins that is new, or back after its deletion. */
  private LocalDateTime opening(Row row, List<Row> before, int load) {
    if (updatedAt == null) {
      return load == 0 ? EPOCH : Table.timeOf(load);
    }
    LocalDateTime updated = time(row, updatedAt);
    return before.stream()
        .filter(version -> version.get(grain).equals(row.get(grain)))
        .map(version -> time(version, VALID_TO))
        .max(Comparator.naturalOrder())
        .map(deleted -> deleted.isAfter(updated) ? deleted : updated)
        .orElse(EPOCH);
  }

  private static LocalDateTime time(Row row, Column column) {
    return timestamp(requireNonNull(row.get(column)));
  }
}
