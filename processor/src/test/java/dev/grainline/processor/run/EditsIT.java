package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.format.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** What an edit of the records costs, and what it must not lose. */
class EditsIT extends Scenario {
  private static final String RECORDS =
      """
      @Source("raw.people") record Person(int id, String name, String city, Instant seen) {}

      @Entity(from = Person.class) @PartitionBy({"name", "seen"}) %s
      record Plain(@Grain int id, String name, Instant seen %s) {}

      @Mart(from = Plain.class) record Names(@Grain int id, String name) {}

      @Entity(from = Person.class) @IncrementalByKey @Index("name")
      record Merged(@Grain int id, %s String name %s) {}

      @Entity(from = Person.class) @Scd2 @Index({"name", "id"})
      record Versioned(@Grain int id, String name %4$s) {}
      """;
  private static final String HEADER = "id INT | name | city | seen TIMESTAMP(6)\n";
  private static final String INDEX = "@Index(\"name\")";
  private static final String CITY = ", String city";

  private Output beforeAppending;
  private Output afterAppending;
  private Outcome indexing;
  private Outcome appending;

  @Override
  protected void play() {
    spareTrino();
    project.compile(RECORDS.formatted("", "", "", ""));
    project.load("raw.people", HEADER + "1 | ann | Oslo | NULL\n2 | bob | Rome | NULL");
    project.plan("2024-01-02").succeeded();

    beforeAppending = project.compile(RECORDS.formatted(INDEX, "", "", ""));
    indexing = project.plan("2024-01-02").succeeded();
    project.load("raw.people", HEADER + "1 | anna | Oslo | NULL");
    project.run("2024-01-03").succeeded();

    afterAppending = project.compile(RECORDS.formatted(INDEX, CITY, "", ""));
    if (!project.isDbt()) {
      appending = project.preview("2024-01-03");
    }

    project.compile(RECORDS.formatted(INDEX, CITY, "@Upper", CITY));
    // dbt has no plan, and would take this for a load.
    if (!project.isDbt()) {
      project.plan("2024-01-03 12:00:00").succeeded();
    }
    project.run("2024-01-04").succeeded();
  }

  @Test
  void appendingAComponentChangesOneModelAndBreaksNone() {
    spareDbt();
    assertThat(afterAppending.files().keySet()).isEqualTo(beforeAppending.files().keySet());
    assertThat(
            afterAppending.files().keySet().stream()
                .filter(
                    path ->
                        !afterAppending
                            .files()
                            .get(path)
                            .equals(beforeAppending.files().get(path))))
        .containsExactly("models/silver/plain.sql");
    assertThat(appending.changes())
        .containsExactly(
            "silver.plain", "NON_BREAKING", "gold.mart_names", "INDIRECT_NON_BREAKING");
    assertThat(appending.backfills()).containsExactly("silver.plain");
  }

  @Test
  void anEditedByKeyModelKeepsKeysThatTheSourceLetGo() {
    project.assertRows(
        "SELECT id, name, city FROM silver.merged", "1 | ANNA | Oslo\n2 | bob | NULL");
  }

  @Test
  void aColumnAddedToHistoryStaysOutOfOlderVersions() {
    project.assertRows(
        "SELECT id, name, city, valid_to FROM silver.versioned",
        """
        1 | ann  | NULL | 2024-01-03 00:00:00
        1 | anna | NULL | 2024-01-04 00:00:00
        1 | anna | Oslo | NULL
        2 | bob  | NULL | NULL
        """);
  }

  @Test
  void addingAnIndexRebuildsNothing() {
    spareDbt();
    assertThat(indexing.backfills()).isEmpty();
    assertThat(indexing.changes().get("silver.plain"))
        .isEqualTo(engine.pick(null, "METADATA", null));
  }

  @Test
  void everyPhysicalVersionHasItsIndexOrPartitions() {
    List<String> versions = project.physicalTables("silver.plain");
    assertThat(versions).hasSize(project.pick(2, 1));
    if (engine == Engine.POSTGRES) {
      versions.forEach(table -> assertIndex(table, "(name)"));
      assertIndex(project.physicalTables("silver.merged").get(0), "(name)");
      assertIndex(project.physicalTables("silver.versioned").get(0), "(name, id)");
    }
    if (engine == Engine.TRINO) {
      versions.forEach(
          table ->
              assertThat(project.query("SHOW CREATE TABLE " + table).get(0).get(0))
                  .contains("partitioning = ARRAY['name','day(seen)']"));
    }
  }

  private void assertIndex(String table, String columns) {
    project.assertRows(
        "SELECT split_part(indexdef, 'USING btree ', 2) FROM pg_indexes WHERE schemaname || '.' ||"
            + " tablename = '"
            + table
            + "'",
        columns);
  }

  @Test
  @Order(LAST)
  void aFreshCheckoutPlansNoChanges() throws IOException {
    spareDbt();
    Files.move(project.folder().resolve(".cache"), project.folder().resolve(".old-cache"));
    project.reload();
    assertThat(project.preview("2024-01-04").changes()).isEmpty();
  }
}
