package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Files as people really save them. Only DuckDB reads files. */
class FileSourcesIT {
  private static final String ROWS =
      """
      007 | NA           | 1.50 | 2024-01-02
      008 | Zoë, "Z"; #1 | NULL | NULL
      """;
  private static final Map<String, String> SPELLINGS =
      Map.ofEntries(
          Map.entry(
              "plain.csv",
              "id,name,price,day\n007,NA,1.50,2024-01-02\n008,\"Zoë, \"\"Z\"\"; #1\",,\n"),
          Map.entry(
              "excel.csv",
              "\uFEFFid;name;price;day\r\n"
                  + "007;NA;1.5;2024-01-02\r\n"
                  + "008;\"Zoë, \"\"Z\"\"; #1\";;\r\n"),
          Map.entry(
              "tabs.csv",
              "id\tname\tprice\tday\n007\tNA\t1.50\t2024-01-02\n\n008\t\"Zoë, \"\"Z\"\"; #1\"\t\t"),
          Map.entry(
              "shuffled.csv",
              "Day|Extra|PRICE|Name|ID\n"
                  + "2024-01-02|x|1.50|NA|007\n"
                  + "|x||\"Zoë, \"\"Z\"\"; #1\"|008\n"),
          Map.entry(
              "array.json",
              """
              [{"id": "007", "name": "NA", "price": 1.50, "day": "2024-01-02", "extra": {"a": 1}},
               {"name": "Zoë, \\"Z\\"; #1", "id": "008", "price": null}]
              """),
          Map.entry(
              "windows.json",
              """
              [\r
               {"ID": "007", "Name": "NA", "Price": "1.50", "Day": "2024-01-02"},\r
               {"ID": "008", "Name": "Zo\\u00eb, \\"Z\\"; #1"}\r
              ]
              """),
          Map.entry(
              "lines.jsonl",
              """
              {"id": "007", "name": "NA", "price": 1.5, "day": "2024-01-02"}\r

              {"id": "008", "name": "Zoë, \\"Z\\"; #1"}
              """));
  private static final String MODEL =
      """
      @FileSource("@{LANDING_DIR}/%s")
      record %s(
          @Grain String id, String name, @Decimal(precision = 6, scale = 2) BigDecimal price,
          LocalDate day) {}
      """;
  private static final String SETTINGS =
      "@Project(start = \"2024-01-01\", variables = \"LANDING_DIR=landing\")";

  private LiveProject project;

  @BeforeEach
  void open() {
    project = new LiveProject(Engine.DUCKDB);
  }

  @AfterEach
  void close() throws IOException {
    project.close();
  }

  private static String stem(String file) {
    return file.substring(0, file.indexOf('.'));
  }

  @Test
  void everySpellingGivesTheSameRows() {
    List<String> files =
        Stream.concat(SPELLINGS.keySet().stream(), Stream.of("typed.parquet")).toList();
    project.compile(
        SETTINGS,
        files.stream().map(file -> MODEL.formatted(file, "F" + stem(file))).collect(joining()));
    SPELLINGS.forEach((file, text) -> project.write("landing/" + file, text));
    project.query(
        """
        COPY (FROM (VALUES (1, DATE '2024-01-02', 1.5, 'NA', '007'),
                           (2, NULL, NULL, 'Zoë, "Z"; #1', '008')) AS t(extra, Day, price, name, ID))
        TO 'landing/typed.parquet'
        """);
    project.plan("2024-01-02").succeeded();
    files.forEach(file -> project.assertRows("SELECT * FROM bronze.f" + stem(file), ROWS));
  }

  @Test
  void filesOfOneGlobMayDifferAndNewOnesAreSeen() {
    project.compile(
        SETTINGS, MODEL.formatted("*.csv", "Sheet") + MODEL.formatted("*.json", "Dump"));
    project.write("landing/a.csv", "id,name,price,day\n007,NA,1.50,2024-01-02\n");
    project.write(
        "landing/a.json",
        "{\"id\": \"007\", \"name\": \"NA\",\n \"price\": 1.5, \"day\": \"2024-01-02\"}");
    project.plan("2024-01-02").succeeded();
    project.write("landing/b.csv", "NAME;id\n\"Zoë, \"\"Z\"\"; #1\";008\n");
    project.write("landing/b.json", "[{\"name\": \"Zoë, \\\"Z\\\"; #1\", \"id\": \"008\"}]");
    project.run("2024-01-03").succeeded();
    project.assertRows("SELECT * FROM bronze.sheet", ROWS);
    project.assertRows("SELECT * FROM bronze.dump", ROWS);
  }

