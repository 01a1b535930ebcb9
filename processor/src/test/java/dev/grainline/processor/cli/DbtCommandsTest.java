package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.compile.Jars;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on a folder for dbt. */
class DbtCommandsTest {
  private static final String PROJECT =
      "@Project(name = \"shop\", start = \"2024-01-01\", targets = {TargetTool.DBT,"
          + " TargetTool.SQLMESH})";
  private static final String COUNTED =
      "@Mart(from = Visit.class) record Counted(@Count long visits) {}";
  private static final String RECORDS =
      """
      @Source("raw.t") record Raw(String id, String note, String other, LocalDate day) {}
      @Entity(from = Raw.class) @Scd2 record Member(@Grain @From("id") String id, @Trim String note) {}
      @Entity(from = Raw.class) @IncrementalByTime("day") record Visit(@Grain String id, @Lower String note, LocalDate day) {}
      """
          + COUNTED;

  @TempDir Path root;
  private Checkout checkout;

  @BeforeEach
  void write() throws IOException {
    checkout = new Checkout(root).with(PROJECT, RECORDS);
    checkout.run("write").succeeded();
  }

  private Map<String, String> files() throws IOException {
    return Folders.contents(checkout.folder());
  }

  @Test
  void checkFindsWhatWriteMendsAndTheStartersStayTheUsers() throws IOException {
    Files.writeString(checkout.folder().resolve("dbt_project.yml"), "name: mine\n");
    Files.delete(checkout.folder().resolve("profiles.yml"));
    checkout.run("check").succeeded();
    checkout.edit(COUNTED, "");
    checkout.edit("@Lower", "@NotNull");

    Checkout.Result check = checkout.run("check");
    assertThat(check.refused() + check.out())
        .contains("obsolete: models/gold/gold__mart_counted.sql");
    assertThat(check.refused() + check.out()).contains("stale: models/silver/silver__visit.sql");
    checkout.run("write").succeeded();
    checkout.run("check").succeeded();
    assertThat(
            files().keySet().stream()
                .filter(path -> path.matches(".*(counted|profiles).*"))
                .toList())
        .isEmpty();
    assertThat(files()).containsEntry("dbt_project.yml", "name: mine\n");
  }

  @Test
  void anEditedTestAndTheOtherTargetAreRefused() throws IOException {
    assertThat(checkout.run("write", "--target", "sqlmesh").refused()).contains("dbt");
    String test = "tests/silver/silver__visit__grain.sql";
    Files.writeString(checkout.folder().resolve(test), files().get(test) + "LIMIT 0\n");
    assertThat(checkout.run("write").refused()).contains(test);
  }

  @Test
  void theHistoryGuardStands() throws IOException {
    Map<String, String> before = files();
    checkout.edit("@From(\"id\")", "@From(\"other\")");
    assertThat(checkout.run("write").refused()).contains("--allow-history-loss silver.member");
    checkout.edit("@From(\"other\")", "@From(\"id\")");
    checkout.edit("@Scd2", "");
    assertThat(checkout.run("write").refused()).contains("--allow-history-loss silver.member");
    assertThat(files()).isEqualTo(before);
    checkout.run("write", "--allow-history-loss", "silver.member").succeeded();
    assertThat(files()).doesNotContainKey("models/silver/silver__member__staged.sql");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          updatedAt = "seen"  | updatedAt = "saved"  | Keep updatedAt
          observedAt = "seen" | observedAt = "saved" | Keep observedAt
          validFrom = "since" | validFrom = "starts" | @Scd2(validFrom = "since", validTo = "valid_to")
          """)
  void theHistoryGuardKnowsHowVersionsAreDated(String before, String after, String wayOut)
      throws IOException {
    checkout.edit(
        COUNTED,
        """
        @Source("raw.s") record Stamped(String id, String note, Instant seen, Instant saved) {}
        @Entity(from = Stamped.class) @Scd2(%s)
        record Dated(@Grain String id, String note, Instant seen, Instant saved) {}
        """
            .formatted(before));
    checkout.run("write").succeeded();
    checkout.edit(before, after);
    assertThat(checkout.run("write").refused()).contains(wayOut);
  }

  @Test
  void explainGivesTheCommandThatRebuildsWhatHasChanged() throws IOException {
    assertThat(checkout.run("explain").succeeded()).doesNotContain("dbt build");
    checkout.edit("@Trim", "@Upper");
    assertThat(checkout.run("explain").succeeded())
        .contains("dbt build --select silver__member__staged+\n");
    checkout.run("write").succeeded();

    checkout.edit("@Lower", "@Trim");
    String refresh = "dbt build --full-refresh --select silver__visit+";
    assertThat(checkout.run("explain").succeeded())
        .containsMatch("(?s)silver.visit.*gold.mart_counted.*\\Q" + refresh);
    assertThat(checkout.run("write").err()).contains(refresh);
  }

  @Test
  void javacEmitsEachTargetAndReportsWhatEitherRefuses() throws IOException {
    String sample = RECORDS + "\n//// shop/package-info\n" + PROJECT;
    Jars.Build build = new Jars(root).build(sample);
    assertThat(build.files()).containsKey("models/silver/member.sql");
    assertThat(Folders.contents(build.root().resolve("generated/dbt"))).isEqualTo(files());
    assertThat(
            new Jars(root)
                .build(
                    sample.replace("@Scd2", "@Scd2 @Property(name = \"stamp\", value = \"'2'\")"))
                .error())
        .startsWith("[unsupported-by-target]");
    assertThat(new Jars(root).build(sample.replace("@Trim", "@From(\"nope\")")).error())
        .startsWith("[unknown-component]");
  }

  @Test
  void watchWritesWhatWriteWould() throws Exception {
    BlockingQueue<String> answers = new LinkedBlockingQueue<>();
    PrintWriter printed =
        new PrintWriter(
            new StringWriter() {
              @Override
              public void flush() {
                if (toString().contains("Waiting for the next save")) {
                  answers.add(toString());
                  getBuffer().setLength(0);
                }
              }
            },
            true);
    Thread watching =
        new Thread(
            () ->
                Main.run(
                    printed,
                    printed,
                    "watch",
                    checkout.sources().toString(),
                    "--to",
                    checkout.folder().toString()));
    watching.start();
    try {
      assertThat(answers.poll(2, TimeUnit.MINUTES)).contains("is up to date");
      checkout.edit("@Lower", "@Upper");
      String answer;
      // It may see the file while that is half saved.
      do {
        answer = answers.poll(2, TimeUnit.MINUTES);
        assertThat(answer).isNotNull();
      } while (!answer.contains("updated: models/silver/silver__visit.sql"));
    } finally {
      watching.interrupt();
      watching.join();
    }
    checkout.run("check").succeeded();
  }
}
