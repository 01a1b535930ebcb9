package dev.grainline.junit.stock;

import dev.grainline.Count;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;
import dev.grainline.IncrementalByTime;
import dev.grainline.Mart;
import dev.grainline.Min;
import dev.grainline.NoGrain;
import dev.grainline.OnFail;
import dev.grainline.Query;
import dev.grainline.References;
import dev.grainline.Scd2;
import dev.grainline.Source;
import dev.grainline.SqlType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/** A project over tables that it did not design: snapshots, feeds without a key, other catalogs. */
public interface Stock {
  @Source("lake.erp.shelves")
  record RawShelf(String sku, String aisle, Integer units, LocalDate countedOn) {}

  @Source("archive.erp.shelves")
  record OldShelf(@Grain String sku, String aisle) {}

  @Source("lake.erp.scans")
  record RawScan(String sku, Instant at, byte[] code, LocalTime shift) {}

  @Source("lake.erp.prices")
  record RawPrice(String sku, @SqlType("hugeint") BigDecimal cents, Instant savedAt) {}

  @Entity(from = RawShelf.class)
  @Scd2(observedAt = "countedOn", closeDeleted = true, validFrom = "since", validTo = "until")
  record Shelf(
      @Grain String sku,
      String aisle,
      @Min(value = "0", onFail = OnFail.QUARANTINE) Integer units,
      LocalDate countedOn) {}

  @Entity(from = RawPrice.class)
  @Scd2(updatedAt = "savedAt", validFrom = "starts", validTo = "ends")
  record Price(@Grain String sku, BigDecimal cents, Instant savedAt) {}

  @Entity(from = RawScan.class)
  @NoGrain("A scanner may fire twice")
  record Scan(
      @References(value = Shelf.class, asOf = "at", onFail = OnFail.WARN) @From("sku")
          String shelfId,
      Instant at,
      byte[] code,
      LocalTime shift) {}

  @Mart(from = Scan.class)
  record AisleScans(@Grain @From("shelf.aisle") String aisle, @Count long scans) {}

  @Entity(from = RawScan.class)
  @NoGrain("A scanner may fire twice")
  @IncrementalByTime(value = "at", forwardOnly = true)
  record ScanLog(String sku, Instant at) {}

  @Entity(from = RawScan.class)
  @IncrementalByKey
  record LastScan(@Grain byte[] code, @Grain LocalTime shift, String sku) {}

  @Mart
  @Query(
      """
      SELECT o.sku, count(s.sku) AS counts
      FROM archive.erp.shelves AS o LEFT JOIN lake.erp.shelves AS s ON s.sku = o.sku
      GROUP BY o.sku\
      """)
  record Recounted(@Grain String sku, long counts) {}
}
