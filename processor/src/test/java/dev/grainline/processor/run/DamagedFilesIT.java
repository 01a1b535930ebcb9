package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One odd file beside a good one, in a single plan. Only DuckDB reads files. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DamagedFilesIT {
  private static final String COLUMNS =
      "@Grain String id, @NotNull @Decimal(precision = 12, scale = 2) BigDecimal amount";

  private static final String FINE = "2024-01-02 03:04:05.123456789";

  private final StringBuilder records = new StringBuilder();
  private LiveProject project;
  private Outcome outcome;

  @BeforeAll
  void plan() throws IOException {
    project = new LiveProject(Engine.DUCKDB);
    beside("Comma", "", "id,amount\nb,2\ne,1,000.00\n");
    beside("Renamed", "", "id,amount_eur\nb,2\n");
    beside("Titled", "", "Sales,\r\n  \r\nid,amount\n   \r\nb,2\n");
    beside("Swallowed", "", "id\tamount\n\"b\t2\nc\t3\nd\"\t4\n");
    beside("Gapped", "", "id,amount,note\n\"b,2,x\n,\nd\",4,y\n");
    beside("Unclosed", "", "id\tamount\nb\t2\n\"c\t3\nd\t4\n");
    beside("Unquoted", "quote = \"none\"", "id\tamount\n\"b\t2\nd\"\t4\n");
    beside("Footed", "skipTop = 1, skipBottom = 1", "by,Ann\nid,amount\nb,2\nTotal,2\n\n");
    project.write("footed/a.csv", "title\nid,amount\na,1\nTotal,1");
    beside("Mistyped", "", "id,amount\nb,2\nc,x\n");
    beside("Latin", "encoding = \"ISO-8859-1\"", "");
    Files.write(project.folder().resolve("latin/b.csv"), "id,amount\né,2\n".getBytes(ISO_8859_1));
    source(
        "Tilde",
        "tilde.csv",
        "delimiter = \"~\", quote = \"'\", shortRows = true",
        COLUMNS + ", String note");
    project.write("tilde.csv", "id~amount~note\n'a~''b'~1~x\nb~2\n");
    source("Older", "older/*.csv", "", COLUMNS + ", String note, @MayBeMissing String code");
    project.write("older/a.csv", "id,amount,note,code\na,1,n,c\n");
    project.write("older/b.csv", "id,amount\nb,2\n");
    source("Wrapped", "wrapped/*.json", "", COLUMNS);
    project.write("wrapped/a.json", "{\"id\": \"a\", \"amount\": 1}");
    project.write("wrapped/b.json", "{\"data\": [{\"id\": \"b\", \"amount\": 2}]}");
    source("Twice", "twice.jsonl", "", COLUMNS);
    project.write("twice.jsonl", "{\"id\": \"a\", \"amount\": 1, \"amount\": 2}");
    source("Stores", "stores/*/*.csv", "", "String id, String store");
    project.write("stores/store=007/a.csv", "id,store\na,own\nb,\n");
    project.write("stores/store=008/a.csv", "id\nc\n");
    source("Typed", "typed-*.parquet", "", COLUMNS);
    String moments = "Instant moment, String written";
    source("Fine", "fine.parquet", "", moments);
    source("Small", "small.csv", "", moments + ", @Column(\"it's: ${x}\") String note");
    project.write("small.csv", "moment,written,it's: ${x}\n" + FINE + "," + FINE + ",\"\"\n");
    source("Empty", "empty.jsonl", "", "String note");
    project.write("empty.jsonl", "{\"note\": \"\"}");
    project.compile(records.toString());
    project.query(
        "COPY (SELECT 'a' AS id, 1234567.89::DECIMAL(12, 2) AS amount) TO 'typed-a.parquet'");
    project.query("COPY (SELECT 'b' AS id, 1.5::FLOAT AS amount) TO 'typed-b.parquet'");
    project.query(
        "COPY (SELECT TIMESTAMP_NS '" + FINE + "' AS moment, moment AS written) TO 'fine.parquet'");
    outcome = project.plan("2024-01-02");
  }

  private void beside(String name, String options, String other) {
    String folder = name.toLowerCase(Locale.ROOT);
    source(name, folder + "/*.csv", options, COLUMNS);
    project.write(folder + "/a.csv", "id,amount\na,1\n");
    project.write(folder + "/b.csv", other);
  }

  private void source(String name, String path, String options, String columns) {
    records.append(
        "@FileSource(value = \"%s\"%s) record %s(%s) {}\n"
            .formatted(path, options.isEmpty() ? "" : ", " + options, name, columns));
  }

  @AfterAll
  void close() throws IOException {
    project.close();
  }

  @Test
  void whatWouldLoseOrBendARowFailsAndIsNamed() {
    Map<String, String> causes =
        Map.of(
            "bronze.comma",
            "comma/b.csv, line 3: it has 3 cells, and the header 2",
            "bronze.renamed",
            "renamed/b.csv has no column named \"amount\"",
            "bronze.swallowed",
            "swallowed/b.csv, line 2: a quote joins it with the next lines",
            "bronze.gapped",
            "gapped/b.csv, line 2: a quote joins it with the next lines",
            "bronze.unclosed",
            "unclosed/b.csv, line 3: a quote opens a cell and is not closed",
            "bronze.mistyped",
            "x in mistyped/b.csv, line 3",
            "bronze.wrapped",
            "wrapped/b.json has none of the columns id, amount",
            "bronze.twice",
            "twice.jsonl holds an object with a key twice");
    assertWithMessage("%s", outcome.errors())
        .that(outcome.errors().keySet())
        .isEqualTo(causes.keySet());
    causes.forEach((model, cause) -> assertThat(outcome.errors().get(model)).contains(cause));
    // dbt runs all the tests of a view, so a column that is missing is also found to be NULL.
    assertThat(outcome.failed().keySet())
        .isEqualTo(project.pick(Set.of(), Set.of("bronze.renamed", "bronze.wrapped")));
  }

  @Test
  void eachFileIsReadAsIfAlone() {
    assertRows("titled", "a | 1.00\nb | 2.00");
    assertRows("stores", "a | own\nb | NULL\nc | 008");
    assertRows("typed", "a | 1234567.89\nb | 1.50");
  }

  @Test
  void nanosecondsLastOnlyInTextAndAnEmptyStringOnlyInJson() {
    String moments = "2024-01-02 03:04:05.123456 | " + FINE;
    assertRows("fine", moments);
    assertRows("small", moments + " | NULL");
    project.assertRows(
        "SELECT length(note) FROM " + project.physicalTables("bronze.empty").get(0), "0");
  }

  @Test
  void optionsReadWhatWouldFail() {
    assertRows("unquoted", "a | 1.00\n\"b | 2.00\nd\" | 4.00");
    assertRows("footed", "a | 1.00\nb | 2.00");
    assertRows("latin", "a | 1.00\né | 2.00");
    assertRows("tilde", "a~'b | 1.00 | x\nb | 2.00 | NULL");
  }

  @Test
  void aNullableColumnThatAFileLacksIsWarnedOfUnlessThatIsExpected() {
    assertRows("older", "a | 1.00 | n | c\nb | 2.00 | NULL | NULL");
    if (project.isDbt()) {
      assertThat(outcome.warned()).containsExactly("bronze.older", Map.of("files_complete", 1));
      return;
    }
    assertThat(
            outcome.notes().stream()
                .filter(note -> note.contains("has no column"))
                .distinct()
                .toList())
        .containsExactly(
            "bronze.older: older/b.csv has no column note, so its rows have none. If older files"
                + " may lack it, mark the component @MayBeMissing.");
  }

  /** The plan failed, so only the physical tables exist. */
  private void assertRows(String table, String grid) {
    project.assertRows("SELECT * FROM " + project.physicalTables("bronze." + table).get(0), grid);
  }
}
