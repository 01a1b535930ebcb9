package dev.grainline.processor.metrics;

import dev.grainline.TimeGrain;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Random rows for the facts. Each holds its own columns, and beside them the dimensions that its
 * references lead to and its periods.
 */
final class LawData {
  /** Their order differs by code point, by UTF-16 unit and by language. */
  static final List<String> TEXTS =
      List.of("a", "B", "\u00e9", "", "a%", "b_\\", "\uD83D\uDE00", "\uFB01");

  /** Ends of months and years, a leap day, and days on which some zone changes its clocks. */
  private static final List<LocalDate> DAYS =
      Stream.of(
              "2023-12-31",
              "2024-01-31",
              "2024-02-29",
              "2024-03-10",
              "2024-03-31",
              "2024-04-07",
              "2024-05-31",
              "2024-09-08",
              "2024-10-27",
              "2024-11-03")
          .map(LocalDate::parse)
          .toList();

  final LawCalendar calendar;

  /** By record; the keys are the names of its columns. */
  final Map<String, List<Map<String, Object>>> tables = new HashMap<>();

  private final Dice dice;
  private final String refundTime;
  private final List<LocalDate> anchors;
  private final List<String> texts;

  LawData(Dice dice) {
    this.dice = dice;
    calendar = LawCalendar.draw(dice);
    refundTime = dice.pick(List.of("Instant", "OffsetDateTime", "LocalDateTime", "LocalDate"));
    anchors = dice.some(DAYS, 2, 4);
    texts = dice.some(TEXTS, 2, 4);
    for (int id = 0; id < 5; id++) {
      add(
          "Shop",
          "id",
          id,
          "region",
          text(),
          "open",
          dice.orNull(dice.chance(50)),
          "size",
          dice.orNull(dice.between(-1, 2)));
    }
    for (int id = 0; id < 5; id++) {
      customer(id);
    }
    for (int id = 0; id < 50; id++) {
      sale(id);
    }
    for (int id = dice.between(5, 25); id > 0; id--) {
      refund(id);
    }
    for (String sku : TEXTS.subList(0, 3)) {
      Stream.generate(this::day)
          .limit(dice.between(3, 15))
          .distinct()
          .forEach(day -> stock(sku, day));
    }
  }

  /** Some references lead nowhere, and those rows must still count. */
  String records() {
    String shop = "@References(value = Shop.class, onFail = OnFail.WARN) Integer shopId";
    String customer =
        "@References(value = Customer.class, %s, onFail = OnFail.WARN) Integer customerId";
    return """
    @Source("law.shop") record Shop(@Grain int id, String region, Boolean open, Integer size) {}
    @Source("law.raw_customer") record RawCustomer(int id, String segment) {}
    @Entity(from = RawCustomer.class) @Scd2 record Customer(@Grain int id, String segment) {}
    @Source("law.sale") record Sale(@Grain int id, %1$s, %2$s, Instant soldAt, String status, %4$s amount, Integer points, Double rate) {}
    @Source("law.item") record Item(@Grain @References(Sale.class) int saleId, @Grain int lineNo, String product, Integer quantity, %4$s price) {}
    @Source("law.refund") record Refund(@Grain int id, %1$s, %3$s, %5$s refundedAt, %4$s paid) {}
    @Source("law.stock") record Stock(@Grain String sku, @Grain LocalDate day, %1$s, String state, @Balance("day") long units) {}
    """
        .formatted(
            shop,
            customer.formatted("asOf = \"soldAt\""),
            customer.formatted("current = true"),
            "@Decimal(precision = 8, scale = 2) BigDecimal",
            refundTime);
  }

  List<Map<String, Object>> rows(LawFact fact) {
    return tables.getOrDefault(fact.table, List.of());
  }

  /**
   * Near a few days, or a week, month, quarter or year from them, so that time has both gaps and
   * neighbours.
   */
  LocalDate day() {
    return dice.pick(anchors)
        .minus(LawCalendar.length(dice.pick(List.of(TimeGrain.values())), dice.between(0, 1)))
        .plusDays(dice.pick(List.of(-2, -1, 0, 0, 0, 1, 1)));
  }

  private Instant instant() {
    return day()
        .atStartOfDay(calendar.zone())
        .toInstant()
        .plus(
            dice.pick(
                List.of(
                    -1L, 0L, 0L, 1_800_000_000L, 4_500_000_000L, 43_200_000_000L, 84_600_000_000L)),
            ChronoUnit.MICROS);
  }

