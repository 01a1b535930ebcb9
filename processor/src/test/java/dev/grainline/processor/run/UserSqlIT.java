package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** The user's own SQL, macros, seeds and models, beside the generated ones. */
class UserSqlIT extends Scenario {
  private static final String SETTINGS =
      """
      @Project(start = "2024-01-01", schemaPrefix = "acme_", variables = "REGION=eu",
          macros = "doubled=BIGINT")
      """;
  private static final String RECORDS =
      """
      @Source("raw.products")
      record Product(int id, String code, String size, Long cents, Integer delta, String region) {}

      @Entity(from = Product.class, where = "region = @REGION")
      @Before("INSERT INTO raw.log VALUES ('before')")
      @After("INSERT INTO raw.log VALUES ('after')")
      @Property(name = "stamp", value = "'v2'", target = TargetTool.SQLMESH)
      @Tags("finance") @OwnedBy("team-a")
      record Worked(
          @Grain int id,
          @Sql("split_part(code, '-', 2)") String part,
          @Sql("%1$s") Integer digits,
          @Sql("regexp_replace(code, '^SKU-', '')") String noPrefix,
          @Sql("regexp_replace(code, '-x$', '')") String noSuffix,
          @Sql("code || '/' || size") String joined,
          @Sql("CASE size WHEN 'S' THEN 'small' WHEN 'L' THEN 'large' END") String mapped,
          @Sql("cents * 0.01") @Decimal(precision = 19, scale = 2) BigDecimal units,
          @Sql("round(cents * 0.01, 1)") @Decimal(precision = 19, scale = 1) BigDecimal rounded,
          @Sql("abs(delta)") Integer distance,
          @Sql("@doubled(delta)") Long twice,
          @Sql("'@REGION' || @REGION -- a comment") String place) {}

      @Mart
      @Query(\"""
          WITH sized AS (SELECT w.*, p.size FROM silver.worked w JOIN raw.products p ON p.id = w.id)
          SELECT rank() OVER (ORDER BY units DESC) AS place, size, id FROM sized -- the end
          \""")
      record Ranked(@Grain int id, long place, String size) {}

      @Entity(from = Product.class)
      record Constant(
          @Grain int id,
          @Sql("'5'") int n,
          @Sql("'2024-01-31'") LocalDate since,
          @Sql("'2024-01-31T12:00:00Z'") Instant seen,
          @Sql("'[1, 2]'") List<Integer> steps) {}

      @Mart @Query(value = "SELECT id, 'x' AS mark FROM raw.products", checked = false)
      record Unchecked(@Grain long id, String mark) {}

      @Entity(from = Product.class)
      record Marked(@Grain int id, @Sql("%2$s") String mark) {}

      @Mart @Query("SELECT id, %2$s AS mark FROM raw.products")
      record Queried(@Grain int id, String mark) {}

      @Seed("seeds/countries.csv") record Country(@Grain String code, String dial, String name) {}

      @Seed("seeds/rates.csv")
      record Rate(
          @Grain @References(Country.class) String countryId, @NullIf("NA") Integer rank,
          @Decimal(precision = 20, scale = 2) BigDecimal rate, Boolean active, LocalDate since) {}

      @Source(value = "legacy.stock", managed = true)
      record Stock(@Grain int id, @Min(value = "0", onFail = OnFail.WARN) Integer delta) {}

      @Entity(from = Stock.class) record Ported(@Grain int id, Integer delta) {}

      @Mart @Query("SELECT silver.ported.id, silver.ported.delta FROM silver.ported")
      record InFull(@Grain int id, Integer delta) {}
      """;

  private Outcome first;

  @Override
  protected void play() {
    spareTrino();
    project.compile(
        SETTINGS,
        RECORDS
            .formatted(
                engine.pick(
                    "regexp_extract(code, '[0-9]+')",
                    "substring(code FROM '[0-9]+')",
                    "regexp_extract(code, '[0-9]+')"),
                engine
                    .pick(
                        "list_transform([size], s -> s || %s)[1]",
                        "size || %s", "transform(ARRAY[size], s -> s || %s)[1]")
                    .formatted(
                        "@REGION || CAST(@doubled(delta) AS VARCHAR) || CAST(@execution_date AS"
                            + " VARCHAR)"))
            .replace("@doubled(delta)", project.pick("@doubled(delta)", "delta * 2")));
    project.write(
        "macros/doubled.py",
        """
        from sqlmesh import macro

        @macro()
        def doubled(evaluator, value):
            return value * 2
        """);
    project.write(
        "models/stock.sql",
        project.pick(
                "MODEL (name legacy.stock, kind FULL);",
                "{{ config(schema='legacy', materialized='table') }}")
            + " SELECT id, delta FROM raw.products");
    project.write(
        "models/reader.sql",
        project.pick(
            "MODEL (name legacy.reader); SELECT id FROM acme_silver.ported WHERE delta > 0",
            "{{ config(schema='legacy') }} SELECT id FROM {{ ref('acme_silver__ported') }} WHERE"
                + " delta > 0"));
    project.write(
        "seeds/countries.csv",
        """
        name,code,dial,unused
        Namibia,NA,00264,1
        "None, or ""null""\",N/A,,2
        null,NO,0047,3
        """);
    project.write(
        "seeds/rates.csv",
        """
        country_id,rank,rate,active,since
        NA,NA,123456789012345678.91,,2024-01-31
        NO,02,0.1,true,
        """);
    project.load("raw.log", "event");
    project.load(
        "raw.products",
        """
        id INT | code      | size | cents BIGINT      | delta INT | region
        1      | SKU-042-x | S    | 1995              | -3        | eu
        2      | old-7     | L    | 12345678901234567 | 4         | eu
        3      | SKU-1     | S    | 1                 | 0         | us
        """);
    first = project.plan("2024-01-02").succeeded();
  }

