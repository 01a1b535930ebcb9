package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Period;
import java.util.Collection;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that each row has.
 *
 * @param id equal for values that are always equal
 * @param home the ids that are the same wherever one original value occurs; none for a constant
 * @param livesAt the rows that have one such value each, in words
 * @param notAdditive what it is, if that has no sum
 * @param lineage the {@code schema.table.column}s that it is computed from
 */
public record Datum(
    int id,
    Family family,
    Set<Integer> home,
    String livesAt,
    @Nullable String notAdditive,
    @Nullable Period period,
    Set<String> lineage) {

  public Datum withFamily(Family other) {
    return new Datum(id, other, home, livesAt, notAdditive, period, lineage);
  }

  public Datum withHome(Set<Integer> ids, String words) {
    return new Datum(id, family, ids, words, notAdditive, period, lineage);
  }

  public Datum asNotAdditive(@Nullable String what) {
    return new Datum(id, family, home, livesAt, what, period, lineage);
  }

  public Datum withPeriod(@Nullable Period span) {
    return new Datum(id, family, home, livesAt, notAdditive, span, lineage);
  }

  public Datum withLineage(Set<String> columns) {
    return new Datum(id, family, home, livesAt, notAdditive, period, columns);
  }

  public boolean isConstant() {
    return home.isEmpty();
  }

  public static Set<Integer> ids(Collection<Datum> data) {
    return data.stream().map(Datum::id).collect(toSet());
  }

  public static Set<String> lineageOf(Collection<Datum> data) {
    return data.stream().flatMap(datum -> datum.lineage().stream()).collect(toSet());
  }
}
