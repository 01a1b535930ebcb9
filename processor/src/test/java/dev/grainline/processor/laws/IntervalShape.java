package dev.grainline.processor.laws;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * One way to write a model over the table {@code IN}, with plain SQL for what it means.
 *
 * @param declaration annotations and components, with {@code #} for the record's name
 * @param time the column by which it can be loaded
 * @param events whether it returns single events, or else totals by day and shop
 * @param right whether it may be loaded by time on any schedule, so that a warning would be wrong
 */
record IntervalShape(
    String declaration, String meaning, String time, boolean events, boolean right) {
  static final String EVENT_COLUMNS = "id, ts, day, shipped, shop, amount";
  private static final String EVENT =
      " record #(long id, Instant ts, LocalDate day, LocalDate shipped, int shop, Long amount) {}";
  private static final String TOTAL =
      " record #(@Grain LocalDate day, @Grain int shop, Long amount) {}";
  private static final String SUMS = "SELECT %s AS day, shop, sum(amount) AS amount FROM IN";

  /** A piece of SQL that suits any schedule, or one that may not. */
  private record Piece(String sql, boolean right) {
    /** Reads lines that start with {@code +} or {@code -}. */
    static List<Piece> all(String lines) {
      return lines.lines().map(line -> new Piece(line.substring(2), line.startsWith("+"))).toList();
    }
  }

  /** Filters of the day {@code D}. A model means the same without them. */
  private static final List<Piece> FILTERS =
      Piece.all(
          """
          + D BETWEEN @start_date AND @end_date
          + D >= @start_ds AND D <= @end_ds
          + D >= @start_date AND D < @end_date + 1
          + D > @start_date - 1 AND D <= @end_date
          + D BETWEEN @start_date - 2 AND @end_date
          + D >= @start_date
          + (D >= @start_date AND NOT D > @end_date)
          - D >= @start_date AND D < @end_date
          - D > @start_date AND D <= @end_date
          - D BETWEEN @start_date + 1 AND @end_date
          - D BETWEEN @start_date AND @end_date - 1
          - D BETWEEN @start_date - 1 AND @end_date - 1
          - D IN (@start_date, @end_date)
          - (D = @start_date OR D = @end_date)
          """);

  private static final List<Piece> EVENT_FILTERS =
      Piece.all(
          """
          + CAST(ts AS DATE) BETWEEN @start_date AND @end_date
          + ts >= @start_date AND ts < @end_date + INTERVAL 1 DAY
          - ts BETWEEN @start_dtntz AND @end_dtntz
          - ts >= @start_dtntz AND ts < @end_dtntz
          - ts >= @start_date AND ts < CAST(@end_date AS TIMESTAMP) + INTERVAL 12 HOUR
          - shipped BETWEEN @start_date AND @end_date
          """);

  private static final List<Piece> DAYS =
      Piece.all(
          """
          + day
          + day
          + CAST(date_trunc('day', day) AS DATE)
          - day + 1
          - day - 1
          - CAST(date_trunc('week', day) AS DATE)
          - CAST(date_trunc('month', day) AS DATE)
          - CAST(date_trunc('months', day) AS DATE)
          - make_date(CAST(year(day) AS INT), CAST(month(day) AS INT), 1)
          - last_day(day)
          """);

  private static final List<Piece> EVENT_DAYS =
      Piece.all(
          """
          + CAST(ts AS DATE)
          + CAST(date_trunc('hour', ts) AS DATE)
          - CAST(ts AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York' AS DATE)
          - CAST(ts AT TIME ZONE 'UTC' AT TIME ZONE 'Asia/Tokyo' AS DATE)
          - CAST(ts - INTERVAL 4 HOUR AS DATE)
          """);

  /** {@code CUT} is the input within the filter, {@code ALL} the whole, both as totals. */
  private static final List<Piece> QUERIES =
      Piece.all(
          """
          + SELECT * FROM CUT a
          + WITH a AS CUT SELECT day, shop, amount FROM a WHERE amount > 2
          + SELECT DISTINCT day, shop, amount FROM CUT a
          + SELECT day, shop, sum(amount) OVER (PARTITION BY day) AS amount FROM CUT a
          + SELECT day, shop, rank() OVER (PARTITION BY day ORDER BY amount) AS amount FROM CUT a
          + SELECT * FROM CUT a QUALIFY row_number() OVER (PARTITION BY day ORDER BY amount, shop) = 1
          + SELECT day, shop, sum(amount) AS amount FROM (SELECT * FROM CUT a UNION ALL SELECT * FROM CUT b) GROUP BY day, shop
          + SELECT day, shop, sum(amount) AS amount FROM (SELECT * FROM CUT a UNION ALL SELECT * FROM ALL b) GROUP BY day, shop
          + SELECT * FROM CUT a EXCEPT SELECT * FROM CUT b WHERE shop = 1
          + SELECT a.day, a.shop, b.amount FROM CUT a JOIN CUT b ON b.day = a.day AND b.shop = 1 - a.shop
          + SELECT a.day, a.shop, b.amount FROM CUT a LEFT JOIN ALL b ON b.day = a.day - 1 AND b.shop = a.shop
          + SELECT day, shop, (SELECT sum(b.amount) FROM ALL b WHERE b.day <= a.day) AS amount FROM CUT a
          + SELECT * FROM CUT a WHERE NOT EXISTS (SELECT 1 FROM ALL b WHERE b.day < a.day AND b.amount > a.amount)
          + SELECT * FROM (SELECT day, shop, sum(amount) OVER (PARTITION BY shop ORDER BY day) AS amount FROM ALL a) WHERE day BETWEEN @start_date AND @end_date
          - SELECT day, shop, sum(amount) OVER (PARTITION BY shop ORDER BY day) AS amount FROM CUT a
          - SELECT day, shop, lag(amount) OVER (PARTITION BY shop ORDER BY day) AS amount FROM CUT a
          - SELECT day, shop, max(amount) OVER (PARTITION BY shop) AS amount FROM CUT a
          - SELECT day, shop, row_number() OVER (ORDER BY day, shop) AS amount FROM CUT a
          - SELECT * FROM (SELECT day, shop, lead(amount) OVER (PARTITION BY shop ORDER BY day) AS amount FROM ALL a) WHERE day BETWEEN @start_date AND @end_date
          - SELECT * FROM CUT a QUALIFY row_number() OVER (PARTITION BY shop ORDER BY day) = 1
          - SELECT DISTINCT ON (shop) day, shop, amount FROM CUT a ORDER BY shop, day
          - SELECT * FROM CUT a ORDER BY day, shop LIMIT 3
          - SELECT * FROM (SELECT * FROM ALL a ORDER BY day DESC, shop LIMIT 3) WHERE day BETWEEN @start_date AND @end_date
          - SELECT min(day) AS day, shop, sum(amount) AS amount FROM CUT a GROUP BY shop
          - SELECT day, shop, (SELECT max(amount) FROM CUT b) AS amount FROM CUT a
          - SELECT day, shop, (SELECT max(amount) FROM ALL b WHERE b.shop = a.shop) AS amount FROM CUT a
          - SELECT * FROM CUT a WHERE amount >= (SELECT avg(amount) FROM CUT b)
          - SELECT * FROM CUT a WHERE day IN (SELECT max(day) FROM ALL b)
          - SELECT * FROM CUT a WHERE amount NOT IN (SELECT amount FROM CUT b WHERE shop = 0)
          - SELECT * FROM CUT a WHERE EXISTS (SELECT 1 FROM ALL b WHERE b.day > a.day)
          - SELECT a.day, a.shop, b.amount FROM CUT a LEFT JOIN CUT b ON b.day = a.day - 3 AND b.shop = a.shop
          - SELECT a.day, a.shop, b.amount FROM CUT a LEFT JOIN ALL b ON b.day = a.day + 1 AND b.shop = a.shop
          - SELECT a.day, a.shop, max(b.amount) AS amount FROM CUT a JOIN CUT b USING (shop) GROUP BY a.day, a.shop
          """);

  IntervalShape byDay() {
    return new IntervalShape(declaration, meaning, "day", events, right);
  }

  /** A model that is not loaded by time has no interval to filter by. */
  static IntervalShape draw(Random random, boolean overEvents, boolean byTime) {
    int choice = random.nextInt(byTime ? 8 : 4);
    if (choice >= 4) {
      return query(random, overEvents);
    }
    if (choice == 3) {
      Piece day = pick(random, DAYS, overEvents ? EVENT_DAYS : List.of());
      return new IntervalShape(
          "record #(@Grain @Sql(\"%s\") LocalDate day, @Grain int shop, @Sum(\"amount\") Long amount) {}"
              .formatted(day.sql()),
          SUMS.formatted(day.sql()) + " GROUP BY 1, 2",
          "day",
          false,
          day.right());
    }
    if (!overEvents) {
      return new IntervalShape(TOTAL, "SELECT day, shop, amount FROM IN", "day", false, true);
    }
    String all = "SELECT " + EVENT_COLUMNS + " FROM IN";
    String time = random.nextBoolean() ? "ts" : "day";
    if (choice < 2) {
      return new IntervalShape(EVENT.replace("long id", "@Grain long id"), all, time, true, true);
    }
    String byShop = EVENT.replace("int shop", "@Grain int shop");
    return random.nextBoolean()
        ? new IntervalShape(
            "@Dedupe(earliestBy = {\"ts\", \"id\"})" + byShop,
            all + " QUALIFY row_number() OVER (PARTITION BY shop ORDER BY ts, id) = 1",
            time,
            true,
            true)
        : new IntervalShape(
            "@Dedupe(latestBy = {\"ts\", \"id\"})"
                + byShop.replace("LocalDate day", "@Grain LocalDate day"),
            all
                + " QUALIFY row_number() OVER (PARTITION BY shop, day ORDER BY ts DESC, id DESC) ="
                + " 1",
            "day",
            true,
            true);
  }

  private static IntervalShape query(Random random, boolean overEvents) {
    Piece day = pick(random, DAYS, overEvents ? EVENT_DAYS : List.of());
    Piece filter = pick(random, FILTERS, day.sql().contains("ts") ? EVENT_FILTERS : List.of());
    Piece query = pick(random, QUERIES, List.of());
    String whole = "(" + SUMS.formatted(day.sql()) + " GROUP BY 1, 2)";
    String cut =
        whole.replace(
            " GROUP", " WHERE " + filter.sql().replaceAll("\\bD\\b", day.sql()) + " GROUP");
    String sql = query.sql().replaceAll("(?<!UNION )ALL", whole);
    return new IntervalShape(
        "@Query(\"" + sql.replace("CUT", cut) + "\")" + TOTAL,
        sql.replace("CUT", whole).replace("day BETWEEN @start_date AND @end_date", "TRUE"),
        "day",
        false,
        day.right() && filter.right() && query.right());
  }

  /**
   * Mostly right ones, so that a model seldom has two faults, of which one could hide the other.
   */
  private static Piece pick(Random random, List<Piece> some, List<Piece> more) {
    boolean right = random.nextInt(4) > 0;
    List<Piece> pieces =
        Stream.concat(some.stream(), more.stream())
            .filter(piece -> piece.right() == right)
            .toList();
    return pieces.get(random.nextInt(pieces.size()));
  }
}
