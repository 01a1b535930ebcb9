package com.acme.carpool;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.grainline.junit.TestWarehouse;
import dev.grainline.junit.WarehouseTest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@WarehouseTest
class DailyJourneysTest {
  private static final UUID FIRST = new UUID(0, 1);
  private static final UUID SECOND = new UUID(0, 2);

  @Test
  void aJourneyCountsOnceItIsValidated(TestWarehouse warehouse) {
    warehouse
        .given(
            new ArchivedJourney(
                FIRST.toString(), "ok", "2024-01-02 08:00:00", new Trip("blue", 5000, 2), null))
        .given(live(Status.PENDING))
        .run(Instant.parse("2024-01-03T00:00:00Z"));
    assertEquals(
        List.of(new DailyJourneys(LocalDate.of(2024, 1, 2), "blue", 1, 2, 5000)),
        warehouse.rows(DailyJourneys.class));

    // Five days later is within the lookback.
    warehouse.given(live(Status.VALIDATED)).run(Instant.parse("2024-01-08T00:00:00Z"));
    assertEquals(
        List.of(new DailyJourneys(LocalDate.of(2024, 1, 2), "blue", 2, 3, 6000)),
        warehouse.rows(DailyJourneys.class));
  }

  private static LiveJourney live(Status status) {
    return new LiveJourney(
        SECOND,
        status,
        OffsetDateTime.parse("2024-01-03T00:30:00+01:00"),
        new Trip("blue", 1000, null),
        null);
  }
}
