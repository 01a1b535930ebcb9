package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is imported from data files compiles, plans and holds the files' values. */
class FileImportIT {
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "plain.csv",
          "id,Unit Price,day,units\n007,1.50,2024-01-02,3\n008,20.00,,\n",
          "excel.CSV",
          "\uFEFFid;Unit Price;day;units\r\n007;1.5;2024-01-02;3\r\n008;20;;\r\n",
          "german.csv",
          "id;Unit Price;day;units\n007;1,50 €;2024-01-02;3\n008;20 €;;\n",
          "tabs.tsv",
          "id\tUnit Price\tday\tunits\n\n007\t1.50\t2024-01-02\t3\n008\t20.00\t\t",
          "typed.csv",
          "id, Unit Price, day, units\n007, 1.50, 2024-01-02, 3\n008, 20.00, , NA\n",
          "titled.csv",
          "Prices\n\nid,Unit Price,day,units\n\"007\",\"1.50\",2024-01-02,3\n008,20.00,NULL,\n",
          "array.json",
          """
          [{"id": "007", "Unit Price": 1.50, "day": "2024-01-02", "units": 3},
           {"id": "008", "Unit Price": 20, "day": null}]
          """,
          "cased.json",
          """
          [{"id": "007", "Unit Price": 1.50, "day": "2024-01-02", "units": 3},
           {"ID": "008", "unit price": 20}]
          """,
          "lines.jsonl",
          """
          {"id": "007", "Unit Price": 1.5, "day": "2024-01-02", "units": 3}\r
          {"id": "008", "Unit Price": 20.0, "day": ""}
          """);

  private static LiveProject project;
  private static Workspace workspace;
  private static String notes;

  @BeforeAll
  static void importAndPlan(@TempDir Path folder) throws IOException {
    project = new LiveProject(Engine.DUCKDB);
    project.compile("@Source(\"raw.none\") record Placeholder(String id) {}");
    SPELLINGS.forEach((file, text) -> project.write("in/" + file, text));
    project.write(
        "in/doubts.csv",
        """
        born;weight;price;phone;serial;ratio;at;seen;flag;key;blank
        01/02/2024;1.234;1,500;+33123;123456789012345678901;1e-7;2024-01-02T00:30+02:00;2024-01-02;TRUE;\
        f23e4567-e89b-12d3-a456-426614174000;
        02/02/2024;12;2;+44;1;0.5;2024-01-02 10:00:00Z;2024-01-02 10:00;false;;
        """);
    project.write(
        "in/it's venues/2024-01-01.json",
        """
        [{"id": 1, "address": {"postCode": "01", "post_code": "x", "geo": {"lat": 45.7640431}},
          "courts": [{"code": "a", "opens": "2024-01-02T00:30:00+02:00", "list": {"fee": 2.5}}],
          "tags": ["x"], "mixed": 1, "grid": [[1]], "none": {}, "odd": {"a*": 1}}]
        """);
    project.write(
        "in/it's venues/2024-01-02.json",
        """
        {"id": 2, "courts": [{"code": "b", "lit": true}], "mixed": [1], "late": 5,
         "stake": 1.000000000000000001}
        """);
    project.write("in/ticks.json", "{\"T\": 1, \"t\": 2, \"p\": 3, \"p_1\": 4}");
    project.query(
        """
        COPY (SELECT 1::TINYINT AS "Tiny One", 0.25::DECIMAL(4, 4) AS rate, 1e-7::DOUBLE AS share,
                     'nan'::DOUBLE AS broken, TIMESTAMPTZ '2024-01-02 03:00:00+02' AS zoned,
                     TIMESTAMP_NS '2024-01-02 03:04:05.123456789' AS wall, [DATE '2024-01-02'] AS days,
                     [{'sku': '01', 'at': TIMESTAMPTZ '2024-01-02 03:00:00+02'}] AS lines,
                     MAP {'a': 1} AS lookup)
        TO 'in/stock.parquet'
        """);
    workspace = new Workspace(folder, project.folder());
    notes =
        workspace
            .importFrom(
                Stream.concat(
                        SPELLINGS.keySet().stream(),
                        Stream.of(
                            "doubts.csv", "it's venues/*.json", "ticks.json", "stock.parquet"))
                    .map(
                        file ->
                            Path.of("").toAbsolutePath().relativize(project.folder())
                                + "/in/"
                                + file)
                    .toArray())
            .succeeded();
    workspace.add(
        "Court",
        """
        @Entity(from = ItSVenuesFile.class) @Unnest("courts")
        record Court(
            @Grain @From("courts.code") String code, @From("courts.opens") Instant opens,
            @From("courts.lit") Boolean lit, @From("courts.list.fee") BigDecimal fee,
            @From("address.postCode2") String camel, @From("address.postCode") String snake,
            @From("address.geo.lat") Double lat, Long late) {}
        """);
    workspace.add(
        "Line",
        """
        @Entity(from = StockFile.class) @Unnest("lines")
        record Line(@Grain @From("lines.sku") String sku, @From("lines.at") Instant at) {}
        """);
    project.install(workspace.compile().files());
    project.plan("now").succeeded();
  }

  @AfterAll
  static void close() throws IOException {
    project.close();
  }

  @Test
  void everySpellingGivesTheSameRowsAndTypes() {
    for (String file : SPELLINGS.keySet()) {
      String table = "bronze." + file.substring(0, file.indexOf('.')) + "_file";
      project.assertRows(
          "SELECT * FROM " + table, "007 | 1.50 | 2024-01-02 | 3\n008 | 20.00 | NULL | NULL");
      assertThat(project.columnTypes(table).values())
          .containsExactly("varchar", "decimal(18,2)", "date", "bigint")
          .inOrder();
    }
  }

  @Test
  void keysOfOneObjectThatDifferInCaseAreTwoColumns() {
    project.assertRows("SELECT * FROM bronze.ticks_file", "1 | 2 | 3 | 4");
  }

  @Test
  void aSkippedTitleIsNoted() {
    assertThat(notes).contains("titled.csv is read from line 3 on");
  }

  @Test
  void aPathStartsAtTheProject() throws IOException {
    assertThat(workspace.declaration("ItSVenuesFile"))
        .startsWith("@FileSource(\"in/it's venues/*.json\")");
  }

  @Test
  void whatCouldMeanTwoThingsStaysTextAndIsNamed() {
    project.assertRows(
        "SELECT * FROM bronze.doubts_file",
        """
        01/02/2024 | 1.234 | 1,500 | +33123 | 123456789012345678901 | 1e-07 | 2024-01-01 22:30:00 \
        | 2024-01-02 00:00:00 | true | f23e4567-e89b-12d3-a456-426614174000 | NULL
        02/02/2024 | 12 | 2 | +44 | 1 | 0.5 | 2024-01-02 10:00:00 | 2024-01-02 10:00:00 | false \
        | NULL | NULL
        """);
    assertThat(notes).contains("\"born\" holds dates such as 01/02/2024");
    assertThat(notes).contains("\"weight\" holds 1.234, where the point may mark thousands");
    assertThat(notes).contains("\"price\" holds 1,500, where a mark may stand");
  }

  @Test
  void nestedDocumentsBecomeNestedRecords() throws IOException {
    project.assertRows(
        "SELECT * FROM silver.court",
        """
        a | 2024-01-01 22:30:00 | NULL | 2.50 | 01 | x | 45.7640431 | NULL
        b | NULL | true | NULL | NULL | NULL | NULL | 5
        """);
    assertThat(workspace.declaration("ItSVenuesFile"))
        .contains(
            "List<String> tags, @Json String mixed, @Json String grid, @Json String none,"
                + " @Json String odd");
  }

  @Test
  void aLongJsonNumberGetsATypeThatHoldsIt() {
    project.assertRows(
        "SELECT stake FROM bronze.it_s_venues_file WHERE id = 2", "1.000000000000000001");
  }

  @Test
  void parquetKeepsItsTypes() {
    project.assertRows(
        "SELECT * EXCLUDE (lines) FROM bronze.stock_file",
        """
        1 | 0.2500 | 1e-07 | nan | 2024-01-02 01:00:00Z | 2024-01-02 03:04:05.123456 \
        | [2024-01-02] | {"a":1}
        """);
    project.assertRows("SELECT * FROM silver.line", "01 | 2024-01-02 01:00:00");
    assertThat(notes).contains("\"broken\" holds NaN");
  }
}
