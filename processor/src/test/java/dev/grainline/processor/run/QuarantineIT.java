package dev.grainline.processor.run;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** In every kind, an input row is kept, superseded, filtered or rejected, and never lost. */
class QuarantineIT extends Scenario {
  private static final Map<String, String> KINDS =
      Map.of(
          "Rebuilt",
          "",
          "Viewed",
          "@View",
          "Merged",
          "@IncrementalByKey",
          "Ranged",
          "@IncrementalByTime(value = \"day\", lookback = 1)",
          "Versioned",
          "@Scd2(closeDeleted = true)");
  private static final String MODEL =
      """
      @Entity(from = Payment.class, where = "kind <> 'test'", onBadValue = OnBadValue.QUARANTINE)
      @Dedupe(latestBy = "version") %s
      record %s(
          @Grain int id, LocalDate day,
          @Trim @Min(value = "0", onFail = OnFail.QUARANTINE) Integer amount,
          @OneOf(value = "card", onFail = OnFail.QUARANTINE) String kind) {}
      """;
  private static final String HEADER = "id | version INT | day | amount | kind\n";

  @Override
  protected void play() {
    spareTrino();
    project.compile(
        "@Source(\"raw.payments\") record Payment(String id, int version, String day, String"
            + " amount, String kind) {}\n"
            + KINDS.entrySet().stream()
                .map(kind -> MODEL.formatted(kind.getValue(), kind.getKey()))
                .collect(joining()));
    project.load(
        "raw.payments",
        HEADER
            + """
            1 | 1 | 2024-01-01 | 10 | card
            2 | 1 | 2024-01-01 | 20 | card
            3 | 1 | 2024-01-01 | 30 | card
            """);
    project.plan("2024-01-02").succeeded();
    // Eleven rows: three kept, two superseded, one filtered, five rejected. Key 3 is deleted.
    project.load(
        "raw.payments",
        HEADER
            + """
            1 | 1 | 2024-01-01 | 10     | card
            2 | 1 | 2024-01-01 | 20     | card
            2 | 2 | 2024-01-01 | ` -5 ` | cash
            4 | 1 | 2024-01-02 | oops   | card
            4 | 2 | 2024-01-02 | 40     | card
            5 | 1 | 2024-01-02 | 1.5    | card
            6 | 1 | 2024-01-02 | oops   | test
            7 | 1 | 2024-01-02 | NULL   | card
            8 | 1 | someday    | 80     | card
            x | 1 | 2024-01-02 | 90     | card
            y | 1 | 2024-01-02 | 91     | card
            """);
    project.run("2024-01-03").succeeded();
  }

  @Test
  void rejectedRowsHaveTheirRawValuesAndAllTheirRules() {
    for (String model : KINDS.keySet()) {
      project.assertRows(
          "SELECT id, day, amount, kind, failed_rules FROM silver." + model + "__rejected",
          """
          2 | 2024-01-01 | ` -5 ` | cash | amount_min,kind_one_of
          5 | 2024-01-02 | 1.5    | card | amount_bad_value
          8 | someday    | 80     | card | day_bad_value
          x | 2024-01-02 | 90     | card | id_bad_value
          y | 2024-01-02 | 91     | card | id_bad_value
          """);
    }
  }

  @Test
  void aBadLatestRowDoesNotBringAStaleOneBack() {
    for (String model : List.of("rebuilt", "viewed", "ranged")) {
      project.assertRows("SELECT id, amount FROM silver." + model, "1 | 10\n4 | 40\n7 | NULL");
    }
  }

  @Test
  void aQuarantinedKeyKeepsItsLastGoodRow() {
    project.assertRows(
        "SELECT id, amount FROM silver.merged", "1 | 10\n2 | 20\n3 | 30\n4 | 40\n7 | NULL");
  }

  @Test
  void aQuarantinedKeyIsNotADeletedKey() {
    project.assertRows(
        "SELECT id, amount, valid_to FROM silver.versioned",
        """
        1 | 10   | NULL
        2 | 20   | NULL
        3 | 30   | 2024-01-03 00:00:00
        4 | 40   | NULL
        7 | NULL | NULL
        """);
  }

  @Test
  @Order(LAST)
  void aDeletedKeyStaysClosedWhenItComesBackInQuarantine() {
    project.load(
        "raw.payments",
        HEADER
            + """
            2 | 2 | 2024-01-01 | -5 | card
            3 | 2 | 2024-01-01 | -5 | card
            4 | 3 | 2024-01-02 | 41 | card
            """);
    project.run("2024-01-04 06:30:00.123456").succeeded();
    project.assertRows(
        "SELECT id, amount FROM silver.versioned WHERE valid_to IS NULL",
        """
        2 | 20
        4 | 41
        """);
  }
}
