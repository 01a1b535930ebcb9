package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The user's SQL means to the engine what it says, and sees the tables that were declared. */
class AsWrittenIT extends Scenario {
  private static final Pattern NEEDS_SQLMESH = Pattern.compile("@[A-Z]");

  private static final String MULTIPLES =
      """
      @Mart @Query(value = "SELECT x, @EACH([1, 2], n -> x * @n AS times_@n) FROM raw.t", checked = false)
      record Multiples(@Grain int x, @Column("times_1") int once, @Column("times_2") int twice) {}
      """;

  private record Case(String sql, String value) {}

  private List<Case> cases() {
    return Resources.text("as-written.txt")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> line.split(" → ", -1))
        .filter(parts -> parts[0].equals("all") || parts[0].contains(engine.id()))
        .filter(parts -> !project.isDbt() || !NEEDS_SQLMESH.matcher(parts[1]).find())
        .map(parts -> new Case(parts[1], parts[2]))
        .toList();
  }

  @Override
  protected void play() {
    List<Case> cases = cases();
    String components =
        IntStream.range(0, cases.size())
            .mapToObj(
                i ->
                    CodeBlock.of(
                            "@Sql($S) String v$L",
                            "CAST((" + cases.get(i).sql() + ") AS VARCHAR)",
                            i)
                        .toString())
            .collect(joining(",\n"));
    project.compile(
        """
        @Source("raw.t")
        record T(
            int x, int y, Integer n, String s, String unit, LocalDateTime ts, List<Integer> steps,
            @Json String doc) {}
        @Entity(from = T.class) record Worked(@Grain int x, %s) {}
        @Entity(from = T.class) record BesideAMacro(@Grain int x, %1$s, @Trim String unit) {}
        record Numbers(Integer limit) {}
        @Source("raw.docs") record Doc(int id, Numbers doc, List<Integer> steps) {}
        @Entity(from = Doc.class) record InLambda(@Grain int id, @Sql("%3$s") Long above) {}

        @Source("raw.orders") record Order(int id, int buyer, int cents) {}
        @Source("raw.buyers") record Buyer(int buyer, String name) {}

        @Mart @Query("SELECT o.*, b.name FROM raw.orders o JOIN raw.buyers b ON b.buyer = o.buyer")
        record Starred(@Grain int id, int buyer, int cents, String name) {}

        @Mart @Query("SELECT id, name FROM raw.orders JOIN raw.buyers USING (buyer)")
        record Unqualified(@Grain int id, String name) {}

        @Mart @Query("SELECT DISTINCT * FROM raw.buyers UNION ALL SELECT 0, 'nobody'")
        record Everyone(@Grain int buyer, String name) {}

        @Mart @Query("SELECT buyer AS id FROM raw.orders GROUP BY buyer HAVING min(id) = 1")
        record Shadowed(@Grain int id) {}

        @Mart @Query(value = "SELECT 2 * mod(x + 1, y) AS v FROM raw.t", checked = false)
        @After("INSERT INTO raw.log VALUES (2 * mod(4, 5))")
        record Unchecked(@Grain int v) {}

        @Entity(from = T.class) @Check(sql = "2 * mod(x + 1, y) = 8", name = "whole")
        record Audited(@Grain int x, int y) {}

        @Entity(from = T.class, where = "SELECT count(*) > 0 FROM raw.buyers")
        record Commented(
            @Grain int x, @Sql("-- the dearest\\nSELECT max(cents) FROM raw.orders") Integer most) {}

        @Mart @Query("SELECT buyer AS BUYER, name AS BUYER_NAME, name \\"Title\\" FROM raw.buyers")
        record Shouted(@Grain int buyer, String buyerName, String title) {}

        @Entity(from = T.class)
        record Wide(
            @Grain int x,
            @From("y") @Min("-10000000000000000000") @Max("10000000000000000000")
            @jakarta.validation.constraints.Digits(integer = 19, fraction = 2)
            @Decimal(precision = 38, scale = 0) BigDecimal bounded,
            @From("n") @Default("10000000000000000000") @Decimal(precision = 38, scale = 0) BigDecimal filled) {}

        @Mart @Query("SELECT DISTINCT most FROM %2$s") record Named(@Grain int most) {}

        %4$s
        """
            .formatted(
                components,
                engine == Engine.DUCKDB
                    ? "query_table('silver.commented') JOIN query('SELECT x FROM silver.audited')"
                        + " USING (x)"
                    : "silver.commented",
                engine.pick(
                    "len(list_filter(steps, n -> n > doc.limit))",
                    "(SELECT count(*) FROM unnest(steps) AS u(n) WHERE n > doc.limit)",
                    "cardinality(filter(steps, n -> n > doc.limit))"),
                project.pick(MULTIPLES, "")));
    loadSources();
    project.plan("2024-01-02").succeeded();
  }

  private void loadSources() {
    project.load(
        "raw.t",
        """
        x INT | y INT | n INT | s | unit | ts TIMESTAMP | steps %s | doc %s
        3 | 5 | NULL | a.b | month | 2024-01-31 23:04:05 | =ARRAY[10, 20, 30]\
         | {"a": [{"k": 1}, {"k": 2}], "a.b": 7, "": 6, "it's": 8}
        """
            .formatted(
                engine.pick("INT[]", "INT[]", "ARRAY(INT)"),
                engine.pick("JSON", "JSONB", "VARCHAR")));
    project.load(
        "raw.docs",
        "id INT | doc | steps "
            + engine.pick("INT[]", "INT[]", "ARRAY(INT)")
            + "\n1 | {\"limit\": 15} | =ARRAY[10, 20, 30]");
    project.load("raw.log", "v INT");
    project.load(
        "raw.orders",
        """
        name   | id INT | buyer INT | cents INT
        socks  | 1      | 7         | 100
        gloves | 2      | 8         | 200
        """);
    project.load(
        "raw.buyers",
        """
        id INT | name | buyer INT
        -1     | Ann  | 7
        -2     | Bob  | 8
        """);
  }

  @Test
  void anExpressionHasItsValue() {
    List<Case> cases = cases();
    List<String> row = project.query("SELECT * FROM silver.worked").get(0);
    assertThat(
            IntStream.range(0, cases.size())
                .mapToObj(
                    i ->
                        new Case(
                            cases.get(i).sql(), row.get(i + 1) == null ? "NULL" : row.get(i + 1)))
                .toList())
        .containsExactlyElementsIn(cases);
  }

  /** SQLMesh prints and parses a query that calls a macro once more. */
  @Test
  void soItHasBesideAMacro() {
    List<String> row = project.query("SELECT * FROM silver.beside_a_macro").get(0);
    assertThat(row.subList(0, row.size() - 1))
        .isEqualTo(project.query("SELECT * FROM silver.worked").get(0));
  }

  /** SQLMesh expands no macro there. */
  @Test
  void aConvertedValueCanStandInALambda() {
    project.assertRows("SELECT * FROM silver.in_lambda", "1 | 2");
  }

  @Test
  void soItHasInUncheckedSqlAndInStatements() {
    project.assertRows("SELECT v FROM gold.mart_unchecked", "8");
    project.assertRows("SELECT DISTINCT v FROM raw.log", "8");
  }

  @Test
  void aWholeNumberMayHaveMoreThan64Bits() {
    project.assertRows("SELECT bounded, filled FROM silver.wide", "5 | 10000000000000000000");
  }

  @Test
  void aBareQueryIsAnExpression() {
    project.assertRows("SELECT most FROM silver.commented", "200");
  }

  @Test
  void anAliasMayBeInAnyCase() {
    project.assertRows("SELECT * FROM gold.mart_shouted", "7 | Ann | Ann\n8 | Bob | Bob");
  }

  @Test
  void aTableThatIsNamedInTextIsBuiltFirst() {
    project.assertRows("SELECT most FROM gold.mart_named", "200");
  }

  @Test
  void aMacroThatWritesSqlWorksUnchecked() {
    spareDbt();
    project.assertRows("SELECT * FROM gold.mart_multiples", "3 | 3 | 6");
  }

  @Test
  void anAliasDoesNotHideAColumnFromAnAggregate() {
    project.assertRows("SELECT id FROM gold.mart_shadowed", "7");
  }

  @Test
  void aColumnThatIsNotDeclaredIsNotSeen() {
    project.assertRows("SELECT id, name FROM gold.mart_starred", "1 | Ann\n2 | Bob");
    project.assertRows("SELECT id, name FROM gold.mart_unqualified", "1 | Ann\n2 | Bob");
    project.assertRows("SELECT * FROM gold.mart_everyone", "7 | Ann\n8 | Bob\n0 | nobody");
  }
}
