package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import dev.grainline.processor.run.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A project runs for two days, is taken over, and runs for two more beside an untouched twin. */
@Tag("long")
class TakeOverIT extends Scenario {
  private Workspace workspace;
  private String report;
  private Outcome plan;
  private Tables twin;

  @Override
  protected void play() {
    spareDbt();
    assumeTrue(engine != Engine.TRINO);
    try {
      twin = leftAlone();
      Library library = new Library(project, engine);
      start(library);
      project.reload();
      workspace = new Workspace(project.folder().resolve("java"), project.folder());
      report = workspace.takeOver("--take-over").succeeded();
      followTheReport();
      carryOn(library);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Tables leftAlone() throws IOException {
    try (LiveProject untouched = new LiveProject(engine)) {
      Library library = new Library(untouched, engine);
      start(library);
      carryOn(library);
      return Tables.of(untouched::query, "raw\\..*|ref\\.branches\\.zip");
    }
  }

  private static void start(Library library) throws IOException {
    library.write();
    library.load(1);
    library.project().plan("2024-01-02 12:00:00").succeeded();
    library.load(2);
    library.project().run("2024-01-03 12:00:00").succeeded();
  }

  private void followTheReport() throws IOException {
    assertThat(report)
        .contains(
            "which were left: facts.copied, facts.loan_text. To keep their rows, add forward_only"
                + " true");
    edit("models/facts/loan_text.sql", "'%Y-%m-%d')", "'%Y-%m-%d'), forward_only true");
    List<String> allowed =
        Pattern.compile("--allow-destructive-model (\\S+)")
            .matcher(report)
            .results()
            .map(flag -> flag.group(1))
            .toList();
    plan = project.planAllowing(allowed, "2024-01-03 12:00:00").succeeded();
  }

  private static void carryOn(Library library) {
    for (int day = 3; day <= 4; day++) {
      library.load(day);
      library.project().run("2024-01-0" + (day + 1) + " 12:00:00").succeeded();
    }
  }

  @Test
  void everyTableEqualsItsTwin() {
    assertThat(twin.filled()).isAtLeast(60);
    twin.assertAllIn(project::query);
  }

  @Test
  void historyIsWholeThoughTheSourcesHaveLetItGo() {
    project.assertRows(
        "SELECT id, tier, CAST(since AS DATE), CAST(until AS DATE) FROM history.member WHERE id IN"
            + " (1, 3)",
        """
        1 | basic | 1970-01-01 | 2024-01-03
        1 | gold  | 2024-01-03 | 2024-01-04
        1 | basic | 2024-01-04 | 2024-01-05
        1 | gold  | 2024-01-05 | NULL
        3 | gold  | 1970-01-01 | 2024-01-03
        """);
    project.assertRows("SELECT count(*) FROM facts.loan", "12");
    project.assertRows("SELECT count(*) FROM history.latest_loan", "12");
  }

  @Test
  void theReportCountsWhatThePlanKeepsAndRebuilds() {
    List<String> built =
        plan.changes().entrySet().stream()
            .filter(
                change ->
                    !change.getValue().equals("ADDED")
                        && !change.getKey().matches("raw\\..*|facts\\.paid|no_free_loans"))
            .map(change -> change.getKey())
            .toList();
    List<String> kept =
        built.stream().filter(model -> project.physicalTables(model).size() == 1).sorted().toList();
    List<String> named =
        List.of(
            report
                .replaceFirst("(?s).*keeps the rows of 12 models: (.*?)\\.\\n.*", "$1")
                .split(", "));
    // No input of facts.copied has changed in a way that SQLMesh takes to be breaking.
    assertThat(kept)
        .containsExactlyElementsIn(
            Stream.concat(named.stream(), Stream.of("facts.loan_text", "facts.copied")).toList());
    assertThat(report).contains("It rebuilds up to " + (built.size() - named.size()) + " models");
  }

  @Test
  void theReportSaysWhatIsLeftAndWhy() {
    assertThat(linesOf("left"))
        .containsExactly(
            "facts.copied, since no annotation stands for the kind CUSTOM.",
            "facts.elsewhere, since it is written for redshift, and SQLMesh translates it.",
            "facts.loan_text, since its time column ds is TEXT, and a record needs a DATE or a"
                + " TIMESTAMP.",
            "facts.paid, since no annotation stands for the kind EMBEDDED.",
            "facts.scores, since it is a Python model.",
            "history.seen, since it reads one interval at a time, and a record of its kind reads"
                + " its whole input.",
            "ref.holidays, since its csv_settings has delimiter, and a @Seed is plain CSV.");
    assertThat(report)
        .contains(
            "Taken over: 57 of 64 models, and 4 external models.\n"
                + "Left as they are: 7.\n"
                + "Grains: 20 declared, 32 derived, 3 with none.");
  }

  @Test
  void findingsAreListedAndSuppressed() throws IOException {
    assertThat(linesOf("finding").stream().map(line -> line.replaceFirst("].*", "]")).toList())
        .containsExactly(
            "facts.loan_midnight: [wrong-time-macro]",
            "history.first_fee: [stale-keys]",
            "marts.inflated: [fan-out]",
            "marts.versions: [history-without-time]");
    assertThat(workspace.declaration("marts/Inflated")).contains("@SuppressWarnings(\"fan-out\")");
  }

  @Test
  void notesSayWhatStopsVaryingAndWhatChanges() {
    assertThat(linesOf("note"))
        .containsAtLeast(
            "facts.loan_day: Its macros and variables were expanded, and no longer vary:"
                + " @in_cents.",
            "facts.loan_jinja: Its macros and variables were expanded, and no longer vary: Jinja.",
            "marts.by_tier: Its name was @{marts}.by_tier, and no longer varies.",
            "ref.branches: 1 row changes in zip: SQLMesh made 2155.0 of 02155, which is now 02155.",
            "staging.pings: It declared no grain, and none could be proved, so it says @NoGrain.");
    project.assertRows(
        "SELECT id, zip, country FROM ref.branches", "1 | 02155 | US\n2 | NULL | NULL");
  }

  @Test
  void aQueryKeepsItsLayoutAndComments() throws IOException {
    assertThat(Files.readString(workspace.file("staging/Loans")))
        .contains(
            """
                -- The till writes \\\"\"\"voided\\\"\"\" loans as C:\\\\void.
                SELECT id,   member_id, book_id,
                       lent_at, /* in UTC */ fee,
            """);
  }

  @Test
  void aModelThatOnlyRenamesAndCastsIsAMapping() throws IOException {
    assertThat(workspace.declaration("staging/Books"))
        .startsWith("@Entity(from = RawBooks.class, name = \"staging.books\") public record");
    // On PostgreSQL this one keeps its query, for the sake of its unit test.
    assumeTrue(engine == Engine.DUCKDB);
    String members = workspace.declaration("staging/Members");
    assertThat(members)
        .startsWith(
            "@Entity(from = RawMembers.class, name = \"staging.members\") @View @Tags({\"people\","
                + " \"daily\"}) @OwnedBy(\"desk\") @Audit(");
    assertThat(members)
        .endsWith(
            "Members(@Grain @NotNull Long id, @NotNull @Length(min = 1, max = 40) String name,"
                + " @OneOf({\"basic\", \"gold\"}) String tier, @From(\"branchId\") Integer branch,"
                + " @Sql(\"CAST(changed_at AS DATE)\") LocalDate changedOn) {}");
  }

  @Test
  void whatIsLeftBecomesAManagedSource() throws IOException {
    assertThat(workspace.declaration("facts/FactsScores"))
        .isEqualTo(
            "@Source(value = \"facts.scores\", managed = true) public record FactsScores(@Grain"
                + " Integer memberId, Double score) {}");
  }

  @Test
  void replacedFilesAreMovedAndSharedOnesStay() {
    assertThat(
            Stream.of(
                    "models/staging/loans.sql",
                    "models/branch/members.sql",
                    "external_models.yaml",
                    "audits/amounts.sql",
                    "audits/shared.sql",
                    "models/facts/scores.py",
                    "seeds/tiers.csv")
                .filter(file -> Files.exists(project.folder().resolve("replaced").resolve(file)))
                .toList())
        .containsExactly(
            "models/staging/loans.sql",
            "models/branch/members.sql",
            "external_models.yaml",
            "audits/amounts.sql");
  }

  @Test
  void theRecordsCompileQuietlyToTheFilesThatWereWritten() throws IOException {
    workspace.compile();
    Workspace.grainline("check", workspace.sources(), "--to", project.folder()).succeeded();
  }

  @Test
  @Order(LAST)
  void unitTestsPassAfterTheEditsThatTheNotesAskFor() throws IOException {
    assertThat(linesOf("note").stream().filter(note -> note.startsWith("The test")).toList())
        .containsExactly(
            "The test tests/test_edited.yaml::test_ranked needs an edit: the CTEs now lie inside a"
                + " subquery, where SQLMesh does not look. Remove ctes from its outputs.",
            "The test tests/test_edited.yaml::test_latest needs an edit: the query now runs in"
                + " history.latest_loan__staged. Name that as its model.");
    edit("tests/test_edited.yaml", "    ctes:\n      spent: [{member_id: 1, fees: 2}]\n", "");
    edit("tests/test_edited.yaml", "history.latest_loan", "history.latest_loan__staged");
    assertThat(project.unitTests()).startsWith("4 passed");
  }

  private List<String> linesOf(String label) {
    return report
        .lines()
        .filter(line -> line.startsWith(label + ": "))
        .map(line -> line.substring(label.length() + 2))
        .toList();
  }

  private void edit(String file, String old, String replacement) throws IOException {
    Path path = project.folder().resolve(file);
    assertThat(Files.readString(path)).contains(old);
    Files.writeString(path, Files.readString(path).replace(old, replacement));
    project.reload();
  }
}