  @Test
  void aJsonKeyIsFoundInAnyLetterCaseAndItsNumberIsWhole() {
    project.compile(
        """
        record Fee(@Decimal(precision = 38, scale = 18) BigDecimal amount) {}
        @FileSource("landing/*/*.json")
        record Trade(
            @Grain long id, String t, @Column("t_1") String second, int month, String json,
            @Decimal(precision = 38, scale = 18) BigDecimal price,
            @Decimal(precision = 12, scale = 9) BigDecimal rate,
            @Decimal(precision = 38, scale = 18) List<BigDecimal> steps, Fee fee) {}
        @Entity(from = Trade.class)
        record Charge(@Grain long id, @From("fee.amount") BigDecimal amount) {}
        @FileSource("rates.parquet")
        record Rate(@Decimal(precision = 12, scale = 9) BigDecimal rate) {}
        """);
    project.write(
        "landing/month=1/a.json",
        """
        [{"id": 1, "T": "upper", "t": "lower", "price": 1.000000000000000001, "rate": 0.000000239,
          "steps": [2.000000000000000002], "fee": {"amount": 3.000000000000000003}, "json": "j"},
         {"id": 2, "T": "upper", "t": null, "price": "4.000000000000000004", "fee": null}]
        """);
    project.write(
        "landing/month=2/b.json",
        "{\"ID\": 3, \"t\": 5.000000000000000005, \"Price\": 6, \"RATE\": 0.10000000000000001}");
    project.query("COPY (SELECT 2.39e-7::DOUBLE AS rate) TO 'rates.parquet'");
    project.plan("2024-01-02").succeeded();
    project.assertRows(
        "SELECT id, t, month, json, price, rate, steps, fee FROM bronze.trade",
        """
        1 | lower | 1 | j | 1.000000000000000001 | 0.000000239 | [2.000000000000000002]\
         | {"amount":3.000000000000000003}
        2 | NULL | 1 | NULL | 4.000000000000000004 | NULL | NULL | NULL
        3 | 5.000000000000000005 | 2 | NULL | 6.000000000000000000 | 0.100000000 | NULL | NULL
        """);
    // The name under which DuckDB, and so `import`, gives the second of two such keys.
    project.assertRows("SELECT t_1 FROM bronze.trade WHERE id = 1", "lower");
    project.assertRows("SELECT amount FROM silver.charge WHERE id = 1", "3.000000000000000003");
    project.assertRows("SELECT rate FROM bronze.rate", "0.000000239");
  }

  @Test
  void nestedDocumentsAreUnnested() {
    project.compile(
        """
        record Court(String code, Instant opensAt) {}
        @FileSource("venues.json") record Venue(String id, List<Court> courts, List<String> tags) {}
        @Entity(from = Venue.class) @Unnest("courts")
        record Slot(
            @Grain String id, @Grain @From("courts.code") String code,
            @From("courts.opensAt") Instant opensAt, List<String> tags) {}
        """);
    project.write(
        "venues.json",
        """
        [{"id": 1, "tags": ["01"], "courts": [{"code": "01", "opensAt": "2024-01-02T00:30:00+02:00"},
                                              {"code": 2}]},
         {"id": "b"}]
        """);
    project.plan("2024-01-02").succeeded();
    project.assertRows(
        "SELECT * FROM silver.slot", "1 | 01 | 2024-01-01 22:30:00 | [01]\n1 | 2 | NULL | [01]");
  }

  @Test
  void aMissingColumnOrABadValueFailsThePlanAndIsNamed() {
    project.compile(
        SETTINGS,
        MODEL.formatted("a.csv", "Sheet")
            + MODEL.formatted("a.json", "Dump")
            + MODEL.formatted("b.csv", "Commas")
            + "@FileSource(\"n.json\") record Mixed(@NumberPattern(\"#.##0,00\") Double n) {}");
    project.write("n.json", "[{\"n\": \"1.000,50\"}, {\"n\": 1.234}]");
    project.write("landing/a.csv", "id,name,day\n1,a,\n");
    project.write("landing/a.json", "{\"id\": 1, \"name\": \"a\", \"day\": null}");
    project.write("landing/b.csv", "id;name;price;day\n1;a;1,50;\n");
    Map<String, String> errors = project.plan("2024-01-02").errors();
    assertThat(errors.get("bronze.sheet")).contains("column named \"price\"");
    assertThat(errors.get("bronze.dump")).contains("column named \"price\"");
    assertThat(errors.get("bronze.commas")).containsMatch("price.*1,50");
    assertThat(errors.get("bronze.mixed")).contains("1.234 (the file may hold it as a number");
  }
}
