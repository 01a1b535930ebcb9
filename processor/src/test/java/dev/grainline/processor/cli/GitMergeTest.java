package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two branches edit different records, each runs {@code write}, and git merges them. */
class GitMergeTest {
  private static final String MANIFEST = "sqlmesh/grainline.d/silver/a.json";

  private static final String SIZE = "@From(\"id\") Integer size";

  @TempDir Path root;
  private Checkout checkout;

  @BeforeEach
  void commitTheBase() throws Exception {
    checkout =
        new Checkout(root)
            .with(
                Checkout.SHOP,
                """
                //// shop/A
                @Source("raw.a") record RawA(int id, String name, String city) {}
                @Entity(from = RawA.class) @Scd2 record A(@Grain int id, String name) {}
                //// shop/B
                @Source("raw.b") record RawB(int id, String title, int cId) {}
                @Entity(from = RawB.class) record B(@Grain int id, @References(C.class) int cId) {}
                //// shop/C
                @Source("raw.c") record RawC(int id, String label, String colour) {}
                @Entity(from = RawC.class) record C(@Grain int id, String label) {}
                //// shop/Kept
                @Entity(from = C.class) @IncrementalByKey record Kept(@Grain String label) {}
                //// shop/M1
                @Source("raw.m1") record M1(int id) {}
                //// shop/M2
                @Source("raw.m2") record M2(int id) {}
                //// shop/Wide
                @Mart(from = B.class) record Wide(@Grain int id, C c) {}
                """);
    git("init", "-b", "main");
    writeAndCommit();
    git("branch", "other");
  }

  @Test
  void editsOfNeighboursMerge() throws Exception {
    checkout.edit("String name, String city)", "String name, String city, String zip)");
    checkout.edit("@Grain int id, String name)", "@Grain int id, String name, String zip)");
    switchBranch();
    checkout.edit("String title, int cId)", "String title, int cId, long views)");

    assertMergesAndChecks();
  }

  @Test
  void newNeighboursMerge() throws Exception {
    String added =
        "//// shop/A#\n"
            + "@Source(\"raw.a#\") record RawA#(int id) {} @Entity(from = RawA#.class) @Scd2 record"
            + " A#(@Grain int id, @Sql(\"1\") int one) {}";
    checkout.with(added.replace('#', '1'));
    switchBranch();
    checkout.with(added.replace('#', '2'));

    assertMergesAndChecks();
  }

  @Test
  void removedNeighboursMergeWithANewOne() throws Exception {
    Files.delete(checkout.sources().resolve("shop/M1.java"));
    switchBranch();
    Files.delete(checkout.sources().resolve("shop/M2.java"));
    checkout.with("//// shop/M0\n@Source(\"raw.m0\") record M0(String other) {}");

    assertMergesAndChecks();
  }

  @Test
  void theLastCallOfAMacroGoesWhileAnotherComes() throws Exception {
    checkout.edit(
        "@Grain int id, C c)", "@Grain int id, C c, @From(\"c.label\") @Trim String bare)");
    writeAndCommit();
    git("branch", "--force", "other");
    checkout.edit("@Trim String bare", "String bare");
    switchBranch();
    checkout.edit("@Grain int id, @References", "@Grain int id, @Trim String title, @References");

    assertMergesAndChecks();
  }

  @Test
  void anotherKeyUpstreamMergesWithAnEditOfItsReaders() throws Exception {
    checkout.edit("@Grain int id, String label)", "@Grain int id, @Trim String label)");
    checkout.run("write", "--allow-history-loss", "silver.kept").succeeded();
    switchBranch();
    checkout.edit("@Grain String label)", "@Grain String label, Integer id)");
    checkout.edit("@Grain int id, C c)", "@Grain int id, C c, @From(\"id\") int again)");

    assertMergesAndChecks();
  }

  @Test
  void aChangeUpstreamThatSqlDoesNotShowMergesWithANewReader() throws Exception {
    checkout.edit(
        "@Grain int id, String label)",
        "@Grain int id, @Column(\"label\") @From(\"label\") String caption)");
    checkout.edit("@Grain String label)", "@Grain @From(\"caption\") String label)");
    switchBranch();
    checkout.with("//// shop/Reader\n@Mart(from = B.class) record Reader(@Grain int id, C c) {}");

    assertMergesAndChecks();
  }

