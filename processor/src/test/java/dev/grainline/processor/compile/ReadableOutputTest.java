package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.processor.run.Records;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Users commit and review what is generated. */
class ReadableOutputTest {
  private static final List<String> TYPES =
      List.of(
          "Long",
          "Integer",
          "@Decimal(precision = 12, scale = 2) BigDecimal",
          "LocalDate",
          "Instant",
          "Boolean",
          "Double",
          "UUID");

  /** An entity of 20 columns and five assertions, all read from text. */
  private static String entity(int number) {
    List<String> components =
        new ArrayList<>(
            List.of(
                "@Grain String id",
                "@NotNull String owner",
                "@OneOf({\"open\", \"paid\"}) String status",
                "@Matches(\"[A-Z]{3}\") String code",
                "@Min(\"0\") Long units",
                "@Default(\"0\") @Max(\"9\") Long spare"));
    IntStream.range(0, 14).forEach(i -> components.add(TYPES.get(i % TYPES.size()) + " value" + i));
    return "@Source(\"bronze.raw%1$d\") record Raw%1$d(%2$s) {} @Entity(from = Raw%1$d.class) %3$s record E%1$d(%4$s) {}\n"
        .formatted(
            number,
            components.stream()
                .map(component -> component.replaceFirst(".* ", "String "))
                .collect(joining(", ")),
            number % 10 == 0 ? "@Scd2" : "",
            String.join(", ", components));
  }

  private static Map<String, String> files(Dialect dialect, int entities) {
    return Records.compile(
            dialect,
            "",
            IntStream.rangeClosed(1, entities)
                .mapToObj(ReadableOutputTest::entity)
                .collect(joining()))
        .files();
  }

  @ParameterizedTest
  @EnumSource
  void aModelHasALineForEachColumnAndNoPattern(Dialect dialect) {
    String model = files(dialect, 1).get("models/silver/e1.sql");

    assertThat(model.lines().count()).isAtMost(70);
    assertThat(model).doesNotContainMatch("(?i)regexp|~|\\[0-9]|CAST\\(|COALESCE\\(\\s*COALESCE");
    assertThat(model).contains("\n  \"id\",\n");
    assertThat(model).contains("\n  @gl_long(\"units\", 'silver.e1.units') AS \"units\",\n");
  }

  @Test
  void aFurtherEntityTakesAtMostSevenKilobytes() {
    ToIntFunction<Map<String, String>> size =
        files -> files.values().stream().mapToInt(String::length).sum();

    int tenMore =
        size.applyAsInt(files(Dialect.DUCKDB, 20)) - size.applyAsInt(files(Dialect.DUCKDB, 10));

    assertThat(tenMore / 10).isAtMost(7_000);
  }

  @Test
  void aMacroIsTheSameWhicheverModelAsksForItFirst() {
    String records =
        """
        enum Colour { RED } enum Size { BIG } record Shape(int sides) {}
        @Source("raw.t") record Raw(int id, String text, @Json String doc, List<String> texts, Colour colour, Instant at) {}
        """;
    List<String> components =
        List.of(
            "@From(\"text\") Colour v",
            "@From(\"text\") Size v",
            "@From(\"text\") Shape v",
            "@From(\"text\") @Json String v",
            "@From(\"text\") List<Size> v",
            "@From(\"text\") List<String> v",
            "@From(\"doc\") List<Long> v",
            "@From(\"texts\") List<Long> v",
            "@From(\"text\") List<Long> v",
            "@From(\"colour\") @Upper String v",
            "@From(\"text\") @InZone(\"Etc/GMT+1\") Instant v",
            "@From(\"text\") @InZone(\"Etc/GMT-1\") Instant v",
            "@From(\"text\") @DatePattern(\"dd/MM/yyyy\") LocalDate v",
            "@From(\"text\") @DatePattern(\"dd.MM.yyyy\") LocalDate v");
    for (Dialect dialect : Dialect.values()) {
      Map<String, String> macros = new HashMap<>();
      for (String component : components) {
        Records.compile(
                dialect,
                "",
                records + "@Entity(from = Raw.class) record E(@Grain int id, " + component + ") {}")
            .files()
            .forEach(
                (path, text) -> {
                  if (path.startsWith("macros/grainline/")) {
                    assertWithMessage(path)
                        .that(macros.computeIfAbsent(path, unused -> text))
                        .isEqualTo(text);
                  }
                });
      }
      assertThat(macros.size()).isAtLeast(10);
    }
  }
}
