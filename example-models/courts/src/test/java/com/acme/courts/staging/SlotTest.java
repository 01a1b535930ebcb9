package com.acme.courts.staging;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.courts.landing.SlotFile;
import dev.grainline.junit.RejectedRow;
import dev.grainline.junit.TestWarehouse;
import dev.grainline.junit.WarehouseTest;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

@WarehouseTest
class SlotTest {

  @Test
  void theLatestSightingOfASlotCounts(TestWarehouse warehouse) {
    warehouse
        .only(Slot.class)
        .given(seen("08:00", "2400", "Open"), seen("09:00", " 2600 ", "TAKEN"))
        .run();

    assertEquals(
        List.of(
            new Slot(
                "v1",
                "c1",
                Instant.parse("2024-03-31T16:00:00Z"),
                60,
                2600,
                "taken",
                Instant.parse("2024-03-30T09:00:00Z"))),
        warehouse.rows(Slot.class));
  }

  @Test
  void aBadPriceDoesNotBringAStaleOneBack(TestWarehouse warehouse) {
    warehouse
        .only(Slot.class)
        .given(seen("08:00", "2400", "open"), seen("09:00", "n/a", "open"))
        .run();

    RejectedRow rejected = warehouse.rejected(Slot.class).get(0);

    assertEquals(List.of(), warehouse.rows(Slot.class));
    assertEquals("n/a", rejected.values().get("price_cents"));
    assertEquals(List.of("price_cents_bad_value"), rejected.rules());
  }

  private static SlotFile seen(String time, String priceCents, String status) {
    return new SlotFile(
        "v1", "c1", "31/03/2024 18:00", "60", priceCents, status, "2024-03-30T" + time + "Z");
  }
}
