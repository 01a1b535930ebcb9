package dev.grainline.junit.sample;

import dev.grainline.Audit;
import dev.grainline.Column;
import dev.grainline.Count;
import dev.grainline.Decimal;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;
import dev.grainline.IncrementalByTime;
import dev.grainline.Json;
import dev.grainline.Mart;
import dev.grainline.Min;
import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.Query;
import dev.grainline.References;
import dev.grainline.Scd2;
import dev.grainline.Scheduled;
import dev.grainline.Seed;
import dev.grainline.Source;
import dev.grainline.Sql;
import dev.grainline.SqlType;
import dev.grainline.Stored;
import dev.grainline.Sum;
import dev.grainline.View;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;

/** The project under test. */
public interface Sample {

  @Source("raw.customers")
  record RawCustomer(String id, String segment) {}

  @Source("raw.orders")
  record RawOrder(String id, String customerId, String amount, Instant at) {}

  @Entity(from = RawCustomer.class)
  @Scd2(closeDeleted = true)
  record Customer(@Grain String id, String segment) {}

  @Entity(from = RawCustomer.class)
  @IncrementalByKey
  record Known(@Grain String id, String segment) {}

  @Entity(from = RawOrder.class)
  record Order(
      @Grain String id,
      @References(value = Customer.class, asOf = "at") String customerId,
      @Min(value = "1", onFail = OnFail.WARN) @Decimal(precision = 12, scale = 2) BigDecimal amount,
      Instant at) {}

  @Mart(from = Order.class)
  record Revenue(
      @Grain @From("customer.segment") String segment,
      @Sum("amount") @Decimal(precision = 18, scale = 2) BigDecimal revenue) {}

  @Mart(from = Order.class)
  @View
  record Wide(@Grain String id, Customer customer) {}

  @Source("raw.parcels")
  record RawParcel(
      int id,
      byte[] seal,
      LocalTime due,
      Duration took,
      @SqlType("hugeint") BigDecimal serial,
      @SqlType("STRUCT(a INT)") String size,
      @SqlType("mood") String mood) {}

  @Entity(from = RawParcel.class)
  record Parcel(
      @Grain int id,
      byte[] seal,
      LocalTime due,
      Duration took,
      BigDecimal serial,
      String size,
      String mood) {}

  @Source("raw.events")
  record RawEvent(@Grain int id, Instant at, String size) {}

  @Entity(from = RawEvent.class, onBadValue = OnBadValue.QUARANTINE)
  @IncrementalByTime(value = "at", lookback = 1)
  @Audit(
      name = "small",
      query = "SELECT id FROM @this_model WHERE size > 100",
      onFail = OnFail.WARN)
  record Event(
      @Grain int id, Instant at, @Min(value = "0", onFail = OnFail.QUARANTINE) Integer size) {}

  @Mart(from = RawEvent.class)
  @Scheduled(cron = "@monthly")
  record Monthly(@Count long events, @Sum("id") long ids) {}

  @Mart(from = RawEvent.class)
  record Shifted(
      @Grain int id, @Sql("id -@LEAST") Integer plus, @Sql("@execution_date") LocalDate today) {}

  @Mart(from = RawEvent.class)
  record ByMacro(@Grain int id, @Sql("@mine(id)") Integer mine) {}

  @Mart(from = ByMacro.class)
  record AfterMacro(@Grain int id, Integer mine) {}

  @Seed("seeds/notes.csv")
  record Note(@Grain int id, String text) {}

  @Mart
  @Query("SELECT n.id, c.segment FROM bronze.note n LEFT JOIN silver.known c ON c.id = n.text")
  record Noted(@Grain int id, String segment) {}

  /** An enum that is stored otherwise than it is named. */
  enum Colour {
    @Stored("r")
    RED,
    GREEN
  }

  record Part(
      @Column("Part-Name") String name,
      Colour colour,
      Instant seenAt,
      List<Long> sizes,
      BigDecimal price) {}

  @Source("lake.raw.everything")
  record Everything(
      int id,
      String text,
      Boolean flag,
      Short small,
      Long big,
      Float single,
      Double wide,
      @Decimal(precision = 38, scale = 10) BigDecimal exact,
      LocalDate day,
      Instant instant,
      OffsetDateTime zoned,
      LocalDateTime wall,
      UUID uuid,
      Colour colour,
      @Json String json,
      List<String> texts,
      List<Instant> times,
      Part part,
      List<Part> parts) {}

  @Entity(from = Everything.class)
  record Copied(
      @Grain int id,
      String text,
      Boolean flag,
      Short small,
      Long big,
      Float single,
      Double wide,
      BigDecimal exact,
      LocalDate day,
      Instant instant,
      OffsetDateTime zoned,
      LocalDateTime wall,
      UUID uuid,
      Colour colour,
      @Json String json,
      List<String> texts,
      List<Instant> times,
      Part part,
      List<Part> parts) {}

  @Entity(from = Everything.class)
  record Stepped(
      @Grain int id,
      @From("part.name") String name,
      @From("part.colour") Colour colour,
      @From("part.seenAt") Instant seenAt) {}
}
