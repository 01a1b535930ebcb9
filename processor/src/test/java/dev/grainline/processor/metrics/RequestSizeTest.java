package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.metrics.Requests.PLANNER;
import static dev.grainline.processor.metrics.Requests.REVENUE;
import static dev.grainline.runtime.MetricRequestException.Reason.MALFORMED;
import static dev.grainline.runtime.MetricRequestException.Reason.TOO_LARGE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricRequest;
import dev.grainline.runtime.MetricRequestException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The limits on the size of a request. */
class RequestSizeTest {
  @Test
  void eachLimitHoldsAtItsNumberAndNotBefore() {
    String[] dimensions = PLANNER.dimensions("transfers").toArray(String[]::new);
    Filter paid = Filter.is("status", "paid");
    assertLimit(
        100,
        size ->
            MetricRequest.of(
                IntStream.range(0, size).mapToObj(at -> "count" + at).toArray(String[]::new)));
    assertLimit(20, size -> MetricRequest.of("transfers").by(Arrays.copyOf(dimensions, size)));
    assertLimit(
        200,
        size ->
            REVENUE.where(Filter.anyOf(Collections.nCopies(size, paid).toArray(Filter[]::new))));
    assertLimit(
        8,
        size ->
            REVENUE.where(
                Stream.iterate(paid, inner -> Filter.anyOf(inner, paid))
                    .skip(size - 1)
                    .findFirst()
                    .orElseThrow()));
    assertLimit(
        1_000, size -> REVENUE.where(Filter.in("status", Collections.nCopies(size, "paid"))));
    assertLimit(10_000, size -> REVENUE.where(Filter.is("status", "x".repeat(size))));
    assertLimit(
        1_000_000,
        size ->
            MetricRequest.fromJson(("%-" + size + "s").formatted("{\"metrics\": [\"revenue\"]}")));
    assertLimit(
        10_000,
        size ->
            REVENUE
                .by("time.day")
                .where(Filter.between("time.day", LocalDate.EPOCH, LocalDate.ofEpochDay(size - 1)))
                .fillPeriods());
    assertLimit(
        10_000,
        size ->
            REVENUE
                .by("time.month")
                .where(
                    Filter.between(
                        "time.day", "1000-01-31", LocalDate.of(1000, 1, 1).plusMonths(size - 1)))
                .fillPeriods());
  }

  @Test
  void jsonOfAnyDepthOrLengthEndsInARefusal() {
    String deep = "{\"anyOf\":[".repeat(50_000) + "]}".repeat(50_000);
    String many = String.join(",", Collections.nCopies(30_000, "{\"name\":\"revenue\"}"));
    for (String part :
        List.of("\"where\":[" + deep + "]", "\"limit\":" + deep, "\"orderBy\":[" + many + "]")) {
      assertThat(
              assertThrows(
                      MetricRequestException.class,
                      () ->
                          PLANNER.plan(
                              MetricRequest.fromJson("{\"metrics\":[\"revenue\"]," + part + "}")))
                  .reason())
          .isAnyOf(TOO_LARGE, MALFORMED);
    }
  }

  private static void assertLimit(int most, IntFunction<MetricRequest> ofSize) {
    assertThat(PLANNER.plan(ofSize.apply(most)).sql()).contains("SELECT");
    MetricRequestException refusal =
        assertThrows(MetricRequestException.class, () -> PLANNER.plan(ofSize.apply(most + 1)));
    assertThat(refusal.reason()).isEqualTo(TOO_LARGE);
    assertThat(refusal).hasMessageThat().contains(String.format(Locale.ROOT, "%,d", most));
  }
}
