package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.examples.Example;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An IDE compiles only what has changed. That must refuse no right model and pass no wrong one. */
class PartialCompileIT {
  private static final String PROJECT =
      """
      @Source("raw.a") record Raw(String id, Integer n) {}
      //// shop/Kept
      @Entity(from = Raw.class)
      record Kept(@Grain String id, @Min(value = "0", onFail = OnFail.QUARANTINE) Integer n) {}
      //// shop/marts/Counts
      @Mart @Query("SELECT (SELECT count(n) FROM silver.kept) AS good, count(failed_rules) AS bad FROM silver.kept__rejected")
      record Counts(long good, long bad) {}
      //// shop/package-info
      @Project(name = "p", dialect = Dialect.POSTGRES, schemaPrefix = "p_")
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"shop", "courts", "carpool"})
  void eachFileOfAnExampleCompilesAloneToTheSameSql(String example) throws IOException {
    assertEachCompilesAlone(
        new Jars(folder).build(Example.original(example).resolve("src/main/java")));
  }

  @Test
  void aQueryFindsTablesThatAreLeftOutByTheirShortNames() throws IOException {
    assertEachCompilesAlone(new Jars(folder).build(PROJECT));
  }

  @Test
  void aMistakeIsFoundAgainstWhatIsLeftOut() throws IOException {
    Jars.Build whole = new Jars(folder).build(PROJECT);
    String wrong = counts().replace("count(n)", "count(nn)");

    assertThat(Jars.alone(whole, "shop/marts/Counts", wrong).messages().toString())
        .containsMatch("(?s)^\\[\\[unknown-column].*Did you mean \"n\"");
  }

  @Test
  void aDeletedRecordIsForgotten() throws IOException {
    Jars.Build whole = new Jars(folder).build(PROJECT);
    Files.delete(whole.classes().resolve("shop/Kept.class"));

    assertThat(Jars.alone(whole, "shop/marts/Counts", counts()).messages().toString())
        .contains("[unknown-table]");
  }

  private static String counts() {
    return Sample.files(PROJECT).get("shop/marts/Counts");
  }

  private static void assertEachCompilesAlone(Jars.Build whole) throws IOException {
    Map<String, String> sql = sql(whole);
    assertThat(sql).isNotEmpty();
    for (Map.Entry<String, String> source :
        Folders.contents(whole.root().resolve("src")).entrySet()) {
      Jars.Build partial = Jars.alone(whole, source.getKey(), source.getValue());

      assertWithMessage(source.getKey()).that(partial.messages()).isEmpty();
      assertWithMessage(source.getKey()).that(sql(partial)).containsExactlyEntriesIn(sql);
    }
  }

  private static Map<String, String> sql(Jars.Build build) throws IOException {
    Map<String, String> files = build.files();
    files.keySet().removeIf(path -> !path.endsWith(".sql"));
    return files;
  }
}
