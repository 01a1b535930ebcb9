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
  private static final String MANIFEST = "sqlmesh/grainline.json";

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
                //// shop/Wide
                @Mart(from = B.class) record Wide(@Grain int id, C c) {}
                """);
    git("init", "-b", "main");
    writeAndCommit();
    git("branch", "other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"merge", "diff3"})
  void onlyTheManifestConflicts(String style) throws Exception {
    git("config", "merge.conflictStyle", style);
    checkout.edit("String name, String city)", "String name, String city, String zip)");
    checkout.edit("@Grain int id, String name)", "@Grain int id, String name, String zip)");
    switchBranch();
    checkout.edit("String title, int cId)", "String title, int cId, long views)");

    assertThat(merge()).containsExactly(MANIFEST);
    assertThat(checkout.run("check").out()).contains("merge conflict: grainline.json");
    assertThat(checkout.run("explain").refused()).contains("Run `grainline write` to resolve it");
    assertThat(checkout.run("write").succeeded())
        .startsWith("resolved merge conflict: grainline.json\n" + checkout.folder());
    assertAsIfWrittenAnew();
  }

  @Test
  void aFileThatBothRecordsFeedIsResolvedToo() throws Exception {
    checkout.edit("@Grain int id, String label)", "@Grain int id, String label, String colour)");
    switchBranch();
    checkout.edit("@Mart(from = B.class)", "@Mart(from = B.class, where = \"id > 0\")");

    assertThat(merge()).containsExactly(MANIFEST, "sqlmesh/models/gold/mart_wide.sql");
    checkout.run("write").succeeded();
    assertAsIfWrittenAnew();
  }

  @Test
  void theGuardIsNotFooledByOneSidesManifest() throws Exception {
    checkout.edit("@Grain int id, String name)", "@Grain int id, String name, String city)");
    switchBranch();
    checkout.edit("String title, int cId)", "String title, int cId, long views)");
    merge();
    // A careless merge of the records, with one side's manifest.
    git("checkout", "--ours", MANIFEST);
    checkout.edit("@Grain int id, String name, String city)", "@Grain int id, String name)");

    assertThat(checkout.run("write").refused()).contains("silver.a: The column city is dropped");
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
