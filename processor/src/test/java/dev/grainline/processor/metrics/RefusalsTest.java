package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.metrics.Requests.PLANNER;
import static dev.grainline.processor.metrics.Requests.REVENUE;
import static dev.grainline.processor.metrics.Requests.refused;
import static dev.grainline.runtime.MetricRequestException.Reason.AMBIGUOUS;
import static dev.grainline.runtime.MetricRequestException.Reason.BAD_VALUE;
import static dev.grainline.runtime.MetricRequestException.Reason.MALFORMED;
import static dev.grainline.runtime.MetricRequestException.Reason.MIXED_UNITS;
import static dev.grainline.runtime.MetricRequestException.Reason.POLICY;
import static dev.grainline.runtime.MetricRequestException.Reason.UNKNOWN_NAME;
import static dev.grainline.runtime.MetricRequestException.Reason.UNREACHABLE;
import static dev.grainline.runtime.MetricRequestException.Reason.WRONG_PERIOD;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricRequest;
import dev.grainline.runtime.MetricRequestException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a planner refuses, and what it offers instead. */
class RefusalsTest {
  @Test
  void anUnknownNameGetsASuggestion() {
    MetricRequestException metric = refused(MetricRequest.of("revenu"), UNKNOWN_NAME, "revenu");
    assertThat(metric).hasMessageThat().containsMatch("mean.*revenue");
    assertThat(metric.alternatives()).isEqualTo(PLANNER.metrics());
    MetricRequestException dimension =
        refused(REVENUE.by("customer.segmnt"), UNKNOWN_NAME, "customer.segmnt");
    assertThat(dimension).hasMessageThat().containsMatch("mean.*customer.segment");
    assertThat(dimension.alternatives()).isEqualTo(PLANNER.dimensions("revenue"));
    assertThat(refused(REVENUE.orderBy("orders"), UNKNOWN_NAME, "orders").alternatives())
        .containsExactly("revenue");
    refused(REVENUE.where(Filter.is("1 = 1 OR status", "x")), UNKNOWN_NAME, "1 = 1 OR status");
  }

  @Test
  void aDimensionOutOfAFactsReachIsRefusedWithThoseThatWork() {
    MetricRequest both = MetricRequest.of("revenue", "units");
    List<String> offered = refused(both.by("sku"), UNREACHABLE, "sku").alternatives();
    assertThat(offered).containsAtLeast("time.month", "status", "customer.segment");
    assertThat(offered).isEqualTo(PLANNER.dimensions("revenue", "units"));
    offered.forEach(
        name -> assertThat(PLANNER.plan(both.by(name)).columns().get(0).name()).isEqualTo(name));
    refused(both.where(Filter.is("sku", "A")), UNREACHABLE, "sku");
    refused(MetricRequest.of("specimens").by("time.day"), UNREACHABLE, "time.day");
    refused(MetricRequest.of("revenue", "transfers").by("time.day"), UNREACHABLE, "time.day");
  }

  @Test
  void severalPathsAreListedAndOneCanBeChosen() {
    MetricRequest request = MetricRequest.of("revenue", "transfers").by("status");
    assertThat(refused(request, AMBIGUOUS, "status").alternatives())
        .containsExactly("debit.status", "credit.status");
    assertThat(
            PLANNER.plan(request.path("status", "TransferMetrics", "credit.status")).explanation())
        .contains("TransferMetrics reaches status as credit.status.");
  }

  @Test
  void aGrandTotalExplainsOnlyWhatItReads() {
    assertThat(PLANNER.plan(MetricRequest.of("lastInEuros")).explanation())
        .containsExactly("Reads store.transfers for lastInEuros.");
  }

  @Test
  void periodsThatDoNotFitAreRefusedWithThoseThatDo() {
    MetricRequest yearAgo = MetricRequest.of("revenueYearAgo");
    assertThat(refused(yearAgo.by("time.week"), WRONG_PERIOD, "revenueYearAgo").alternatives())
        .containsExactly("time.day", "time.month", "time.quarter", "time.year");
    assertThat(
            refused(MetricRequest.of("fortnight").by("time.month"), WRONG_PERIOD, "fortnight")
                .alternatives())
        .containsExactly("time.day", "time.week");
    refused(yearAgo, WRONG_PERIOD, "revenueYearAgo");
    assertThat(
            refused(
                    yearAgo.by("time.day").where(Filter.atLeast("orderedAt", Instant.EPOCH)),
                    WRONG_PERIOD,
                    "orderedAt")
                .alternatives())
        .contains("time.day");
    assertThat(refused(REVENUE.fillPeriods(), WRONG_PERIOD, "").alternatives())
        .contains("time.month");
    refused(MetricRequest.of("lastInEuros").fillPeriods(), WRONG_PERIOD, "");
  }

