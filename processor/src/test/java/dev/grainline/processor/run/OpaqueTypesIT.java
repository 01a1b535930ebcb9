package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.compile.Sample;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Bytes, times of day, durations and the engine's own types keep their values, or fail. */
class OpaqueTypesIT extends Scenario {
  private static final String SOWN =
      """
      id,digest,opens,took,amount
      1,\\x00FF,7:05,PT-1H-30M-0.5S,123456789012345678901234567890
      2,,,1 day -01:00:00,
      """;

  /** For the engines that store intervals. */
  private static final String STRICT =
      """
      //// shop/RawText
      @Source("raw.texts") record RawText(int id, String digest, String opens, String took) {}
      //// shop/Parsed
      @Entity(from = RawText.class, onBadValue = OnBadValue.NULL)
      record Parsed(@Grain int id, byte[] digest, LocalTime opens, Duration took) {}
      //// shop/Reprinted
      @Mart(from = Parsed.class) @View record Reprinted(@Grain int id, String digest, String opens, String took) {}
      //// shop/RawOther
      @Source("raw.others")
      record RawOther(
          int id, byte[] digest, LocalTime opens, Duration took, LocalTime zoned, Duration span,
          @SqlType("WIDE") BigDecimal wide, @SqlType("timetz") String kept) {}
      //// shop/Other
      @Entity(from = RawOther.class, onBadValue = OnBadValue.QUARANTINE)
      record Other(
          @Grain int id, byte[] digest, LocalTime opens, Duration took, Duration span, BigDecimal wide,
          String kept) {}
      //// shop/Zoned
      @Entity(from = RawOther.class) record Zoned(@Grain int id, LocalTime zoned) {}
      //// shop/Spanned
      @Mart @Query("SELECT id, span FROM raw.others WHERE id > 2") record Spanned(@Grain int id, Duration span) {}
      //// shop/Sized
      @Entity(from = RawText.class, where = "id > 9")
      record Sized(@Grain int id, @Sql("digest") @SqlType("SIZED") String code) {}
      """;

  private static final String FILED =
      """
      //// shop/Filed
      @FileSource("filed.parquet")
      record Filed(
          byte[] digest, LocalTime opens, Duration took, @SqlType("STRUCT(a INT)") String shape) {}
      """;

  private static final String OTHERS =
      """
      id INT | digest | opens | took | zoned TIMETZ | span INTERVAL | wide DECIMAL(20, 1) | kept TIMETZ
      1 | 00ff | 10:30 | P1DT2S | NULL | 45 days | 7.0 | 10:00:00+02
      2 | NULL | NULL | NULL | NULL | 1 month | NULL | NULL
      """;

  private Path classes;

  private boolean hasIntervals() {
    return engine != Engine.TRINO;
  }

  @Override
  protected void play() {
    String shape = engine.pick("STRUCT(a INT, b TEXT)", "int4range", "row(a integer, b varchar)");
    String amount = engine.pick("hugeint", "numeric", "decimal(38, 0)");
    String sources =
        (Sample.resource("readers/Opaque.txt")
                + (hasIntervals() ? STRICT : "")
                + engine.pick(FILED, "", ""))
            .replace("/*TOOK*/", hasIntervals() ? "Duration took," : "")
            .replace("/*IF_TOOK*/", hasIntervals() ? "" : "//")
            .replace("SHAPE", shape)
            .replace("FIRST", engine.pick("shape.a", "lower(shape)", "shape.a"))
            .replace("AMOUNT", "@SqlType(\"" + amount + "\")")
            .replace("WIDE", engine.pick("hugeint", "numeric(50, 0)", ""))
            .replace("SIZED", engine.pick("ENUM('abc')", "varchar(3)", ""));
    classes = project.folder().resolve("classes");
    project.write("classes/.keep", "");
    project.write("seeds/sown.csv", SOWN);
    project.install(ReadersIT.compile(engine, tool(), classes, sources).files());
    loadThings(shape, amount, "00");
    if (hasIntervals()) {
      project.load(
          "raw.texts",
          """
          id INT | digest | opens              | took
          1      | \\xAb  | 23:59:59.999999000 | P2DT3H4M5.000006S
          2      | ``     | 00:00              | -100:00:00.25
          3      | abc    | 23:59:59.9999999   | P1M
          4      | zz     | 10:00:00+02        | 1 mon
          5      | NULL   | 24:00:00           | PT
          6      | NULL   | NULL               | PT0.0000001S
          """);
      project.load("raw.others", OTHERS);
    }
    if (engine == Engine.DUCKDB) {
      project.query(
          "COPY (SELECT 'cafe'::BLOB AS digest, TIME '01:02:03.5' AS opens, INTERVAL 49 HOUR AS took, {'a': 1} AS shape) TO '%s'"
              .formatted(project.folder().resolve("filed.parquet")));
    }
    project.plan("2024-01-02").succeeded();
    loadThings(shape, amount, "");
    project.run("2024-01-03").succeeded();
  }

