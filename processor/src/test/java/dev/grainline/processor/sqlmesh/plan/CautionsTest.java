package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.processor.run.Records;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CautionsTest {
  private static final String RECORDS =
      """
      @Source("raw.visits") record RawVisit(int id, LocalDate day) {}
      @Entity(from = RawVisit.class) @IncrementalByTime("day")
      record Visit(@Grain int id, LocalDate day) {}
      @Mart(from = Visit.class) record Visits(@Count long visits) {}
      """;
  private static final String HOURLY =
      RECORDS.replace("@Entity", "@Scheduled(cron = \"@hourly\") @Entity");

  private static SortedMap<String, String> files(String records) {
    return Records.compile(Dialect.DUCKDB, "@Project(start = \"2024-01-01\")", records).files();
  }

  /** The files of a release that left the schedule to SQLMesh. */
  private static CheckedIn unscheduled(String config) {
    SortedMap<String, String> files = new TreeMap<>(files(RECORDS));
    files.replaceAll(
        (path, text) -> text.replaceAll("(?m)^  (cron|cron_tz|interval_unit)\\b.*\n", ""));
    files.put("config.yaml", config);
    return new CheckedIn(files);
  }

  @Test
  void statingTheDefaultScheduleIsMetadata() {
    CheckedIn before = unscheduled("model_defaults:\n  dialect: duckdb\n  # cron: '@hourly'\n");

    assertThat(Cautions.of(before, files(RECORDS))).isEmpty();
    assertThat(Explainer.explain(before, files(RECORDS)).cost()).isEqualTo(Cost.METADATA);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model_defaults:\n  dialect: duckdb\n\n  cron: '@hourly' # often\nlinter:\n  cron: x\n",
        "model_defaults: {cron: \"@hourly\", dialect: duckdb}\n"
      })
  void aScheduleFromTheConfigurationIsNotDroppedInSilence(String config) {
    List<String> cautions = Cautions.of(unscheduled(config), files(RECORDS));

    assertThat(cautions).hasSize(2);
    assertThat(cautions.get(0)).containsMatch("(?s)model_defaults.*  silver.visit\n.*@Scheduled");
    assertThat(cautions.get(1)).containsMatch("start:\n  silver.visit\nIf .*--forward-only");
    assertThat(String.join("", Cautions.of(unscheduled(config), files(HOURLY))))
        .doesNotContain("silver.visit");
  }

  @Test
  void aForwardOnlyModelIsNotRebuilt() {
    String longer = RECORDS.replace("(\"day\")", "(value = \"day\", lookback = 1)");
    String forwardOnly = "@Property(name = \"forward_only\", value = \"TRUE\") @Entity";
    CheckedIn before = new CheckedIn(files(RECORDS));

    assertThat(Cautions.of(before, files(longer))).hasSize(1);
    assertThat(Cautions.of(before, files(longer.replace("@Entity", forwardOnly)))).isEmpty();
  }

  @Test
  void aKeyWhoseCaseWasLeftToTheEngineIsNamed() {
    String records =
        """
        @Source("raw.streets") record RawStreet(String name) {}
        @Entity(from = RawStreet.class) @Scd2 record Street(@Grain @Upper String name, @From("name") String written) {}
        @Entity(from = RawStreet.class) @IncrementalByKey record Road(@Grain @Lower String name) {}
        """;
    SortedMap<String, String> earlier = new TreeMap<>(files(records));
    earlier.replaceAll((path, text) -> text.replace("  tags ('grainline'),\n", ""));

    assertThat(String.join("", Cautions.of(new CheckedIn(earlier), files(records))))
        .containsMatch("letter by letter.*\n  silver.street\nA stored key");
    assertThat(
            Cautions.of(
                new CheckedIn(files(records)), files(records.replace("written", "spelled"))))
        .isEmpty();
  }
}
