package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Columns of every type keep their values, whatever the source's exact type and the zone. */
class TypesIT extends Scenario {
  private static final String COMPONENTS =
      """
      @Grain int id, String words, @Json String doc, Boolean flag, Short small, Long big,
      Float single, Double wide, @Decimal(precision = 20, scale = 2) BigDecimal exact,
      LocalDate day, UUID uuid, Instant moment, OffsetDateTime zoned, LocalDateTime wall,
      List<String> tags, List<Integer> sizes
      """;
  private static final String RECORDS =
      """
      @Source("raw.typed")
      record Typed(
          int id, String words, @Json String doc, Boolean flag, Short small, Long big,
          Float single, Double wide, @Decimal(precision = 20, scale = 2) BigDecimal exact,
          LocalDate day, UUID uuid, Instant moment, OffsetDateTime zoned, LocalDateTime wall,
          List<String> tags, List<Integer> sizes) {}

      @Entity(from = Typed.class) record Copied(%1$s) {}
      @Entity(from = Typed.class) @View record Viewed(%1$s) {}
      @Entity(from = Typed.class) @IncrementalByKey record Merged(%1$s) {}
      @Entity(from = Typed.class) @Scd2 record Versioned(%1$s) {}
      @Entity(from = Typed.class) @Dedupe(latestBy = "id") record Deduped(%1$s) {}

      @Entity(from = Typed.class)
      record Widened(
          @Grain long id, Integer small, @Decimal(precision = 22, scale = 3) BigDecimal big,
          Double single, @Decimal(precision = 24, scale = 4) BigDecimal exact,
          OffsetDateTime moment, Instant zoned, @InZone("Europe/Paris") Instant wall,
          List<Long> sizes, String uuid) {}

      @Entity(from = Typed.class)
      record Hashed(
          @Grain int id, String words, Boolean flag, Long big, BigDecimal exact, LocalDate day,
          UUID uuid, Instant moment,
          @Hash("words") String ofText,
          @Hash({"id", "words", "flag", "big", "exact", "day", "uuid", "moment"}) String ofAll) {}

      @Source("raw.zones") record Misdeclared(int id, Instant zoned, LocalDateTime wall) {}
      @Entity(from = Misdeclared.class)
      record Zones(
          @Grain int id, Instant zoned, @Sql("zoned") Instant throughSql,
          @InZone("Europe/Paris") Instant wall) {}
      """
          .formatted(COMPONENTS);
  private static final String UUID_TEXT = "123e4567-e89b-12d3-a456-426614174000";
  private static final List<String> EVERY_KIND =
      List.of("copied", "viewed", "merged", "deduped", "versioned");

  @Override
  protected void play() {
    project.compile(RECORDS);
    String zoned = engine.pick("TIMESTAMPTZ", "TIMESTAMPTZ", "TIMESTAMP(6) WITH TIME ZONE");
    project.load(
        "raw.typed",
        List.of(
            "id INT",
            "words",
            "doc " + engine.pick("JSON", "JSON", "VARCHAR"),
            "flag BOOLEAN",
            "small " + engine.pick("SMALLINT", "SMALLINT", "INT"),
            "big BIGINT",
            "single REAL",
            "wide DOUBLE PRECISION",
            "exact DECIMAL(20, 2)",
            "day DATE",
            "uuid UUID",
            "moment TIMESTAMP(6)",
            "zoned " + zoned,
            "wall TIMESTAMP(6)",
            "tags " + engine.pick("TEXT[]", "TEXT[]", "ARRAY(VARCHAR)"),
            "sizes " + engine.pick("INT[]", "INT[]", "ARRAY(INT)")),
        List.of(
            List.of(
                "1",
                "é😀",
                "[1]",
                "true",
                "-32768",
                "9223372036854775807",
                "1.5",
                "0.1",
                "123456789012345678.90",
                "2024-02-29",
                UUID_TEXT,
                "2024-03-10 02:30:00.999999",
                "2024-01-02 00:30:00.000001+02:00",
                "2024-07-01 12:00:00",
                "=ARRAY['a', NULL]",
                "=ARRAY[3, 1]"),
            Grid.parse("2" + "|NULL".repeat(15)).get(0)));
    project.load(
        "raw.zones",
        """
        id INT | zoned %s                         | wall TIMESTAMP(6)
        1      | 2024-01-02 00:30:00.000001+02:00 | 2024-03-31 02:30:00
        2      | 2024-11-03 05:30:00+00:00        | 2024-10-27 02:30:00
        3      | 2024-11-03 06:30:00+00:00        | 2024-01-01 00:00:00
        """
            .formatted(zoned));
    project.plan("2024-01-02").succeeded();
    project.run("2024-01-03").succeeded();
  }

  @Test
  void theSessionIsNotInUtc() {
    project.assertRows(
        engine.pick(
            "SELECT current_setting('TimeZone')", "SHOW timezone", "SELECT current_timezone()"),
        "America/New_York");
  }

