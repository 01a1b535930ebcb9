package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.compile.LargeProjects.chain;
import static dev.grainline.processor.compile.LargeProjects.diamonds;
import static dev.grainline.processor.compile.LargeProjects.doublingAliases;
import static dev.grainline.processor.compile.LargeProjects.nested;
import static dev.grainline.processor.compile.LargeProjects.query;

import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The build gives the unit tests a heap of 512 MB. */
class LimitsTest {
  private static List<String> messages(String sample) {
    return Sample.compile(Sample.files(LargeProjects.SOURCE + sample)).messages();
  }

  @ParameterizedTest
  @EnumSource
  void pastALimitComesOneRefusal(Limit limit) throws IOException {
    int size = limit.most() + 1;
    String sample =
        switch (limit) {
          case TABLES -> LargeProjects.sources(size);
          case CHAIN -> chain(size);
          case COLUMNS -> diamonds(40, true);
          case PATH -> LargeProjects.path(size);
          case SQL_LENGTH ->
              "@Mart @Query(\"SELECT 1 AS v%s\") record A(int v) {}".formatted(" ".repeat(size));
          case SQL_NESTING -> query("A", nested(size, "CASE WHEN v = 1 THEN ", " END"));
          case SQL_OPERATORS -> query("A", nested(5_000, "v + ", ""));
          case SQL_ALIASES -> query("A", doublingAliases(60));
        };

    assertThat(
            messages(sample).stream()
                .map(message -> message.replaceAll("(?s) [\\w.]+:|\n.*", ""))
                .toList())
        .containsExactly(limit.exceededAt(Origin.ofType("A")).message().replace(" A:", ""));
    assertThat(Files.readString(Path.of("../docs/limits.md")))
        .contains(String.format(Locale.ROOT, "| %,d |", limit.most()));
  }

  @Test
  void aTreeThatOnlyDuckDbCanHoldIsRefusedAlike() {
    assertThat(messages(query("A", nested(400, "v + ", ""))).get(0))
        .contains("at most 100 operators");
  }

  @Test
  void theLongestChainCompiles() {
    assertThat(messages(chain(Limit.CHAIN.most()))).isEmpty();
  }

  @Test
  void diamondsOfModelsAndOfCtesDoNotBlowUp() {
    String ctes =
        LargeProjects.repeat(
            0,
            60,
            "",
            i ->
                ", c%d AS (SELECT id, b.v FROM c%2$d a JOIN c%2$d b USING (id))"
                    .formatted(i + 1, i));

    assertThat(
            messages(
                diamonds(300, false)
                    + query("A", "(WITH c0 AS (FROM raw.t)" + ctes + " SELECT max(v) FROM c60)")))
        .isEmpty();
  }
}
