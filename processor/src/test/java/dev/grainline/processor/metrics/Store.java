package dev.grainline.processor.metrics;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.util.Collections;
import java.util.List;

/** The records and rows of the tests whose answers are written out. */
final class Store {
  static final String PACKAGE =
      """
      @Project(start = "2024-01-01")
      @TimeAxis(zone = "America/New_York", firstDayOfWeek = DayOfWeek.SUNDAY, firstMonthOfYear = Month.FEBRUARY)
      """;

  static final String RECORDS =
      """
      @Source("store.customers") record RawCustomer(String id, String segment) {}
      @Entity(from = RawCustomer.class) @Scd2 record Customer(@Grain String id, String segment) {}
      @Source("store.orders")
      record Order(
          @Grain String id, @References(value = Customer.class, asOf = "orderedAt") String customerId,
          Instant orderedAt, String status, @Decimal(precision = 8, scale = 2) BigDecimal amount) {}
      @Source("store.lines")
      record Line(@Grain @References(Order.class) String orderId, @Grain String sku, Integer quantity) {}
      @Source("store.refunds")
      record Refund(
          @Grain String id, @References(value = Customer.class, asOf = "refundedAt") String customerId,
          Instant refundedAt, @Decimal(precision = 8, scale = 2) BigDecimal amount) {}
      @Source("store.levels")
      record Level(@Grain String sku, @Grain LocalDate day, String depot, @Balance("day") Long pieces) {}
      enum Colour { RED, GREEN }
      @Source("store.specimens")
      record Specimen(
          String label, Boolean flag, Short tiny, Integer small, Long large, Float rough, Double fine,
          @Decimal(precision = 38, scale = 10) BigDecimal exact, LocalDate day, Instant moment,
          OffsetDateTime zoned, LocalDateTime wall, UUID token, Colour colour) {}

      @Metrics(of = Order.class, time = "orderedAt")
      record OrderMetrics(
          @Sum("amount") BigDecimal revenue,
          @Count long orders,
          @CountDistinct("customerId") long buyers,
          @Avg("amount") @Decimal(precision = 12, scale = 2) BigDecimal meanOrder,
          @Formula("revenue / orders") @Decimal(precision = 12, scale = 2) BigDecimal averageOrder,
          @Formula("revenue / units") @Decimal(precision = 12, scale = 2) BigDecimal perUnit,
          @Previous(value = "revenue", by = TimeGrain.MONTH) BigDecimal revenueBefore,
          @Previous(value = "revenue", by = TimeGrain.YEAR) BigDecimal revenueYearAgo,
          @Running(value = "revenue", within = TimeGrain.YEAR) BigDecimal revenueToDate,
          @Running(value = "revenue", last = 2, by = TimeGrain.WEEK) BigDecimal fortnight,
          @Previous(value = "revenueBefore", by = TimeGrain.MONTH) BigDecimal twiceBefore,
          @Running("buyers") Long buyersSoFar,
          @Share(value = "revenue", within = "time") @Decimal(precision = 8, scale = 4) BigDecimal share) {}
      @Metrics(of = Line.class, time = "order.orderedAt")
      record LineMetrics(@Sum("quantity") long units, @Count long lines) {}
      @Metrics(of = Refund.class, time = "refundedAt")
      record RefundMetrics(@Sum("amount") BigDecimal refunded) {}
      @Metrics(of = Level.class, time = "day") record LevelMetrics(@Sum("pieces") Long stock) {}
      @Metrics(of = Specimen.class) record SpecimenMetrics(@Count long specimens) {}

      @Mart(from = {OrderMetrics.class, LineMetrics.class})
      record Monthly(
          @Grain @From("time.month") LocalDate month, @Grain @From("customer.segment") String segment,
          BigDecimal revenue, long orders, long buyers, long units, BigDecimal perUnit,
          BigDecimal revenueBefore, BigDecimal revenueToDate, BigDecimal share) {}
      @Mart(from = {OrderMetrics.class, LevelMetrics.class}) @Scheduled(cron = "@yearly")
      record Quarterly(
          @Grain @From("time.quarter") LocalDate quarter,
          Long stock, BigDecimal meanOrder, Long buyersSoFar, BigDecimal revenueYearAgo) {}
      @Mart(from = OrderMetrics.class, where = "time.day >= '2024-01-01' AND status NOT IN ('void', 'it''s')")
      @Scheduled(cron = "@yearly")
      record Weekly(@Grain @From("time.week") LocalDate week, BigDecimal revenue, BigDecimal fortnight) {}
      """;

