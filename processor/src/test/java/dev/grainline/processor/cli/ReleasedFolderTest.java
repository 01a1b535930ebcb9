package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonParser;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Released;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands on a folder that the first release wrote, with a manifest of version 1. */
class ReleasedFolderTest {
  @TempDir Path root;
  private Checkout shop;

  @BeforeEach
  void checkOut() throws IOException {
    Released.KEYS.checkOut(root);
    shop = new Checkout(root);
  }

  @Test
  void theSameRecordsLoseNoHistory() throws IOException {
    assertThat(shop.run("check").out()).contains("stale: grainline.json");
    assertThat(shop.run("explain").succeeded()).doesNotContain("loses history");

    assertThat(shop.run("write").succeeded()).contains("updated: grainline.json");

    shop.run("check").succeeded();
    Map<String, String> wanted = new TreeMap<>(Released.KEYS.today().files());
    wanted.put("config.yaml", Released.KEYS.files().get("config.yaml"));
    assertThat(Folders.contents(shop.folder())).isEqualTo(wanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          SHARD=7;             SHARD=8;               eu_silver.chained: The key hash was
          REGION=north;        REGION=south;          eu_silver.lengthy: The key code was
          it''s {{;            its {{;                eu_silver.braces: The key code was
          id % 3 - -id;        id % 4 - -id;          eu_silver.respelled: The key code was
          || ln(id);           || sqrt(id);           eu_silver.queried: The key code was
          buyer, int number;   buyer, long number;    eu_silver.street: The column number changes
          """)
  void anEditIsGuardedBeforeTheUpgradeAndAfter(String from, String to, String loss)
      throws IOException {
    shop.edit(from, to);
    assertThat(shop.run("write").refused()).contains(loss);

    Released.KEYS.checkOut(root);
    shop.run("write").succeeded();
    shop.edit(from, to);
    assertThat(shop.run("write").refused()).contains(loss);
  }

  @Test
  void itsListStillGuardsFilesAndItsProject() throws IOException {
    Folders.put(shop.folder(), "audits/raw/t_n_not_null.sql", "mine");
    shop.edit("@Column(\"n\") int number", "@Column(\"n\") Integer number");
    assertThat(shop.run("write").refused()).contains("hand-edited: audits/raw/t_n_not_null.sql");

    shop.edit("name = \"shop\"", "name = \"other\"");
    assertThat(shop.run("write").refused()).contains("belongs to project \"shop\"");
  }

  @Test
  void aDamagedModelInItIsRefused() throws IOException {
    Shop.edit(shop.folder().resolve("grainline.json"), "\"grain\"", "\"grian\"");

    assertThat(shop.run("write").refused()).contains("is corrupt: it has no valid \"models\"");
  }

  @Test
  void theFingerprintIsTheOneThatItsManifestHolds() {
    String stored =
        JsonParser.parseString(Released.KEYS.files().get("grainline.json"))
            .getAsJsonObject()
            .get("fingerprint")
            .getAsString();

    assertThat(shop.fingerprint().succeeded()).isEqualTo(stored + "\n");
  }

  @Test
  void theFingerprintFollowsTheGeneratedFilesAlone() throws IOException {
    String original = shop.fingerprint().succeeded();
    String path = "models/eu_silver/road.sql";
    String text = Released.KEYS.files().get(path);
    Folders.put(shop.folder(), path, text.replace("\n", "\r\n"));
    Folders.put(shop.folder(), "models/mine.sql", "SELECT 1");
    Files.delete(shop.folder().resolve("grainline.json"));
    assertThat(shop.fingerprint()).isEqualTo(new Checkout.Result(0, original, ""));
    assertThat(shop.fingerprint("--files").succeeded())
        .contains(Fingerprint.sha256(text) + "  " + path + "\n");

    Folders.put(shop.folder(), path, text + "-- a hotfix\n");
    assertThat(shop.fingerprint().succeeded()).isNotEqualTo(original);
    assertThat(shop.fingerprint().err()).isEqualTo("warning: hand-edited: " + path + "\n");

    Files.delete(shop.folder().resolve(path));
    assertThat(shop.fingerprint().succeeded()).isNotEqualTo(original);
  }

  @Test
  void aFolderWithoutGeneratedFilesHasNoFingerprint() throws IOException {
    Checkout empty = new Checkout(root.resolve("empty"));
    assertThat(empty.fingerprint().code()).isEqualTo(2);

    Files.createDirectories(empty.folder());
    assertThat(empty.fingerprint().refused()).contains("holds no file that Grainline generated");
  }
}
