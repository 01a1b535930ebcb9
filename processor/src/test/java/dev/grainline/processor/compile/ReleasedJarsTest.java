package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files in {@code released/1} are what the first release made of the records beside them. */
class ReleasedJarsTest {
  private static final String PROJECT =
      "//// now/package-info\n@Project(name = \"now\")\n//// now/Uses\n";

  @TempDir static Path folder;
  private static Jars jars;
  private static Path jar;

  @BeforeAll
  static void packWithTheStoredDescriptors() throws IOException {
    jars = new Jars(folder);
    Jars.Build build = jars.build(Sample.resource("released/1/Old.txt"));
    for (String name :
        List.of(
            "old.Order.grainline",
            "old.Line.grainline",
            "old.Wide.grainline",
            "old.Shop.grainline",
            "old.Typed.grainline",
            "old.grainline-tables")) {
      String stored = Sample.resource("released/1/" + name + ".json");
      assertThat(stored).startsWith("{\"formatVersion\": 1,");
      Files.writeString(build.classes().resolve("old/" + name + ".json"), stored);
    }
    jar = build.jar();
  }

  @Test
  void whatAddsUpStillDoes() throws IOException {
    String uses =
        """
        @Mart(from = old.Wide.class) record A(@Grain @From("placed.month") LocalDate month, @Sum("qty") Long qty) {}
        @Mart(from = old.Shop.class) record B(@Sum("fees") Long fees) {}
        @Mart(from = old.Line.class) record C(@Grain @From("order.shop") String shop, @Count long lines) {}
        """;
    assertThat(jars.build(PROJECT + uses, jar).files().get("models/gold/mart_a.sql"))
        .contains("mart_wide");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @Mart(from = old.Wide.class) record A(@Sum("fee") Long total) {} | has one value per (order_id) of raw.orders
          @Mart(from = old.Shop.class) record A(@Sum("mean") Double total) {} | is an average
          @Mart(from = old.Shop.class) record A(@Sum("prices") Long total) {} | is a distinct count
          @Mart(from = old.Wide.class) @Scheduled(start = "2024-01-01") @IncrementalByTime("m") record A(@Grain @From("placed.month") LocalDate m, @Count long n) {} | a whole month
          """)
  void whatDoesNotIsStillRefused(String use, String cause) throws IOException {
    assertThat(jars.build(PROJECT + use, jar).error()).contains(cause);
  }
}