  @Test
  void aKeyThatOnlyTheMergeChangesIsGuarded() throws Exception {
    checkout.edit("@Grain int id, @References", "@Grain @Sql(\"id + 1\") int id, @References");
    switchBranch();
    checkout.with(
        "//// shop/Seen\n@Entity(from = B.class) @IncrementalByKey record Seen(@Grain int id) {}");

    assertThat(merge()).isEmpty();
    assertThat(checkout.run("check").out()).startsWith("stale: grainline.d/silver/seen.json");
    assertThat(checkout.run("write").refused()).contains("silver.seen: The key id was `id`");
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "diff3"})
  void writeResolvesTwoEditsOfOneRecord(String style) throws Exception {
    git("config", "merge.conflictStyle", style);
    editBothSidesOfA();

    assertThat(merge()).contains(MANIFEST);
    settleA("String name, String city, " + SIZE);
    assertThat(checkout.run("check").out()).contains("merge conflict: grainline.d/silver/a.json");
    assertThat(checkout.run("explain").refused()).contains("Run `grainline write` to resolve it");
    assertThat(checkout.run("write").succeeded())
        .contains("resolved merge conflict: grainline.d/silver/a.json\n");
    assertAsIfWrittenAnew();
  }

  @Test
  void aFileThatBothRecordsFeedIsResolvedToo() throws Exception {
    checkout.edit("@Grain int id, String label)", "@Grain int id, String label, String colour)");
    switchBranch();
    checkout.edit("@Mart(from = B.class)", "@Mart(from = B.class, where = \"id > 0\")");

    assertThat(merge()).containsExactly("sqlmesh/models/gold/mart_wide.sql");
    checkout.run("write").succeeded();
    assertAsIfWrittenAnew();
  }

  @Test
  void theGuardIsNotFooledByOneSidesManifest() throws Exception {
    editBothSidesOfA();
    merge();

    // A careless merge of the records, with one side's manifest.
    git("checkout", "--ours", MANIFEST);
    settleA("String name, " + SIZE);

    assertThat(checkout.run("write").refused()).contains("silver.a: The column city is dropped");
  }

  private void editBothSidesOfA() throws Exception {
    checkout.edit("@Grain int id, String name)", "@Grain int id, String name, String city)");
    switchBranch();
    checkout.edit("@Grain int id, String name)", "@Grain int id, String name, " + SIZE + ")");
  }

  private void settleA(String components) throws Exception {
    git("checkout", "--ours", "src/shop/A.java");
    checkout.edit("String name, " + SIZE, components);
  }

  private void assertMergesAndChecks() throws Exception {
    assertThat(merge()).isEmpty();
    assertThat(git("log", "--merges", "--oneline")).hasSize(1);
    checkout.run("check").succeeded();
  }

  private void assertAsIfWrittenAnew() throws IOException {
    Map<String, String> merged = Folders.contents(checkout.folder());
    Files.move(checkout.folder(), root.resolve("merged"));
    checkout.run("write").succeeded();
    assertThat(merged).isEqualTo(Folders.contents(checkout.folder()));
  }

  private void switchBranch() throws Exception {
    writeAndCommit();
    git("checkout", "other");
  }

  /** Gives the files in conflict. */
  private List<String> merge() throws Exception {
    writeAndCommit();
    start("merge", "main").waitFor();
    return git("diff", "--name-only", "--diff-filter=U");
  }

  private void writeAndCommit() throws Exception {
    checkout.run("write").succeeded();
    git("add", ".");
    git("commit", "-m", "Edit");
  }

  private List<String> git(String... args) throws Exception {
    Process git = start(args);
    List<String> lines = git.inputReader().lines().toList();
    assertWithMessage("%s", lines).that(git.waitFor()).isEqualTo(0);
    return lines;
  }

  private Process start(String... args) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"));
    command.addAll(List.of(args));
    ProcessBuilder git =
        new ProcessBuilder(command).directory(root.toFile()).redirectErrorStream(true);
    git.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    git.environment().putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
    return git.start();
  }
}
