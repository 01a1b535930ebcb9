package dev.grainline.junit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.junit.sample.Sample.Colour;
import dev.grainline.junit.sample.Sample.Copied;
import dev.grainline.junit.sample.Sample.Everything;
import dev.grainline.junit.sample.Sample.Known;
import dev.grainline.junit.sample.Sample.Order;
import dev.grainline.junit.sample.Sample.Parcel;
import dev.grainline.junit.sample.Sample.Part;
import dev.grainline.junit.sample.Sample.RawEvent;
import dev.grainline.junit.sample.Sample.RawParcel;
import dev.grainline.junit.sample.Sample.Stepped;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@WarehouseTest(sources = "src/test/java/dev/grainline/junit/sample")
class ValuesTest {
  private static final Instant OLD = Instant.parse("1582-10-10T01:02:03.000004Z");
  private static final String AWKWARD = "it's {{ \"x\" }} \\ ?\r\n\t😀 @this_model";
  private static final Part PART =
      new Part(
          AWKWARD, Colour.RED, OLD, Arrays.asList(Long.MIN_VALUE, null), new BigDecimal("1.10"));

  private static final Everything FULL =
      new Everything(
          1,
          AWKWARD,
          true,
          Short.MIN_VALUE,
          Long.MAX_VALUE,
          0.1f,
          Double.NEGATIVE_INFINITY,
          new BigDecimal("-1234567890123456789012345678.0123456789"),
          LocalDate.of(1, 1, 1),
          OLD,
          OffsetDateTime.parse("2024-03-31T01:30:00Z"),
          LocalDateTime.parse("2024-09-29T02:30:00"),
          new UUID(-1, 1),
          Colour.RED,
          "{\"a\":[1]}",
          Arrays.asList("", null, AWKWARD),
          List.of(OLD),
          PART,
          List.of(PART));

  private static final Everything EMPTY =
      new Everything(
          2, null, null, null, null, Float.NaN, null, null, null, null, null, null, null, null,
          null, List.of(), null, null, List.of());

  @Test
  void everyTypeComesBackAsItWasGiven(TestWarehouse warehouse) {
    warehouse.given(EMPTY, FULL).run();

    assertThat(warehouse.rows(Everything.class)).containsExactly(FULL, EMPTY).inOrder();
    assertThat(warehouse.rows(Copied.class).toString())
        .isEqualTo(List.of(FULL, EMPTY).toString().replace("Everything", "Copied"));
  }

  @Test
  void pathsFindWhatADocumentHolds(TestWarehouse warehouse) {
    assertThat(warehouse.given(FULL).run().rows(Stepped.class))
        .containsExactly(new Stepped(1, AWKWARD, Colour.RED, OLD));
  }

  @Test
  void aValueThatItsColumnWouldChangeIsRefused(TestWarehouse warehouse) {
    assertThat(refusal(() -> warehouse.given(new Order("1", "a", new BigDecimal("1.005"), OLD))))
        .isEqualTo("Order.amount: 1.005 does not fit BigDecimal(12, 2). Give a value that does.");
    assertThat(refusal(() -> warehouse.given(new RawEvent(1, OLD.plusNanos(1), ""))))
        .contains("RawEvent.at: 1582-10-10T01:02:03.000004001 has digits past");
  }

  @Test
  void eachMisuseGetsItsWayOut(TestWarehouse warehouse) {
    assertThat(refusal(() -> warehouse.given(PART)))
        .contains("Sample$Part is no table of the project sample. Use a record with @Source");
    assertThat(refusal(warehouse::given)).contains("use givenNone");
    assertThat(refusal(() -> warehouse.rows(Known.class))).contains("Call run() first");
    warehouse.run(Instant.parse("2024-02-01T00:00:00Z"));
    assertThat(refusal(() -> warehouse.run(OLD))).contains("Give a later time");
    assertThat(refusal(() -> warehouse.versions(Known.class))).contains("Known has no @Scd2");
    assertThat(refusal(() -> warehouse.rejected(Known.class)))
        .contains("Known quarantines nothing");
  }

  private static String refusal(Runnable misuse) {
    return assertThrows(RuntimeException.class, misuse::run).getMessage();
  }

  @Test
  void bytesTimesAndTheEnginesTypesComeBack(TestWarehouse warehouse) {
    byte[] seal = {0, -1, 39};
    LocalTime due = LocalTime.parse("23:59:59.999999");
    Duration took = Duration.parse("-PT49H0.000001S");
    BigDecimal serial = new BigDecimal("170141183460469231731687303715884105727");
    warehouse
        .given(
            new RawParcel(1, seal, due, took, serial, "{'a': 1}", "glad"),
            new RawParcel(2, null, null, null, null, null, null))
        .run();
    List<Parcel> rows = warehouse.rows(Parcel.class);
    assertThat(rows.get(0).seal()).isEqualTo(seal);
    assertThat(rows)
        .containsExactly(
            new Parcel(1, rows.get(0).seal(), due, took, serial, "{'a': 1}", "glad"),
            new Parcel(2, null, null, null, null, null, null));
  }

  @Test
  void aValueThatTheEnginesTypeWouldRoundIsRefused(TestWarehouse warehouse) {
    RawParcel half = new RawParcel(1, null, null, null, new BigDecimal("1.5"), null, null);
    assertThat(assertThrows(IllegalArgumentException.class, () -> warehouse.given(half)))
        .hasMessageThat()
        .contains("RawParcel.serial: 1.5 does not fit");
  }
}