  @Test
  void columnsHaveTheDocumentedTypesInEveryKind() {
    List<List<String>> types =
        Grid.parse(
            """
            id     | integer                  | integer                     | integer
            words  | varchar                  | text                        | varchar
            doc    | json                     | jsonb                       | varchar
            flag   | boolean                  | boolean                     | boolean
            small  | smallint                 | smallint                    | integer
            big    | bigint                   | bigint                      | bigint
            single | float                    | real                        | real
            wide   | double                   | double precision            | double
            exact  | decimal(20,2)            | numeric(20,2)               | decimal(20,2)
            day    | date                     | date                        | date
            uuid   | uuid                     | uuid                        | uuid
            moment | timestamp                | timestamp without time zone | timestamp(6)
            zoned  | timestamp with time zone | timestamp with time zone    | timestamp(6) with time zone
            wall   | timestamp                | timestamp without time zone | timestamp(6)
            tags   | varchar[]                | text[]                      | array(varchar)
            sizes  | integer[]                | integer[]                   | array(integer)
            """);
    Map<String, String> expected = new LinkedHashMap<>();
    types.forEach(row -> expected.put(row.get(0), row.get(engine.pick(1, 2, 3))));
    for (String table : EVERY_KIND) {
      if (table.equals("versioned")) {
        if (!project.isDbt()) {
          expected.put("_present", expected.get("words"));
        }
        expected.put("valid_from", expected.get("moment"));
        expected.put("valid_to", expected.get("moment"));
      }
      assertWithMessage(table)
          .that(project.columnTypes("silver." + table))
          .containsExactlyEntriesIn(expected)
          .inOrder();
    }
  }

  @Test
  void valuesSurviveEveryKind() {
    for (String table : EVERY_KIND) {
      project.assertRows(
          "SELECT words, doc, flag, small, big, single, wide, exact FROM silver." + table,
          """
          é😀  | [1]  | true | -32768 | 9223372036854775807 | 1.5  | 0.1  | 123456789012345678.90
          NULL | NULL | NULL | NULL   | NULL                | NULL | NULL | NULL
          """);
      project.assertRows(
          "SELECT day, moment, zoned, wall FROM silver." + table,
          """
          2024-02-29 | 2024-03-10 02:30:00.999999 | 2024-01-01 22:30:00.000001Z | 2024-07-01 12:00:00
          NULL       | NULL                       | NULL                        | NULL
          """);
      project.assertRows(
          "SELECT uuid, tags, sizes FROM silver." + table,
          UUID_TEXT + " | [a, NULL] | [3, 1]\nNULL | NULL | NULL");
    }
  }

  @Test
  void conversionsThatKeepTheValueAreImplicit() {
    project.assertRows(
        "SELECT small, big, single, exact, sizes FROM silver.widened WHERE id = 1",
        "-32768 | 9223372036854775807.000 | 1.5 | 123456789012345678.9000 | [3, 1]");
    project.assertRows(
        "SELECT moment, zoned, wall FROM silver.widened WHERE id = 1",
        "2024-03-10 02:30:00.999999Z | 2024-01-01 22:30:00.000001 | 2024-07-01 10:00:00");
    project.assertRows("SELECT uuid FROM silver.widened", UUID_TEXT + "\nNULL");
  }

  @Test
  void aZonedColumnDeclaredAsInstantIsReadInUtc() {
    project.assertRows(
        "SELECT id, zoned, through_sql FROM silver.zones",
        """
        1 | 2024-01-01 22:30:00.000001 | 2024-01-01 22:30:00.000001
        2 | 2024-11-03 05:30:00        | 2024-11-03 05:30:00
        3 | 2024-11-03 06:30:00        | 2024-11-03 06:30:00
        """);
  }

  @Test
  void aSkippedWallClockTimeMovesOnAndARepeatedOneIsTheLater() {
    project.assertRows(
        "SELECT id, wall FROM silver.zones",
        """
        1 | 2024-03-31 01:30:00
        2 | 2024-10-27 01:30:00
        3 | 2023-12-31 23:00:00
        """);
  }

  @Test
  void hashesAreThoseOfJava() throws NoSuchAlgorithmException {
    String all =
        "1:1"
            + "2:é😀"
            + "4:true"
            + "19:9223372036854775807"
            + "21:123456789012345678.90"
            + "10:2024-02-29"
            + "36:"
            + UUID_TEXT
            + "26:2024-03-10 02:30:00.999999";
    project.assertRows(
        "SELECT of_text, of_all FROM silver.hashed",
        md5("é😀") + "|" + md5(all) + "\nNULL|" + md5("1:2-------"));
  }

  private static String md5(String text) throws NoSuchAlgorithmException {
    return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8)));
  }

  @Test
  void aSecondPlanFindsNoChanges() {
    spareDbt();
    Outcome again = project.preview("2024-01-03");
    assertThat(again.changes()).isEmpty();
    assertThat(again.backfills()).isEmpty();
  }
}
