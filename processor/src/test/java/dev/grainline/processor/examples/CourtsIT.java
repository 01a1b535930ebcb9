package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The expected rows are worked out from the files in the example's landing folder. */
class CourtsIT {
  private static Example courts;

  @BeforeAll
  static void loadTheLandingFiles(@TempDir Path folder) throws Exception {
    courts = Example.copy("courts", folder);
    courts.plan("2024-04-01").succeeded();
  }

  @Test
  void venuesOfBothProvidersAreCleanedAndKeptApart() throws Exception {
    assertThat(
            courts.rows(
                "SELECT provider, venue_id, name, city, postcode FROM foundation.dim_venue"))
        .containsExactly(
            "platform | 001 | Padel Club Gerland | Lyon | 69007",
            "platform | 002 | Raquettes de l'Ain | Bourg-en-Bresse | NULL",
            "platform | 003 | Halle Sud | Lyon | NULL",
            "council | 001 | Stade Verchère; annexe | Bourg-en-Bresse | 01000",
            "council | 014 | Parc de Parilly | Bron | 69500");
    assertThat(
            courts.rows(
                "SELECT count(DISTINCT venue_key) FROM foundation.dim_venue WHERE"
                    + " regexp_full_match(venue_key, '[0-9a-f]{32}')"))
        .containsExactly("5");
  }

  @Test
  void courtsComeFromTheLatestExport() throws Exception {
    assertThat(courts.rows("SELECT * FROM foundation.dim_court"))
        .containsExactly(
            "001 | A | padel | true",
            "001 | B | padel | false",
            "002 | 1 | tennis | false",
            "002 | 2 | squash | true");
  }

  @Test
  void slotsAreInUtcOnBothSidesOfTheClockChange() throws Exception {
    assertThat(
            courts.rows(
                "SELECT venue_id, court_id, starts_at, minutes, price, availability FROM"
                    + " foundation.fct_slot"))
        .containsExactly(
            "001 | A | 2024-03-30 09:00:00 | 60 | 24.00 | free",
            "001 | A | 2024-03-30 09:00:00 | 90 | 33.00 | free",
            "001 | A | 2024-03-31 08:00:00 | 60 | 20.00 | booked",
            "001 | B | 2024-03-31 09:00:00 | 60 | 26.00 | free",
            "002 | 1 | 2024-03-30 08:00:00 | 60 | 15.00 | free",
            "002 | 1 | 2024-03-31 07:00:00 | 90 | 21.00 | booked",
            "002 | 2 | 2024-03-30 17:00:00 | 45 | NULL | free");
  }

  @Test
  void badSlotsAreInQuarantineWithTheirRawValues() throws Exception {
    // The last supersedes a good row, which must not come back in its place.
    assertThat(
            courts.rows(
                "SELECT venue_id, court_id, starts_at, price_cents, failed_rules FROM"
                    + " staging.stg_slot__rejected"))
        .containsExactly(
            "002 | 1 | 31/02/2024 09:00 | 1500 | starts_at_bad_value",
            "001 | B | 31/03/2024 12:00 | 26.50 | price_cents_bad_value",
            "002 | 2 | 31/03/2024 18:00 | -900 | price_cents_min");
  }

  @Test
  void dailyRollup() throws Exception {
    assertThat(
            courts.rows("SELECT venue, day, slots, booked, minutes_offered FROM serving.venue_day"))
        .containsExactly(
            "Padel Club Gerland | 2024-03-30 | 2 | 0 | 150",
            "Padel Club Gerland | 2024-03-31 | 2 | 1 | 120",
            "Raquettes de l'Ain | 2024-03-30 | 2 | 0 | 105",
            "Raquettes de l'Ain | 2024-03-31 | 1 | 1 | 90");
  }

  @Test
  void bestOfferIsTheCheapestByTheHour() throws Exception {
    assertThat(courts.rows("SELECT * FROM serving.best_offer"))
        .containsExactly(
            "Lyon | padel | Padel Club Gerland | A | 2024-03-30 09:00:00 | 22.00 | 3",
            "Bourg-en-Bresse | tennis | Raquettes de l'Ain | 1 | 2024-03-30 08:00:00 | 15.00 | 1");
  }

  @Test
  void layerRulesAreOn(@TempDir Path folder) throws Exception {
    Example example = Example.copy("courts", folder);
    Files.writeString(
        folder.resolve("src/main/java/com/acme/courts/serving/Shortcut.java"),
        """
        package com.acme.courts.serving;

        import com.acme.courts.staging.CouncilVenue;
        import dev.grainline.Grain;
        import dev.grainline.Mart;

        @Mart(from = CouncilVenue.class)
        record Shortcut(@Grain String venueId) {}
        """);

    assertThat(example.write().failed())
        .contains("Shortcut.java:8: error: [layer-rule] Shortcut: SERVING reads only");
  }
}