  private void customer(int id) {
    List<Instant> changes = new ArrayList<>(List.of(Instant.EPOCH));
    Stream.generate(this::instant)
        .limit(dice.between(0, 3))
        .distinct()
        .sorted()
        .forEach(changes::add);
    for (int at = 0; at < changes.size(); at++) {
      // A version that is left out is a time in which the customer was deleted.
      if (at == 0 || !dice.chance(10)) {
        add(
            "Customer",
            "id",
            id,
            "segment",
            text(),
            "valid_from",
            changes.get(at),
            "valid_to",
            at + 1 < changes.size() ? changes.get(at + 1) : null);
      }
    }
  }

  private void sale(int id) {
    Instant time = dice.orNull(instant());
    Map<String, Object> sale =
        add(
            "Sale",
            "id",
            id,
            "sold_at",
            time,
            "status",
            text(),
            "amount",
            money(),
            "points",
            dice.orNull(dice.between(-2, 4)),
            "rate",
            dice.orNull(dice.between(-8, 8) / 4.0));
    place(sale, time == null ? null : LocalDate.ofInstant(time, calendar.zone()));
    buyer(
        sale,
        version ->
            time != null
                && !time.isBefore((Instant) version.get("valid_from"))
                && (version.get("valid_to") == null
                    || time.isBefore((Instant) version.get("valid_to"))));
    for (int line = dice.between(0, 3); line > 0; line--) {
      add(
              "Item",
              "sale_id",
              id,
              "line_no",
              line,
              "product",
              text(),
              "quantity",
              dice.orNull(dice.between(-1, 4)),
              "price",
              money())
          .putAll(sale);
    }
  }

  private void refund(int id) {
    Instant time = dice.orNull(instant());
    ZonedDateTime local = time == null ? null : time.atZone(calendar.zone());
    Object stored =
        local == null
            ? null
            : switch (refundTime) {
              case "LocalDate" -> local.toLocalDate();
              case "LocalDateTime" -> local.toLocalDateTime();
              case "OffsetDateTime" -> time.atOffset(ZoneOffset.UTC);
              default -> time;
            };
    Map<String, Object> refund = add("Refund", "id", id, "refunded_at", stored, "paid", money());
    place(refund, local == null ? null : local.toLocalDate());
    buyer(refund, version -> version.get("valid_to") == null);
  }

  private void stock(String sku, LocalDate day) {
    place(
        add("Stock", "sku", sku, "day", day, "state", text(), "units", (long) dice.between(-3, 20)),
        day);
  }

  private void place(Map<String, Object> row, @Nullable LocalDate day) {
    row.put("shop_id", dice.orNull(dice.between(0, 5)));
    tables.get("Shop").stream()
        .filter(shop -> shop.get("id").equals(row.get("shop_id")))
        .forEach(shop -> shop.forEach((column, value) -> row.put("shop." + column, value)));
    for (TimeGrain grain : TimeGrain.values()) {
      row.put(LawCalendar.nameOf(grain), day == null ? null : calendar.start(grain, day));
    }
  }

  private void buyer(Map<String, Object> row, Predicate<Map<String, Object>> isValid) {
    row.put("customer_id", dice.orNull(dice.between(0, 5)));
    tables.get("Customer").stream()
        .filter(isValid)
        .filter(version -> version.get("id").equals(row.get("customer_id")))
        .forEach(version -> row.put("customer.segment", version.get("segment")));
  }

  /** Few and small, so that sums cancel and quotients end in a half. */
  private @Nullable BigDecimal money() {
    return dice.orNull(
        BigDecimal.valueOf(
            dice.chance(70) ? 5L * dice.between(-3, 5) : dice.between(-9_999, 9_999), 2));
  }

  private @Nullable String text() {
    return dice.orNull(dice.pick(texts));
  }

  private Map<String, Object> add(String table, @Nullable Object... namesAndValues) {
    Map<String, Object> row = new HashMap<>();
    for (int at = 0; at < namesAndValues.length; at += 2) {
      row.put((String) namesAndValues[at], namesAndValues[at + 1]);
    }
    tables.computeIfAbsent(table, unused -> new ArrayList<>()).add(row);
    return row;
  }
}