  @Test
  void textOperations() {
    project.assertRows(
        "SELECT part, digits, no_prefix, no_suffix, joined, mapped FROM acme_silver.worked",
        """
        042 | 42 | 042-x | SKU-042 | SKU-042-x/S | small
        7   | 7  | old-7 | old-7   | old-7/L     | large
        """);
  }

  @Test
  void aColumnThatIsWrittenWithItsSchemaGetsThePrefix() {
    project.assertRows("SELECT delta FROM acme_gold.mart_in_full WHERE id = 2", "4");
  }

  /** An engine works out constants in advance, in branches that no row takes too. */
  @Test
  void constantTextConverts() {
    project.assertRows(
        "SELECT n, since, seen, steps FROM acme_silver.constant WHERE id = 1",
        "5 | 2024-01-31 | 2024-01-31 12:00:00 | [1, 2]");
  }

  @Test
  void arithmeticIsExact() {
    project.assertRows(
        "SELECT units, rounded, distance FROM acme_silver.worked",
        """
        19.95              | 20.0              | 3
        123456789012345.67 | 123456789012345.7 | 4
        """);
  }

  @Test
  void variablesAndMacrosAreExpandedOutsideLiterals() {
    project.assertRows(
        "SELECT twice, place FROM acme_silver.worked", "-6 | @REGIONeu\n8 | @REGIONeu");
  }

  @Test
  void soTheyAreInALambda() {
    assertMarks("Seu-62024-01-02");
  }

  private void assertMarks(String first) {
    project.assertRows("SELECT mark FROM acme_silver.marked WHERE id = 1", first);
    project.assertRows("SELECT mark FROM acme_gold.mart_queried WHERE id = 1", first);
  }

  @Test
  void statementsRunAroundTheModel() {
    project.assertRows("SELECT DISTINCT event FROM raw.log", "before\nafter");
  }

  @Test
  void aQueryGetsTheOrderAndTypesOfItsRecord() {
    project.assertRows("SELECT * FROM acme_gold.mart_ranked", "1 | 2 | S\n2 | 1 | L");
    project.assertRows("SELECT * FROM acme_gold.mart_unchecked", "1 | x\n2 | x\n3 | x");
    assertThat(project.columnTypes("acme_gold.mart_unchecked")).containsEntry("id", "bigint");
  }

  @Test
  void seedsKeepTheirText() {
    project.assertRows(
        "SELECT code, dial, name FROM acme_bronze.country",
        """
        NA  | 00264 | Namibia
        N/A | NULL  | None, or "null"
        NO  | 0047  | null
        """);
    project.assertRows(
        "SELECT * FROM acme_bronze.rate",
        """
        NA | NULL | 123456789012345678.91 | NULL | 2024-01-31
        NO | 2    | 0.10                  | true | NULL
        """);
  }

  @Test
  void handWrittenModelsFeedAndReadGeneratedOnes() {
    project.assertRows("SELECT id FROM legacy.reader", "2");
    String checked = project.pick("acme_bronze.stock__checks", "legacy.stock");
    assertThat(first.warned().keySet()).containsExactly(checked);
    assertThat(first.warned(checked).values()).containsExactly(1);
  }

  @Test
  @Order(LAST)
  void aVariableCanBeSetInTheConfiguration() {
    project.append(
        project.pick("config.yaml", "dbt_project.yml"),
        project.pick("variables", "vars") + ":\n  REGION: us\n");
    project.reload();
    project.plan("2024-01-02").succeeded();
    project.assertRows("SELECT id, place FROM acme_silver.worked", "3 | @REGIONus");
    assertMarks("Sus-62024-01-02");
  }
}
