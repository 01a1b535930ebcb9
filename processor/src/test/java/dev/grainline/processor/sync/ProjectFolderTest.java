package dev.grainline.processor.sync;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.generated;
import static dev.grainline.processor.sync.Folders.headlines;
import static dev.grainline.processor.sync.Folders.put;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFolderTest {
  private static final String A = "models/silver/a.sql";
  private static final String B = "audits/silver/b.sql";
  private static final Map<String, String> FIRST =
      generated("shop", Map.of(A, "SELECT 1\n", B, "SELECT 'é'\n"));
  private static final Map<String, String> A_CHANGED =
      generated("shop", Map.of(A, "SELECT 2\n", B, "SELECT 'é'\n"));
  private static final Map<String, String> B_GONE = generated("shop", Map.of(A, "SELECT 1\n"));

  @TempDir Path temp;
  private Path root;
  private ProjectFolder folder;

  @BeforeEach
  void writeFirst() throws Exception {
    root = temp.resolve("new/sqlmesh");
    folder = new ProjectFolder(root);
    folder.write(FIRST, false);
  }

  @Test
  void writesExactlyTheGeneratedFiles() throws Exception {
    assertThat(contents(root)).isEqualTo(FIRST);
    assertThat(root.toFile().list())
        .asList()
        .containsExactly("audits", "models", "config.yaml", "grainline.d", "grainline.json");
    assertThat(folder.compare(FIRST)).isEmpty();
  }

  @Test
  void compareChangesNothing() throws Exception {
    assertThat(headlines(folder.compare(A_CHANGED))).containsExactly("stale: " + A);
    assertThat(contents(root)).isEqualTo(FIRST);
    Path absent = temp.resolve("absent");
    assertThat(headlines(new ProjectFolder(absent).compare(B_GONE)))
        .containsExactly(
            "missing: " + A, "missing: " + Folders.partOf(A), "missing: grainline.json")
        .inOrder();
    assertThat(Files.exists(absent)).isFalse();
  }

  @Test
  void diffLeadsFromTheFolderToTheRecords() throws Exception {
    assertThat(folder.compare(A_CHANGED).get(0).diff())
        .containsAtLeast("--- a/" + A, "+++ b/" + A, "-SELECT 1", "+SELECT 2")
        .inOrder();
    assertThat(folder.compare(B_GONE).get(0).diff())
        .containsAtLeast("+++ /dev/null", "-SELECT 'é'");
  }

  @Test
  void leavesIdenticalFilesAlone() throws Exception {
    Files.setLastModifiedTime(root.resolve(B), FileTime.fromMillis(0));
    folder.write(A_CHANGED, false);
    assertThat(contents(root)).isEqualTo(A_CHANGED);
    assertThat(Files.getLastModifiedTime(root.resolve(B)).toMillis()).isEqualTo(0);
  }

  @Test
  void removesOnlyTheFoldersThatItEmptied() throws Exception {
    Files.createDirectory(root.resolve("macros"));
    folder.write(B_GONE, false);
    assertThat(contents(root)).isEqualTo(B_GONE);
    assertThat(Files.exists(root.resolve("audits"))).isFalse();
    assertThat(Files.exists(root.resolve("macros"))).isTrue();
  }

  @Test
  void keepsTheUsersFilesEvenWithForce() throws Exception {
    Map<String, String> mine =
        Map.of(
            "config.yaml",
            "project: mine\n",
            "audits/silver/mine.sql",
            "SELECT 3\n",
            "models/copied_then_edited.sql",
            FIRST.get(A) + "WHERE x\n",
            "models/silver/a.sql.orig",
            FIRST.get(A),
            "backup/a.sql",
            FIRST.get(A));
    for (Map.Entry<String, String> file : mine.entrySet()) {
      put(root, file.getKey(), file.getValue());
    }
    assertThat(folder.compare(FIRST)).isEmpty();
    folder.write(B_GONE, true);
    assertThat(contents(root)).containsAtLeastEntriesIn(mine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"config.yml", "config.py"})
  void writesNoStarterBesideAnotherConfig(String config) throws Exception {
    Files.move(root.resolve("config.yaml"), root.resolve(config));
    assertThat(folder.write(FIRST, false)).isEmpty();
    assertThat(contents(root)).doesNotContainKey("config.yaml");
  }

  @Test
  void refusesAnEditedFileUnlessForced() throws Exception {
    put(root, A, FIRST.get(A) + "-- mine\n");
    assertRefusedUntilForced(B_GONE, "hand-edited: " + A);
  }

  @Test
  void refusesToPruneAnEditedFile() throws Exception {
    put(root, B, "SELECT 'header gone too'\n");
    assertRefusedUntilForced(B_GONE, "hand-edited: " + B);
  }

  @Test
  void refusesAForeignFile() throws Exception {
    folder.write(B_GONE, false);
    put(root, B, "SELECT 'mine'\n");
    assertRefusedUntilForced(A_CHANGED, "foreign: " + B);
  }

  @Test
  void refusesAConflictedModel() throws Exception {
    put(root, A, "<<<<<<< HEAD\nSELECT 1\n=======\nSELECT 2\n>>>>>>> other\n");
    assertRefusedUntilForced(A_CHANGED, "merge conflict: " + A);
  }

  @Test
  void bytesThatAreNotUtf8AreAnEdit() throws Exception {
    Files.write(root.resolve(A), new byte[] {(byte) 0xff, 0});
    assertThat(headlines(folder.compare(FIRST))).containsExactly("hand-edited: " + A);
  }

  @Test
  void crlfAndBomAreNoEdit() throws Exception {
    for (Map.Entry<String, String> file : FIRST.entrySet()) {
      put(root, file.getKey(), "\uFEFF" + file.getValue().replace("\n", "\r\n"));
    }
    assertThat(folder.write(FIRST, false)).isEmpty();
    assertThat(headlines(folder.write(generated("shop", Map.of(A, "SELECT 2\n")), false)))
        .containsExactly("obsolete: " + B, "stale: " + A, "obsolete: " + Folders.partOf(B));
  }

  @Test
  void aGeneratedCrlfIsNoEdit() throws Exception {
    Map<String, String> withCrlf = generated("shop", Map.of(A, "SELECT 'a\r\nb'\n"));
    folder.write(withCrlf, false);
    assertThat(folder.compare(withCrlf)).isEmpty();
    assertThat(headlines(folder.compare(B_GONE))).contains("stale: " + A);
  }

  @Test
  void neverWritesTheManifestThroughALinkedFolder() throws Exception {
    Path parts = root.resolve("grainline.d");
    Files.createSymbolicLink(parts, Files.move(parts, temp.resolve("outside")));

    assertThat(assertThrows(Refusal.class, () -> folder.write(B_GONE, true)))
        .hasMessageThat()
        .contains("grainline.d is a symbolic link");
  }

  @Test
  void neverWritesThroughALinkedFolder() throws Exception {
    Path outside = Files.move(root.resolve("models/silver"), temp.resolve("outside"));
    Files.createSymbolicLink(root.resolve("models/silver"), outside);
    assertThat(assertThrows(Refusal.class, () -> folder.write(A_CHANGED, true)))
        .hasMessageThat()
        .contains("silver is a symbolic link");
    assertThat(contents(outside)).containsExactly("a.sql", FIRST.get(A));
  }

  @ParameterizedTest
  @ValueSource(strings = {"audits", "audits/silver", B})
  void neverPrunesThroughALink(String linked) throws Exception {
    Files.createSymbolicLink(
        root.resolve(linked), Files.move(root.resolve(linked), temp.resolve("outside")));
    folder.write(B_GONE, true);
    assertThat(Files.readString(root.resolve(B))).isEqualTo(FIRST.get(B));
  }

  @ParameterizedTest
  @ValueSource(strings = {A, "grainline.json", "grainline.d/" + A + ".json"})
  void forceReplacesALinkAndNotItsTarget(String linked) throws Exception {
    Path outside = Files.move(root.resolve(linked), temp.resolve("outside"));
    Files.createSymbolicLink(root.resolve(linked), outside);
    assertRefusedUntilForced(A_CHANGED, "foreign: " + linked);
    assertThat(Files.readString(outside)).isEqualTo(FIRST.get(linked));
  }

  @Test
  void theFolderItselfMayBeALink() throws Exception {
    new ProjectFolder(Files.createSymbolicLink(temp.resolve("link"), root)).write(B_GONE, false);
    assertThat(contents(root)).isEqualTo(B_GONE);
  }

  @Test
  void neverReplacesAFolder() throws Exception {
    Files.delete(root.resolve(A));
    put(root, A + "/notes.txt", "mine");
    assertThat(assertThrows(Refusal.class, () -> folder.write(FIRST, true)))
        .hasMessageThat()
        .contains("a.sql is a folder");
  }

  private void assertRefusedUntilForced(Map<String, String> wanted, String headline)
      throws Exception {
    Map<String, String> before = contents(root);
    assertThat(headlines(folder.compare(wanted))).contains(headline);
    assertThat(assertThrows(Refusal.class, () -> folder.write(wanted, false)))
        .hasMessageThat()
        .contains(headline);
    assertThat(contents(root)).isEqualTo(before);
    folder.write(wanted, true);
    assertThat(contents(root)).isEqualTo(wanted);
  }
}
