package dev.grainline.processor.sync;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.generated;
import static dev.grainline.processor.sync.Folders.headlines;
import static dev.grainline.processor.sync.Folders.put;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.ManifestReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestRecoveryTest {
  private static final String MANIFEST = "grainline.json";
  private static final String PART = Folders.partOf("models/b.sql");
  private static final Map<String, String> OLD =
      generated("shop", Map.of("models/a.sql", "SELECT 1\n", "models/b.sql", "SELECT 2\n"));
  private static final Map<String, String> NEW =
      generated("shop", Map.of("models/a.sql", "SELECT 3\n"));

  @TempDir Path temp;
  private Path root;
  private ProjectFolder folder;

  @BeforeEach
  void writeOld() throws Exception {
    root = temp.resolve("sqlmesh");
    folder = new ProjectFolder(root);
    folder.write(OLD, false);
  }

  @Test
  void fingerprintsStandInForAMissingManifest() throws Exception {
    for (String path : OLD.keySet()) {
      if (Manifest.holds(path)) {
        Files.delete(root.resolve(path));
      }
    }
    put(root, "models/b.sql", OLD.get("models/b.sql") + "-- mine\n");
    assertThat(refusal(false)).contains("hand-edited: models/b.sql");
    put(root, "models/b.sql", OLD.get("models/b.sql"));
    folder.write(NEW, false);
    assertThat(contents(root)).isEqualTo(NEW);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{}",
        "{\"formatVersion\": 1, \"proj",
        "{\"formatVersion\": \"1\"}",
        "{\"formatVersion\": 2, \"project\": \"shop\", \"files\": []}",
        "{\"formatVersion\": 2, \"project\": \"shop\", \"dialect\": \"duckdb\"}",
        "{\"formatVersion\": 0, \"project\": \"shop\", \"files\": {}}",
        "{\"formatVersion\": 1, \"project\": null, \"files\": {}}",
        "{\"formatVersion\": 1, \"project\": \"shop\", \"files\": []}",
        "{\"formatVersion\": 1, \"project\": \"shop\", \"files\": {}} and more"
      })
  void aCorruptManifestIsRefusedUnlessForced(String text) throws Exception {
    put(root, MANIFEST, text);
    assertThat(refusal(false)).containsMatch("grainline.json is corrupt: .* delete it");
    assertThrows(Refusal.class, () -> folder.compare(NEW));
    folder.write(NEW, true);
    assertThat(contents(root)).isEqualTo(NEW);
  }

  @Test
  void deepNestingIsCorrupt() {
    assertThat(ManifestReading.of(Map.of(MANIFEST, "[".repeat(100_000))).faults())
        .containsKey(MANIFEST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../mine.sql", "models/../../mine.sql", "TEMP/mine.sql", "config.yaml"})
  void aListedPathNeverLeadsOutside(String path) throws Exception {
    Path mine = put(temp, "mine.sql", OLD.get("models/b.sql"));
    put(root, PART, OLD.get(PART).replace("models/b.sql", path.replace("TEMP", temp.toString())));
    assertThat(refusal(false)).contains("outside the generated folders");
    folder.write(NEW, true);
    assertThat(Files.exists(mine)).isTrue();
    assertThat(contents(root)).isEqualTo(NEW);
  }

  @Test
  void aNewerManifestIsRefusedEvenWithForce() throws Exception {
    put(root, MANIFEST, "{\"formatVersion\": 3, \"files\": 7}");
    assertThat(refusal(true)).containsMatch("format version 3.* Upgrade Grainline");
    put(root, MANIFEST, conflict(OLD.get(MANIFEST), "{\"formatVersion\": 3}\n"));
    assertThat(refusal(true)).contains("format version 3");
  }

  @Test
  void anotherProjectsFolderIsRefusedUnlessForced() throws Exception {
    String other = OLD.get(MANIFEST).replace("shop", "flights");
    put(root, MANIFEST, conflict(other, other));
    assertThat(refusal(false)).contains("belongs to project \"flights\"");
    put(root, MANIFEST, other);
    assertThat(refusal(false))
        .contains("belongs to project \"flights\", but the records declare \"shop\"");
    folder.write(NEW, true);
    assertThat(contents(root)).isEqualTo(NEW);
  }

  @Test
  void writeResolvesAConflictedManifest() throws Exception {
    put(root, MANIFEST, conflict(NEW.get(MANIFEST), OLD.get(MANIFEST)));
    assertThat(headlines(folder.compare(NEW))).contains("merge conflict: grainline.json");
    folder.write(NEW, false);
    assertThat(contents(root)).isEqualTo(NEW);
  }

  @Test
  void writeResolvesAConflictWhoseSidesAreNotJson() throws Exception {
    put(root, MANIFEST, conflict("{,\n", "}\n"));
    folder.write(NEW, false);
    assertThat(contents(root)).isEqualTo(NEW);
  }

  @Test
  void aFileThatOneSideListsIsStillGuarded() throws Exception {
    put(root, PART, conflict(OLD.get(PART).replace("b.sql", "c.sql"), OLD.get(PART)));
    put(root, "models/b.sql", "SELECT 'mine'\n");
    assertThat(refusal(false)).contains("hand-edited: models/b.sql");
  }

  private static String conflict(String ours, String theirs) {
    return "<<<<<<< HEAD\n" + ours + "||||||| base\nold\n=======\n" + theirs + ">>>>>>> other\n";
  }

  private String refusal(boolean force) throws IOException {
    Map<String, String> before = contents(root);
    Refusal refusal = assertThrows(Refusal.class, () -> folder.write(NEW, force));
    assertThat(contents(root)).isEqualTo(before);
    return refusal.getMessage();
  }
}