  /** It would end a literal or a comment, or be taken for a parameter, an escape or a macro. */
  static final String AWKWARD = "x'); -- ? :a $1 {d} @{b} \\ %_! /*\n\"\u00e9\uD83D\uDE00";

  private Store() {}

  /**
   * The first customer is in retail until 1 March 2024, 00:00 UTC. That run leaves the yearly marts
   * alone.
   */
  static void build(LiveProject project, Engine engine) {
    project.load("store.customers", "id | segment\nc1 | retail\nc2 | pro\nc3 | NULL");
    // In New York o2 is on 31 January, o5 on 29 February, and March has no order.
    project.load(
        "store.orders",
        """
        id | customer_id | ordered_at TIMESTAMP(6)    | status | amount DECIMAL(8, 2)
        o0 | c2          | 2023-01-31 17:00:00        | paid   | 8
        o1 | c1          | 2024-01-15 17:00:00        | paid   | 10
        o2 | c1          | 2024-02-01 04:59:59.999999 | paid   | 20
        o3 | c2          | 2024-02-01 05:00:00        | open   | 30
        o4 | c1          | 2024-02-29 23:59:59.999999 | paid   | 40
        o5 | c1          | 2024-03-01 00:00:00        | paid   | 50
        o6 | c3          | 2024-04-01 04:00:00        | open   | 5
        o7 | NULL        | NULL                       | open   | 1
        o8 | c2          | 2024-04-07 16:00:00        | gift   | 0.25
        """);
    project.load(
        "store.lines",
        """
        order_id | sku | quantity INTEGER
        o1       | A   | 1
        o1       | B   | 2
        o2       | A   | 3
        o4       | B   | 4
        o5       | A   | 5
        o5       | B   | 6
        o6       | A   | 7
        o7       | B   | 8
        """);
    project.load(
        "store.refunds",
        """
        id | customer_id | refunded_at TIMESTAMP(6) | amount DECIMAL(8, 2)
        r1 | c1          | 2024-02-10 12:00:00      | 3
        r2 | c1          | 2024-03-10 12:00:00      | 4
        r3 | c3          | 2024-04-02 12:00:00      | 2
        """);
    project.load(
        "store.levels",
        """
        sku | day DATE   | depot | pieces BIGINT
        A   | 2024-01-30 | north | 100
        A   | 2024-01-31 | south | 90
        B   | 2024-01-30 | north | 40
        A   | 2024-02-10 | south | 70
        """);
    specimens(project, engine);
    project.plan("2024-02-01").succeeded();
    project.query("UPDATE store.customers SET segment = 'pro' WHERE id = 'c1'");
    project.run("2024-03-01").succeeded();
  }

  /** The second row has a time that the JVM's zone skips. */
  private static void specimens(LiveProject project, Engine engine) {
    project.load(
        "store.specimens",
        List.of(
            "label",
            "flag BOOLEAN",
            "tiny " + engine.pick("SMALLINT", "SMALLINT", "INTEGER"),
            "small INTEGER",
            "large BIGINT",
            "rough REAL",
            "fine DOUBLE PRECISION",
            "exact DECIMAL(38, 10)",
            "day DATE",
            "moment TIMESTAMP(6)",
            "zoned " + engine.pick("TIMESTAMPTZ", "TIMESTAMPTZ", "TIMESTAMP(6) WITH TIME ZONE"),
            "wall TIMESTAMP(6)",
            "token UUID",
            "colour"),
        List.of(
            List.of(
                "",
                "false",
                "-32768",
                "-2147483648",
                "-9223372036854775808",
                "-0.1",
                "-1e-300",
                "-0.0000000001",
                "1500-03-01",
                "1969-12-31 23:59:59.999999",
                "1969-12-31 23:59:59.999999+00:00",
                "1900-01-01 00:00:00",
                "00000000-0000-0000-0000-000000000001",
                "GREEN"),
            List.of(
                AWKWARD,
                "true",
                "32767",
                "2147483647",
                "9223372036854775807",
                "0.1",
                "0.1",
                "9999999999999999999999999999.9999999999",
                "2024-03-10",
                "2024-03-10 02:30:00",
                "2024-03-10 08:00:00+05:30",
                "2024-03-10 02:30:00",
                "ffffffff-0000-0000-0000-000000000002",
                "RED"),
            Collections.nCopies(14, null)));
  }
}
