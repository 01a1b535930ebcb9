package com.acme.flights;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.grainline.junit.BrokenRule;
import dev.grainline.junit.TestWarehouse;
import dev.grainline.junit.WarehouseTest;
import java.util.List;
import org.junit.jupiter.api.Test;

@WarehouseTest
class CarrierSummaryTest {

  @Test
  void aCancelledFlightCountsButHasNoDelay(TestWarehouse warehouse) {
    warehouse
        .given(new Airline("UA", "United"), new Airport("EWR", "Newark", 40.7, -74.2, null))
        .given(flight("1", "517", "2"), flight("2", "533", "5"), flight("3", "NA", "NA"))
        .run();

    assertEquals(
        List.of(new CarrierSummary("UA", "United", 3, 4200, 1, 3.5)),
        warehouse.rows(CarrierSummary.class));
    assertEquals(
        List.of("destination_references", "weather_references"),
        warehouse.warnings().stream().map(BrokenRule::rule).sorted().toList());
  }

  private static FlightFile flight(String number, String departure, String delay) {
    return new FlightFile(
        "2013",
        "1",
        "1",
        departure,
        delay,
        delay,
        "UA",
        number,
        "NA",
        "EWR",
        "IAH",
        "1400",
        "2013-01-01T10:00:00Z");
  }
}
