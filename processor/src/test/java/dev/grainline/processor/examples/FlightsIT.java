package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures were counted from the CSV files with Python's csv module. */
@Tag("long")
class FlightsIT {
  private static final String TIME = "2014-01-02";

  private static Example flights;
  private static String firstPlan;

  @BeforeAll
  static void loadTheYear(@TempDir Path folder) throws Exception {
    Run.of(folder, "example-models/flights/fetch-data").succeeded();
    flights = Example.copy("flights", folder);
    firstPlan = flights.plan(TIME).succeeded();
  }

  @Test
  void everyRowArrives() throws Exception {
    assertThat(
            flights.rows(
                "SELECT count(*), sum(distance), count_if(departure_time IS NULL) FROM"
                    + " silver.flight"))
        .containsExactly("336776 | 350217607 | 8255");
    assertThat(flights.rows("SELECT count(*) FROM silver.weather")).containsExactly("26115");
    assertThat(flights.rows("SELECT count(*) FROM silver.plane")).containsExactly("3322");
    assertThat(flights.rows("SELECT count(*) FROM silver.airport")).containsExactly("1458");
    assertThat(flights.rows("SELECT count(*) FROM silver.airline")).containsExactly("16");
  }

  @Test
  void wideMartNeitherLosesNorRepeatsFlights() throws Exception {
    assertThat(flights.rows("SELECT count(*), sum(distance) FROM gold.mart_flights"))
        .containsExactly("336776 | 350217607");
  }

  @Test
  void firstFlightOfTheYearFindsAllItsReferences() throws Exception {
    assertThat(
            flights.rows(
                """
                SELECT airline_name, origin_name, destination_name, plane_model, weather_temperature, scheduled_week
                FROM gold.mart_flights
                WHERE carrier = 'UA' AND flight_number = 1545 AND time_hour = '2013-01-01 10:00:00'
                """))
        .containsExactly(
            "United Air Lines Inc. | Newark Liberty Intl | George Bush Intercontinental | 737-824 |"
                + " 39.02 | 2012-12-31");
  }

  @Test
  void orphansAreWarnedOfAndKept() throws Exception {
    assertThat(firstPlan).containsMatch("destination\\w*' audit error: 7602 rows failed");
    assertThat(firstPlan).containsMatch("(plane|tail_number)\\w*' audit error: 50094 rows failed");
    assertThat(firstPlan).containsMatch("weather\\w*' audit error: 1556 rows failed");
    assertThat(
            flights.rows(
                "SELECT destination, count(*) FROM gold.mart_flights WHERE destination_name IS NULL"
                    + " GROUP BY 1"))
        .containsExactly("SJU | 5819", "BQN | 896", "STT | 522", "PSE | 365");
    assertThat(
            flights.rows(
                "SELECT count(tail_number) FROM gold.mart_flights WHERE plane_seats IS NULL"))
        .containsExactly("50094");
  }

  @Test
  void carrierSummary() throws Exception {
    List<String> summary = flights.rows("SELECT * FROM gold.mart_carrier_summary");

    assertThat(summary).hasSize(16);
    assertThat(summary)
        .containsAtLeast(
            "UA | United Air Lines Inc. | 58665 | 89705524 | 686 | 12.1",
            "B6 | JetBlue Airways | 54635 | 58384137 | 466 | 13.0");
  }

  @Test
  void secondPlanFindsNoChanges() throws Exception {
    assertThat(flights.plan(TIME).succeeded()).contains("No changes to plan");
  }

  @Test
  void weatherByLocalHourFailsItsGrain(@TempDir Path folder) throws Exception {
    String output =
        planOnly(
            folder,
            "WeatherFile",
            "@Grain String origin, @Grain int year, @Grain int month, @Grain int day, @Grain int"
                + " hour");

    assertThat(output).containsMatch("unique\\w*\\(.*\\)' audit error: 3 rows failed");
  }

  @Test
  void flightsByDateFailTheirGrain(@TempDir Path folder) throws Exception {
    String output =
        planOnly(
            folder,
            "FlightFile",
            "@Grain int year, @Grain int month, @Grain int day, @Grain String carrier, @Grain int"
                + " flight");

    assertThat(output).containsMatch("unique\\w*\\(.*\\)' audit error: 24 rows failed");
  }

  /** Puts one entity in place of the example's models, and gives the output of its failed plan. */
  private static String planOnly(Path folder, String input, String components) throws Exception {
    Example example = Example.copy("flights", folder);
    Path sources = folder.resolve("src/main/java/com/acme/flights");
    try (Stream<Path> files = Files.list(sources)) {
      for (Path file : files.toList()) {
        if (!file.endsWith(input + ".java") && !file.endsWith("package-info.java")) {
          Files.delete(file);
        }
      }
    }
    Files.writeString(
        sources.resolve("Wrong.java"),
        """
        package com.acme.flights;

        import dev.grainline.Entity;
        import dev.grainline.Grain;

        @Entity(from = %s.class)
        record Wrong(%s) {}
        """
            .formatted(input, components));
    example.write().succeeded();
    return example.plan(TIME).failed();
  }
}
