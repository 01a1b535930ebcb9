package dev.grainline.junit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.junit.stock.Stock.AisleScans;
import dev.grainline.junit.stock.Stock.LastScan;
import dev.grainline.junit.stock.Stock.OldShelf;
import dev.grainline.junit.stock.Stock.Price;
import dev.grainline.junit.stock.Stock.RawPrice;
import dev.grainline.junit.stock.Stock.RawScan;
import dev.grainline.junit.stock.Stock.RawShelf;
import dev.grainline.junit.stock.Stock.Recounted;
import dev.grainline.junit.stock.Stock.Scan;
import dev.grainline.junit.stock.Stock.ScanLog;
import dev.grainline.junit.stock.Stock.Shelf;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

@WarehouseTest(sources = "src/test/java/dev/grainline/junit/stock")
class ExistingTablesTest {
  private static final byte[] CODE = {0, -1};

  private static LocalDate day(int day) {
    return LocalDate.of(2024, 1, day);
  }

  private static Instant january(int day) {
    return day(day).atStartOfDay().toInstant(ZoneOffset.UTC);
  }

  private static RawScan scan(String sku, int day) {
    return new RawScan(sku, january(day), CODE, LocalTime.NOON);
  }

  @Test
  void aVersionStartsAtTheSnapshotThatShowsAChange(TestWarehouse warehouse) {
    warehouse
        .given(
            new RawShelf("a", "north", 1, day(1)),
            new RawShelf("b", "north", 5, day(1)),
            new RawShelf("a", "north", 1, day(2)))
        .run(january(10));
    warehouse.given(new RawShelf("a", "south", 1, day(3))).run(january(11));

    assertThat(warehouse.versions(Shelf.class))
        .containsExactly(
            new Version<>(new Shelf("a", "north", 1, day(1)), january(1), january(3)),
            new Version<>(new Shelf("a", "south", 1, day(3)), january(3), null),
            new Version<>(new Shelf("b", "north", 5, day(1)), january(1), january(2)))
        .inOrder();
    assertThat(warehouse.rows(Shelf.class)).containsExactly(new Shelf("a", "south", 1, day(3)));
    assertThat(warehouse.warnings()).isEmpty();
  }

  @Test
  void aKeyMayStandOnceInEachSnapshot(TestWarehouse warehouse) {
    warehouse.given(new RawShelf("a", "north", 1, day(1)), new RawShelf("a", "south", 1, day(1)));

    assertThat(assertThrows(AuditFailure.class, warehouse::run))
        .hasMessageThat()
        .isEqualTo(
            "silver.shelf breaks the rule grain in 1 row:\n"
                + "  {sku=a, counted_on=2024-01-01, rows=2}");
  }

  @Test
  void aLateSnapshotChangesNothingAndWarns(TestWarehouse warehouse) {
    warehouse
        .given(new RawShelf("a", "north", 1, day(1)), new RawShelf("a", "south", 1, day(3)))
        .run(january(10));
    warehouse.given(new RawShelf("a", "east", 1, day(2))).run(january(11));

    assertThat(warehouse.versions(Shelf.class).stream().map(each -> each.row().aisle()).toList())
        .containsExactly("north", "south")
        .inOrder();
    assertThat(warehouse.warnings().stream().map(BrokenRule::rule).toList())
        .containsExactly("late_snapshot");
  }

  @Test
  void aKeyInQuarantineHasNotLeftItsSnapshot(TestWarehouse warehouse) {
    warehouse
        .given(
            new RawShelf("a", "north", 1, day(1)),
            new RawShelf("a", "north", -1, day(2)),
            new RawShelf("b", "north", 1, day(2)))
        .run();

    assertThat(warehouse.rows(Shelf.class))
        .containsExactly(new Shelf("a", "north", 1, day(1)), new Shelf("b", "north", 1, day(2)));
    assertThat(warehouse.rejected(Shelf.class).stream().map(RejectedRow::rules).toList())
        .containsExactly(List.of("units_min"));
  }

  @Test
  void versionsAreFoundUnderTheirOwnNames(TestWarehouse warehouse) {
    BigDecimal dear = BigDecimal.TEN.pow(30);
    warehouse.given(new RawPrice("a", BigDecimal.ONE, january(1))).run(january(10));
    warehouse.given(new RawPrice("a", dear, january(5))).run(january(11));

    assertThat(warehouse.versions(Price.class))
        .containsExactly(
            new Version<>(new Price("a", BigDecimal.ONE, january(1)), Instant.EPOCH, january(5)),
            new Version<>(new Price("a", dear, january(5)), january(5), null))
        .inOrder();
  }

  @Test
  void rowsWithoutAGrainRepeatAndEachFindsItsVersion(TestWarehouse warehouse) {
    warehouse
        .only(AisleScans.class)
        .given(new RawShelf("a", "north", 1, day(1)), new RawShelf("a", "south", 1, day(3)))
        .given(scan("a", 4), scan("a", 2), scan("a", 2))
        .run();

    assertThat(warehouse.rows(Scan.class).stream().map(Scan::at).toList())
        .containsExactly(january(2), january(2), january(4))
        .inOrder();
    assertThat(warehouse.rows(AisleScans.class))
        .containsExactly(new AisleScans("north", 2), new AisleScans("south", 1));
  }

  @Test
  void aHistoryWithItsOwnNamesCanBeGiven(TestWarehouse warehouse) {
    warehouse
        .given(new Shelf("a", "north", 1, day(9)))
        .given(new Scan("a", january(2), CODE, LocalTime.NOON))
        .run();

    assertThat(warehouse.rows(AisleScans.class)).containsExactly(new AisleScans("north", 1));
  }

  @Test
  void aForwardOnlyModelKeepsWhatItsInputHasLetGo(TestWarehouse warehouse) {
    warehouse.only(ScanLog.class).given(scan("a", 1), scan("a", 1)).run(january(2));
    warehouse.given(scan("b", 2), scan("c", 3)).run(january(3));

    assertThat(warehouse.rows(ScanLog.class))
        .containsExactly(
            new ScanLog("a", january(1)),
            new ScanLog("a", january(1)),
            new ScanLog("b", january(2)))
        .inOrder();
  }

  @Test
  void bytesAndTimesOfDayMakeAKey(TestWarehouse warehouse) {
    warehouse
        .only(LastScan.class)
        .given(scan("a", 1), new RawScan("b", january(1), CODE, LocalTime.MIDNIGHT))
        .run();
    warehouse.given(scan("c", 2)).run();

    assertThat(
            warehouse.rows(LastScan.class).stream()
                .map(
                    row ->
                        HexFormat.of().formatHex(row.code()) + " " + row.shift() + " " + row.sku())
                .toList())
        .containsExactly("00ff 00:00 b", "00ff 12:00 c")
        .inOrder();
  }

  @Test
  void aRepeatedKeyOfBytesIsNamed(TestWarehouse warehouse) {
    warehouse.only(LastScan.class).given(scan("a", 1), scan("b", 1));

    assertThat(assertThrows(AuditFailure.class, warehouse::run))
        .hasMessageThat()
        .endsWith("{code=\\x00\\xFF, shift=12:00, rows=2}");
  }

  @Test
  void tablesOfOneNameInTwoCatalogsStayApart(TestWarehouse warehouse) {
    warehouse
        .given(new OldShelf("a", "west"), new OldShelf("b", "west"))
        .given(new RawShelf("a", "north", 1, day(1)), new RawShelf("a", "north", 1, day(2)))
        .run();

    assertThat(warehouse.rows(Recounted.class))
        .containsExactly(new Recounted("a", 2), new Recounted("b", 0));
  }
}
