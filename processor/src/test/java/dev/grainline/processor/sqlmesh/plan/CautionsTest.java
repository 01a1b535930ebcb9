package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.Released;
import dev.grainline.processor.run.Records;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CautionsTest {
  private static final Released TABLES = new Released("tables", Dialect.DUCKDB);

  private static List<String> cautions(SortedMap<String, String> files, Output output) {
    return Cautions.of(new CheckedIn(files), output, Path.of("sqlmesh"));
  }

  /** The first release left the schedule to SQLMesh. */
  private static SortedMap<String, String> unscheduled(String config) {
    SortedMap<String, String> files = TABLES.files();
    files.put("config.yaml", config);
    return files;
  }

  @Test
  void statingTheDefaultScheduleIsNoChangeOfIt() {
    String config = "model_defaults:\n  dialect: duckdb\n  cron: '@daily'\n  # cron: '@hourly'\n";

    assertThat(String.join("", cautions(unscheduled(config), TABLES.today())))
        .doesNotContain("model_defaults");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "model_defaults:\n  dialect: duckdb\n\n  cron: '@hourly' # often\nlinter:\n  cron: x\n",
        "model_defaults: {cron: \"@hourly\", dialect: duckdb}\n"
      })
  void aScheduleFromTheConfigurationIsNotDroppedInSilence(String config) {
    List<String> cautions = cautions(unscheduled(config), TABLES.today());
    Output hourly =
        TABLES.today(
            records -> records.replace("@Project", "@Scheduled(cron = \"@hourly\") @Project"));

    assertThat(cautions).hasSize(2);
    assertThat(cautions.get(0)).containsMatch("(?s)model_defaults.*  silver.visit\n.*@Scheduled");
    assertThat(cautions.get(1))
        .containsMatch(
            "(?s)start:\n  silver.visit\n.*\n  cd sqlmesh && sqlmesh plan --forward-only$");
    assertThat(String.join("", cautions(unscheduled(config), hourly)))
        .doesNotContainMatch("(?s)model_defaults.*  silver.visit\n.*@Scheduled");
  }

  @Test
  void aForwardOnlyModelIsNotRebuilt() {
    SortedMap<String, String> before = TABLES.today().files();
    String kind = "@IncrementalByTime(\"day\")";
    String longer = "@IncrementalByTime(value = \"day\", lookback = 2)";
    String forwardOnly = "@Property(name = \"forward_only\", value = \"TRUE\") " + longer;

    assertThat(cautions(before, TABLES.today(records -> records.replace(kind, longer)))).hasSize(1);
    assertThat(cautions(before, TABLES.today(records -> records.replace(kind, forwardOnly))))
        .isEmpty();
  }

  /** As after a release that changes a conversion, and no model's text. */
  @Test
  void anotherVersionOfAMacroRebuildsItsCallers() {
    Output today =
        Records.compile(
            Dialect.DUCKDB,
            "@Project(start = \"2024-01-01\")",
            """
            @Source("raw.t") record Raw(String id, LocalDate day) {}
            @Entity(from = Raw.class) @IncrementalByTime("day") record Parsed(@Grain long id, LocalDate day) {}
            @Entity(from = Raw.class) @IncrementalByTime("day") record Plain(@Grain String id, LocalDate day) {}
            """);
    SortedMap<String, String> before = new TreeMap<>(today.files());
    String macro = "macros/grainline/gl_long.py";
    before.put(
        macro, Fingerprint.stamp(macro, "@macro()\ndef gl_long(evaluator, value, column): ...\n"));

    assertThat(String.join("", cautions(before, today)))
        .containsMatch("start:\n  silver.parsed\nIf");
  }

  @Test
  void aKeyWhoseCaseWasLeftToTheEngineIsNamed() {
    Output today = Released.KEYS.today();
    Output edited =
        Released.KEYS.today(
            records -> records.replace("buyer, int number", "buyer, int number, int id"));

    assertThat(String.join("", cautions(Released.KEYS.files(), today)))
        .containsMatch("letter by letter.*\n  eu_silver.street\nA stored key");
    assertThat(cautions(today.files(), edited)).isEmpty();
  }
}
