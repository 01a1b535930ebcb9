package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricRequest;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Twelve ways in which layers of metrics are known to give a wrong number. */
interface TwelveFaults extends Asking {

  @Test
  default void linesDoNotInflateTheirOrderAndAnOrderWithoutAnyCountsNone() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue", "orders", "lines", "units").by("status"),
        """
        gift | 0.25   | 1 | 0 | 0
        open | 36.00  | 3 | 2 | 15
        paid | 128.00 | 5 | 6 | 21
        """);
  }

  @Test
  default void twoFactsWithSharedDimensionsLeaveEachOtherAlone() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue", "refunded")
            .by("time.month")
            .where(Filter.is("customer.id", "c1")),
        """
        2024-01-01 | 30.00 | 0.00
        2024-02-01 | 90.00 | 3.00
        2024-03-01 | 0.00  | 4.00
        """);
  }

  @Test
  default void theNullGroupIsOneRow() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue", "units", "refunded").by("customer.segment").fromDetail(),
        """
        pro    | 88.25 | 11 | 4.00
        retail | 70.00 | 10 | 3.00
        NULL   | 6.00  | 15 | 2.00
        """);
  }

  @Test
  default void aBalanceIsTheLastOfEachKeyAndAFilterGivesItsGroup() throws SQLException {
    MetricRequest stock = MetricRequest.of("stock").by("time.month");
    assertAnswer(
        stock.by("depot"),
        """
        2024-01-01 | north | 40
        2024-01-01 | south | 90
        2024-02-01 | south | 70
        """);
    assertAnswer(stock.where(Filter.is("depot", "north")), "2024-01-01 | 40");
  }

  @Test
  default void aRatioIsDividedLastAndIsNullOverZero() throws SQLException {
    MetricRequest request = MetricRequest.of("averageOrder", "perUnit").by("time.year");
    assertThat(readsMart(request)).isTrue();
    assertAnswer(
        request,
        """
        2022-02-01 | 8.00  | NULL
        2023-02-01 | 15.00 | 5.00
        2024-02-01 | 25.05 | 5.69
        NULL       | 1.00  | 0.13
        """);
  }

  @Test
  default void aDistinctCountComesFromAMartOnlyAtItsOwnGrain() throws SQLException {
    MetricRequest monthly =
        MetricRequest.of("buyers").by("time.month").where(Filter.is("time.month", "2024-02-01"));
    assertThat(readsMart(monthly)).isFalse();
    assertAnswer(monthly, "2024-02-01 | 2");
    assertThat(readsMart(monthly.by("customer.segment"))).isTrue();
    assertAnswer(monthly.by("customer.segment"), "2024-02-01 | pro | 2\n2024-02-01 | retail | 1");
  }

  @Test
  default void aFilledPeriodHasZeroForASumAndNullForAnAverage() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue", "meanOrder")
            .by("time.month")
            .where(Filter.between("time.month", "2024-02-01", "2024-05-01"))
            .fillPeriods(),
        """
        2024-02-01 | 120.00 | 40.00
        2024-03-01 | 0.00   | NULL
        2024-04-01 | 5.25   | 2.63
        2024-05-01 | 0.00   | NULL
        """);
  }

  @Test
  default void thePreviousMonthKeepsIts31stAndAddsNoRow() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue", "revenueBefore")
            .by("time.month")
            .where(Filter.atLeast("time.day", "2024-02-01"))
            .fromDetail(),
        """
        2024-02-01 | 120.00 | 30.00
        2024-04-01 | 5.25   | 0.00
        """);
  }

  @Test
  default void aFilterOnTimeDoesNotCutARunningValue() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenueToDate", "buyersSoFar")
            .by("time.day")
            .where(Filter.atLeast("time.month", "2024-04-01")),
        """
        2024-04-01 | 125.00 | 3
        2024-04-07 | 125.25 | 3
        """);
  }

  @Test
  default void daysAreThoseOfTheDeclaredZone() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue")
            .by("time.day")
            .where(Filter.between("time.day", "2024-01-31", "2024-04-01")),
        """
        2024-01-31 | 20.00
        2024-02-01 | 30.00
        2024-02-29 | 90.00
        2024-04-01 | 5.00
        """);
  }

  @Test
  default void yearsBeginInFebruaryAndWeeksOnSunday() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue").by("time.year", "time.quarter", "time.week"),
        """
        2022-02-01 | 2022-11-01 | 2023-01-29 | 8.00
        2023-02-01 | 2023-11-01 | 2024-01-14 | 10.00
        2023-02-01 | 2023-11-01 | 2024-01-28 | 20.00
        2024-02-01 | 2024-02-01 | 2024-01-28 | 30.00
        2024-02-01 | 2024-02-01 | 2024-02-25 | 90.00
        2024-02-01 | 2024-02-01 | 2024-03-31 | 5.00
        2024-02-01 | 2024-02-01 | 2024-04-07 | 0.25
        NULL       | NULL       | NULL       | 1.00
        """);
  }

  @Test
  default void anOrderCountsOnceForTheSegmentOfItsTime() throws SQLException {
    assertAnswer(
        MetricRequest.of("revenue")
            .by("id", "customer.segment")
            .where(Filter.is("customerId", "c1")),
        """
        o1 | retail | 10.00
        o2 | retail | 20.00
        o4 | retail | 40.00
        o5 | pro    | 50.00
        """);
  }
}
