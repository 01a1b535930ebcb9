package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.processor.cli.Main;
import dev.grainline.processor.format.Released;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A deployment of the first release's files is upgraded by the commands that a user would run. */
@Tag("long")
class UpgradeIT {
  private static final String HISTORY =
      "SELECT id, tier, credit, valid_from, valid_to FROM silver.customer";

  @TempDir Path temp;

  @Test
  void thePlanThatWritePrintsKeepsRowsThatTheSourcesLetGo() throws Exception {
    Example shop = new Example(temp.resolve("it's ours"));
    new Released("upgrade", Dialect.DUCKDB).checkOut(shop.folder());
    shop.execute(
        """
        CREATE SCHEMA raw;
        CREATE TABLE raw.people AS FROM (VALUES ('1', 'new', '1.50'), ('2', 'gone', '0')) t (id, tier, credit);
        CREATE TABLE raw.visits AS FROM (VALUES ('1', '2024-01-01'), ('2', '2024-01-02')) t (id, day)
        """);
    shop.plan("2024-01-04 07:00:00").succeeded();
    shop.execute(
        "DELETE FROM raw.people; INSERT INTO raw.people VALUES ('1', 'gold', '1.50');"
            + "DELETE FROM raw.visits; INSERT INTO raw.visits VALUES ('3', '2024-01-04')");
    shop.plan("2024-01-05 07:00:00").succeeded();
    List<String> history = shop.rows(HISTORY);
    assertThat(history).hasSize(3);

    String warning = write(shop);
    assertThat(warning).contains("\n  silver.visit\n");
    assertThat(rowsAfterTheUsualPlan(shop)).containsExactly("3");
    String command =
        warning.lines().filter(line -> line.contains("sqlmesh plan")).collect(joining());
    Run.shell(
            temp,
            Map.of("SQLMESH", Run.ROOT.resolve("bin/sqlmesh").toString()),
            "sqlmesh() { \"$SQLMESH\" \"$@\" --auto-apply --execution-time '2024-01-05 08:00:00';"
                + " }\n"
                + command)
        .succeeded();

    assertThat(shop.rows(HISTORY)).containsExactlyElementsIn(history);
    shop.execute(
        "UPDATE raw.people SET credit = '2.50'; INSERT INTO raw.visits VALUES ('4', '2024-01-05')");
    shop.plan("2024-01-06 07:00:00").succeeded();
    assertThat(shop.rows("SELECT id FROM silver.arrival")).containsExactly("1", "2", "3", "4");
    assertThat(shop.rows("SELECT id FROM silver.visit")).containsExactly("1", "2", "3", "4");
    assertThat(shop.rows("SELECT visits FROM gold.mart_visits")).containsExactly("4");
    assertThat(shop.rows("SELECT id, tier FROM silver.latest"))
        .containsExactly("1 | gold", "2 | gone");
    assertThat(shop.rows("SELECT id, tier, credit, CAST(valid_to AS DATE) FROM silver.customer"))
        .containsExactly(
            "1 | new | 1.50 | 2024-01-05",
            "1 | gold | 1.50 | 2024-01-06",
            "1 | gold | 2.50 | NULL",
            "2 | gone | 0.00 | NULL");
  }

  /** Gives the warnings. */
  private static String write(Example example) {
    StringWriter err = new StringWriter();
    int code =
        Main.run(
            new PrintWriter(new StringWriter()),
            new PrintWriter(err),
            "write",
            example.folder().resolve("src").toString(),
            "--to",
            example.folder().resolve("sqlmesh").toString());
    assertWithMessage("%s", err).that(code).isEqualTo(0);
    return err.toString();
  }

  /** On a copy, to show that there was something to lose. */
  private List<String> rowsAfterTheUsualPlan(Example example) throws Exception {
    Example copy = new Example(temp.resolve("copy"));
    Run.shell(example.folder(), Map.of(), "cp -R . ../copy").succeeded();
    copy.plan("2024-01-05 08:00:00").succeeded();
    return copy.rows("SELECT id FROM silver.visit");
  }
}
