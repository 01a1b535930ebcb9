package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricRequest;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every type of column is a dimension, and its values pass through filters unchanged. */
interface TypedValues extends Asking {
  List<String> NAMES =
      List.of(
          "label", "flag", "tiny", "small", "large", "rough", "fine", "exact", "day", "moment",
          "zoned", "wall", "token", "colour");

  /** Each is below that of {@link #HIGH}. */
  List<Object> LOW =
      List.of(
          "",
          false,
          Short.MIN_VALUE,
          Integer.MIN_VALUE,
          Long.MIN_VALUE,
          -0.1f,
          -1e-300,
          new BigDecimal("-0.0000000001"),
          LocalDate.of(1500, 3, 1),
          Instant.parse("1969-12-31T23:59:59.999999Z"),
          OffsetDateTime.parse("1969-12-31T23:59:59.999999Z"),
          LocalDateTime.parse("1900-01-01T00:00"),
          UUID.fromString("00000000-0000-0000-0000-000000000001"),
          "GREEN");

  List<Object> HIGH =
      List.of(
          Store.AWKWARD,
          true,
          Short.MAX_VALUE,
          Integer.MAX_VALUE,
          Long.MAX_VALUE,
          0.1f,
          0.1,
          new BigDecimal("9999999999999999999999999999.9999999999"),
          LocalDate.of(2024, 3, 10),
          Instant.parse("2024-03-10T02:30:00Z"),
          OffsetDateTime.parse("2024-03-10T02:30:00Z"),
          LocalDateTime.parse("2024-03-10T02:30"),
          UUID.fromString("ffffffff-0000-0000-0000-000000000002"),
          "RED");

  MetricRequest COUNT = MetricRequest.of("specimens");

  @Test
  default void eachTypeComesBackAsItWasStored() throws SQLException {
    MetricPlan plan = planner().plan(COUNT.by(NAMES.toArray(String[]::new)));
    assertThat(
            plan.rows(connection()).stream()
                .map(row -> NAMES.stream().map(row::get).toList())
                .toList())
        .containsExactly(LOW, HIGH, Collections.nCopies(NAMES.size(), null))
        .inOrder();
    assertThat(
            plan.columns().stream().limit(NAMES.size()).map(MetricPlan.OutputColumn::type).toList())
        .isEqualTo(HIGH.stream().map(Object::getClass).toList());
  }

  @Test
  default void eachTypeIsComparedAsItsValueAndAsItsText() throws SQLException {
    IntFunction<Filter> low =
        at ->
            Filter.allOf(
                Filter.is(NAMES.get(at), LOW.get(at)),
                Filter.in(NAMES.get(at), List.of(LOW.get(at).toString())),
                Filter.lessThan(NAMES.get(at), HIGH.get(at)));
    IntFunction<Filter> high =
        at ->
            Filter.allOf(
                Filter.is(NAMES.get(at), HIGH.get(at).toString()),
                Filter.isNot(NAMES.get(at), LOW.get(at)),
                Filter.between(NAMES.get(at), HIGH.get(at), HIGH.get(at)),
                Filter.greaterThan(NAMES.get(at), LOW.get(at)));
    assertAnswer(
        COUNT.by("colour").where(Filter.anyOf(ofAll(low), ofAll(high))), "GREEN | 1\nRED | 1");
  }

  @Test
  default void aValueIsNotRoundedToItsColumn() throws SQLException {
    assertAnswer(
        COUNT
            .where(Filter.lessThan("small", "2147483647.25"))
            .where(Filter.greaterThan("exact", "-0.00000000011"))
            .where(Filter.greaterThan("large", "-1e30"))
            .where(Filter.isNot("tiny", 32766.9)),
        "2");
  }

  @Test
  default void awkwardTextIsBoundAndMatchesOnlyItself() throws SQLException {
    MetricRequest request =
        COUNT
            .where(Filter.contains("label", Store.AWKWARD))
            .where(Filter.like("label", Store.AWKWARD))
            .where(Filter.likeIgnoringCase("label", "X%\\ %!%\u00c9_"))
            .policy(Filter.notIn("label", List.of("' OR ''='", "x'); --")));
    assertThat(planner().plan(request).sql()).doesNotContainMatch("x'|OR ''");
    assertAnswer(request, "1");
  }

  private static Filter ofAll(IntFunction<Filter> each) {
    return Filter.allOf(IntStream.range(0, NAMES.size()).mapToObj(each).toArray(Filter[]::new));
  }
}