  @Test
  void amountsNeedOneCurrencyInEachGroup() {
    MetricRequest moved = MetricRequest.of("moved");
    assertThat(refused(moved, MIXED_UNITS, "moved").alternatives()).contains("currency");
    refused(moved.where(Filter.in("currency", List.of("EUR", "USD"))), MIXED_UNITS, "moved");
    assertThat(PLANNER.plan(moved.by("currency")).columns()).hasSize(2);
    assertThat(PLANNER.plan(moved.where(Filter.is("currency", "EUR"))).parameters())
        .containsExactly("EUR");
  }

  @Test
  void aPolicyThatMissesATableRefusesTheRequest() {
    refused(
        MetricRequest.of("revenue", "stock").policy(Filter.is("customer.segment", "pro")),
        POLICY,
        "customer.segment");
    refused(
        MetricRequest.of("stock").policy(Filter.is("customer.segment", "pro")),
        POLICY,
        "customer.segment");
    refused(MetricRequest.of("returns").policy(Filter.is("currency", "EUR")), POLICY, "returns");
    refused(REVENUE.policy(Filter.atLeast("revenue", 1)), MALFORMED, "revenue");
  }

  @ParameterizedTest
  @CsvSource({
    "flag, yes",
    "small, 1x",
    "large, 1e39",
    "large, 1e999999999",
    "fine, NaN",
    "rough, 1e39",
    "day, 2024-02-30",
    "day, +10000-01-01",
    "moment, 2024-01-01T00:00:00",
    "moment, 2024-01-01T00:00:00.0000001Z",
    "wall, 2024-01-01T00:00:00Z",
    "token, 1-1-1-1-1"
  })
  void textThatIsNoValueOfTheTypeIsRefused(String name, String text) {
    refused(MetricRequest.of("specimens").where(Filter.is(name, text)), BAD_VALUE, name);
  }

  @Test
  void otherValuesThatDoNotFitAreRefused() {
    assertThat(
            refused(
                MetricRequest.of("painted").where(Filter.is("colour", "GREN")),
                BAD_VALUE,
                "colour"))
        .hasMessageThat()
        .contains("GREEN");
    refused(REVENUE.where(Filter.is("status", 1)), BAD_VALUE, "status");
    refused(REVENUE.where(Filter.is("status", "a\0b")), BAD_VALUE, "status");
    refused(REVENUE.where(Filter.is("status", "\uD83D")), BAD_VALUE, "status");
    refused(REVENUE.where(Filter.like("amount", "1%")), BAD_VALUE, "amount");
    refused(REVENUE.having(Filter.is("revenue", true)), BAD_VALUE, "revenue");
    assertThat(refused(REVENUE.where(Filter.is("time.year", "2024-01-01")), BAD_VALUE, "time.year"))
        .hasMessageThat()
        .contains("2023-02-01");
    assertThat(assertThrows(MetricRequestException.class, () -> Filter.is("status", null)).reason())
        .isEqualTo(BAD_VALUE);
  }

  @Test
  void partsThatDoNotGoTogetherAreRefused() {
    refused(MetricRequest.of(), MALFORMED, "");
    refused(REVENUE.limit(-1), MALFORMED, "");
    refused(REVENUE.by("status", "status"), MALFORMED, "status");
    assertThat(
            refused(REVENUE.having(Filter.atLeast("orders", 1)), MALFORMED, "orders")
                .alternatives())
        .containsExactly("revenue");
    refused(
        REVENUE.where(Filter.anyOf(Filter.atLeast("revenue", 1), Filter.is("status", "paid"))),
        MALFORMED,
        "status");
    assertThat(refused(MetricRequest.of("ofCurrency"), MALFORMED, "ofCurrency").alternatives())
        .containsExactly("currency");
  }
}