  private void loadThings(String shape, String amount, String second) {
    String bytes = engine.pick("=UNHEX('%s')", "=DECODE('%s', 'hex')", "=FROM_HEX('%s')");
    String value = engine.pick("={'a': 1, 'b': 'x'}", "[1,5)", "=ROW(1, 'x')");
    project.load(
        "raw.things",
        """
        id INT | digest %s | opens %s | took %s | shape %s | amount %s
        1 | %s | 23:59:59.999999 | 1 day 02:00:00.000001 | %s | %s
        2 | %s | 00:00:00 | -00:00:00.5 | NULL | 0
        3 | NULL | NULL | NULL | NULL | NULL
        """
            .formatted(
                engine.pick("BLOB", "BYTEA", "VARBINARY"),
                engine.pick("TIME", "TIME", "TIME(6)"),
                hasIntervals() ? "INTERVAL" : "VARCHAR",
                shape,
                amount,
                bytes.formatted("00ff275c"),
                value,
                amount(),
                bytes.formatted(second)));
  }

  /** More than a decimal holds, where the engine has such a type. */
  private String amount() {
    return engine.pick(
        "170141183460469231731687303715884105720", "0." + "0".repeat(44) + "10", "90");
  }

  @Test
  void readersGiveTheValuesBack() throws Exception {
    String printed =
        """
        1 [0, -1, 39, 92] 23:59:59.999999 %s %s
        PT26H0.000001S
        2 [] 00:00 null 0
        PT-0.5S
        3 null null null null
        null
        1 [0, -1] 07:05 123456789012345678901234567890
        PT-1H-30M-0.5S
        2 [-1] 09:00 null
        PT23H
        found 00ff275c
        near false
        early 1
        long 1
        """
            .formatted(
                engine.pick("{'a': 1, 'b': x}", "[1,5)", "{a=1, b=x}"), new BigDecimal(amount()));
    assertThat(ReadersIT.print(classes, project.releaseToJdbc(), "Asia/Kathmandu", "shop.Print"))
        .isEqualTo(hasIntervals() ? printed : printed.replaceAll("(?m)^(PT|null|long).*\n", ""));
  }

  @Test
  void onlyAChangedValueOpensAVersion() {
    project.assertRows("SELECT id, count(*) FROM silver.thing GROUP BY id", "1 | 1\n2 | 2\n3 | 1");
  }

  @Test
  void aHashIsTheSameOnEveryEngine() throws Exception {
    byte[] digest =
        MessageDigest.getInstance("MD5").digest("2:0015:00:00:00.000000".getBytes(UTF_8));
    project.assertRows(
        "SELECT hash FROM silver.keyed WHERE hex = '00'", HexFormat.of().formatHex(digest));
  }

  @Test
  void sqlSeesTheEnginesTypesAndPassesThemOn() {
    project.assertRows("SELECT max(first) FROM silver.keyed", "1");
    Map<String, String> source = project.columnTypes("raw.things");
    for (String table : List.of("silver.thing", "gold.mart_asked")) {
      for (String column : List.of("digest", "opens", "shape", "amount")) {
        assertThat(project.columnTypes(table)).containsEntry(column, source.get(column));
      }
    }
    project.assertRows(
        "SELECT CAST(amount AS VARCHAR) FROM gold.mart_asked",
        "1\n" + new BigDecimal(amount()).add(BigDecimal.ONE).toPlainString());
  }

  @Test
  void textIsReadExactlyOrNotAtAll() {
    assumeTrue(hasIntervals());
    project.assertRows(
        "SELECT id, digest, opens, took FROM gold.mart_reprinted WHERE coalesce(digest, opens,"
            + " took) IS NOT NULL",
        """
        1 | ab | 23:59:59.999999 | PT183845.000006S
        2 | `` | 00:00:00.000000 | PT-360000.250000S
        """);
  }

  @Test
  void aSourceOfAnotherTypeConvertsAndMonthsAreABadValue() {
    assumeTrue(hasIntervals());
    project.assertRows(
        "SELECT id, octet_length(digest), %s FROM silver.other"
            .formatted("opens::TEXT, took::TEXT, span::TEXT, wide::TEXT, kept::TEXT"),
        "1 | 2 | 10:30:00 | 1 day 00:00:02 | 45 days | 7 | 10:00:00+02");
    project.assertRows(
        "SELECT id, span FROM silver.other__rejected",
        "2 | " + engine.pick("1 month", "1 mon", ""));
  }

  @Test
  void parquetHoldsBytesAsTheyAre() {
    assumeTrue(engine == Engine.DUCKDB);
    project.assertRows(
        "SELECT hex(digest), opens::TEXT, took::TEXT, shape.a FROM bronze.filed",
        "63616665 | 01:02:03.5 | 49:00:00 | 1");
  }

  @Test
  @Order(LAST)
  void whatWouldChangeFailsTheRun() {
    assumeTrue(hasIntervals());
    project.query(
        "INSERT INTO raw.others (id, zoned, span, wide) VALUES (3, '10:00:00+00', '1 year', 1.5)");
    project.query("INSERT INTO raw.texts (id, digest) VALUES (10, 'abcd')");
    Map<String, String> errors = project.run("2024-01-04").errors();
    assertThat(errors.get("silver.zoned")).contains("its value 10:00:00+00 would change");
    assertThat(errors.get("gold.mart_spanned")).contains("span is not a valid Duration: 1 year");
    assertThat(errors.get("silver.sized")).contains("abcd");
    assertThat(errors.toString()).contains("its value 1.5 would change");
  }
}
