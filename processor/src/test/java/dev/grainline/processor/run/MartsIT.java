package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Revenue goes to the segment that a customer had at the time of each order. */
class MartsIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.customers") record RawCustomer(int id, String segment) {}
      @Source("raw.orders")
      record RawOrder(
          int id, Integer customerId, Instant orderedAt,
          @Decimal(precision = 12, scale = 2) BigDecimal amount) {}

      @Entity(from = RawCustomer.class) @Scd2
      record Customer(@Grain @From("id") int customerId, String segment) {}

      @Entity(from = RawOrder.class)
      @References(value = Customer.class, as = "today", by = "customerId", current = true)
      record Sale(
          @Grain int id, @References(value = Customer.class, asOf = "orderedAt") Integer customerId,
          Instant orderedAt, BigDecimal amount) {}

      @Mart(from = Sale.class)
      record Sales(
          @Grain int id, BigDecimal amount, Customer customer,
          @From("today.segment") String segmentToday, @From("orderedAt") DateRole ordered) {}

      @Mart(from = Sales.class)
      record Revenue(
          @Grain @From("ordered.month") LocalDate month,
          @Grain @From("customer.segment") String segment,
          @Sum("amount") @Decimal(precision = 18, scale = 2) BigDecimal revenue, @Count long orders,
          @Aggregate("max(ordered_day)") LocalDate lastDay) {}

      @Mart(from = Sale.class) @View
      record Total(
          @Sum("amount") @Decimal(precision = 18, scale = 2) BigDecimal revenue, @Count long orders,
          @Aggregate("count(DISTINCT customer.segment)") long segments) {}

      @DateDimension(firstYear = 1990, lastYear = 2030) record Calendar() {}
      """;
  private static final String CUSTOMERS = "id INT | segment\n";
  private static final String ORDERS =
      """
      id INT | customer_id INT | ordered_at TIMESTAMP(6) | amount DECIMAL(12,2)
      1      | 1               | 2023-12-31 23:59:59.999999 | 1.01
      2      | NULL            | 2024-01-01 00:00:00        | 2.00
      """;

  @Override
  protected void play() {
    spareTrino();
    project.compile(RECORDS);
    project.load("raw.customers", CUSTOMERS + "1 | retail");
    project.load("raw.orders", ORDERS);
    project.plan("2024-01-02").succeeded();
    project.load("raw.customers", CUSTOMERS + "1 | trade\n2 | trade");
    project.run("2024-01-03").succeeded();
    project.load("raw.customers", CUSTOMERS + "1 | partner\n2 | trade");
    project.load(
        "raw.orders",
        ORDERS
            + """
            3 | 1 | 2024-01-02 23:59:59.999999 | 4.00
            4 | 1 | 2024-01-03 00:00:00        | 8.00
            5 | 2 | 2024-01-02 12:00:00        | 16.00
            6 | 1 | 2024-01-04 00:00:00        | NULL
            """);
    project.run("2024-01-04").succeeded();
  }

  @Test
  void anAsOfJoinIsHalfOpenAndTheFirstVersionReachesBack() {
    project.assertRows(
        "SELECT id, customer_id, customer_segment, segment_today FROM gold.mart_sales",
        """
        1 | 1    | retail  | partner
        2 | NULL | NULL    | NULL
        3 | 1    | retail  | partner
        4 | 1    | trade   | partner
        5 | 2    | trade   | trade
        6 | 1    | partner | partner
        """);
  }

  @Test
  void dateRolesAreUtcDaysWithWeeksFromMonday() {
    project.assertRows(
        "SELECT ordered_day, ordered_week, ordered_month, ordered_quarter, ordered_year FROM"
            + " gold.mart_sales WHERE id <= 3",
        """
        2023-12-31 | 2023-12-25 | 2023-12-01 | 2023-10-01 | 2023-01-01
        2024-01-01 | 2024-01-01 | 2024-01-01 | 2024-01-01 | 2024-01-01
        2024-01-02 | 2024-01-01 | 2024-01-01 | 2024-01-01 | 2024-01-01
        """);
  }

  @Test
  void aggregatesGroupByTheGrainAndNullIsAGroup() {
    project.assertRows(
        "SELECT * FROM gold.mart_revenue",
        """
        2023-12-01 | retail  | 1.01  | 1 | 2023-12-31
        2024-01-01 | NULL    | 2.00  | 1 | 2024-01-01
        2024-01-01 | retail  | 4.00  | 1 | 2024-01-02
        2024-01-01 | trade   | 24.00 | 2 | 2024-01-03
        2024-01-01 | partner | NULL  | 1 | 2024-01-04
        """);
    project.assertRows("SELECT * FROM gold.mart_total", "31.01 | 6 | 3");
  }

  @Test
  void theCalendarHasEveryDayOnce() {
    List<List<String>> expected =
        LocalDate.of(1990, 1, 1)
            .datesUntil(LocalDate.of(2031, 1, 1))
            .map(
                day ->
                    Stream.of(
                            day,
                            day.with(DayOfWeek.MONDAY),
                            day.withDayOfMonth(1),
                            day.withDayOfMonth(1).with(day.getMonth().firstMonthOfQuarter()),
                            day.withDayOfYear(1))
                        .map(LocalDate::toString)
                        .toList())
            .toList();
    assertThat(project.query("SELECT * FROM gold.calendar ORDER BY 1")).isEqualTo(expected);
  }
}
