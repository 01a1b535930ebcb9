package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Each of SQLMesh's own macros compiles, or gets a message whose way out gives the right rows. */
class BuiltInMacrosIT extends Scenario {
  private static final String INPUTS =
      """
      @Source("raw.t") record Raw(@Grain int id, int a, int b, String kind) {}
      @Entity(from = Raw.class) record T(@Grain int id, int a, int b, String kind) {}
      """;

  /** A query with the columns id and n, over (1, 6, 2, x) and (2, 9, 0, y). */
  record Use(String macro, boolean checks, String query, String rows) {
    @Override
    public String toString() {
      return macro;
    }

    String record(boolean checked) {
      return "@Mart(name = \"m.%s_use\") @Query(checked = %s, value = \"%s\") record Use%s(@Grain int id, Double n) {}\n"
          .formatted(macro, checked, query, macro);
    }
  }

  static final List<Use> USES =
      List.of(
          new Use(
              "safe_div",
              true,
              "SELECT id, @SAFE_DIV(a, b) AS n FROM silver.t",
              "1 | 3.0\n2 | NULL"),
          new Use(
              "safe_add",
              true,
              "SELECT id, @SAFE_ADD(a, b) * 2 AS n FROM silver.t",
              "1 | 16.0\n2 | 18.0"),
          new Use(
              "and", true, "SELECT id, a AS n FROM silver.t WHERE @AND(a > 1, b > 1)", "1 | 6.0"),
          new Use(
              "each",
              false,
              "SELECT id, GREATEST(0, @EACH([a, b], c -> c * 2)) AS n FROM silver.t",
              "1 | 12.0\n2 | 18.0"),
          new Use(
              "filter",
              false,
              "SELECT id, GREATEST(0, @FILTER([1, 2, 3], v -> v < 3)) AS n FROM silver.t",
              "1 | 2.0\n2 | 2.0"),
          new Use(
              "reduce",
              false,
              "SELECT id, @REDUCE([a, b], (l, r) -> l + r) AS n FROM silver.t",
              "1 | 8.0\n2 | 9.0"),
          new Use(
              "if", false, "SELECT id, @IF(1 > 2, a, b) AS n FROM silver.t", "1 | 2.0\n2 | 0.0"),
          new Use("eval", false, "SELECT id, @EVAL(2 + 3) AS n FROM silver.t", "1 | 5.0\n2 | 5.0"),
          new Use(
              "star",
              false,
              "SELECT @STAR(silver.t, t, exclude := [a, b, kind]), a AS n FROM silver.t AS t",
              "1 | 6.0\n2 | 9.0"),
          new Use(
              "union",
              false,
              "SELECT id, sum(a) AS n FROM (@UNION('all', silver.t, silver.t)) AS u GROUP BY id",
              "1 | 12.0\n2 | 18.0"),
          new Use(
              "pivot",
              false,
              "SELECT 1 AS id, x AS n FROM (SELECT @PIVOT(kind, ['x', 'y']) FROM silver.t) AS p",
              "1 | 1.0"),
          new Use(
              "deduplicate",
              false,
              "SELECT id, a AS n FROM (@DEDUPLICATE(silver.t, [a > 0], ['id DESC'])) AS d",
              "2 | 9.0"),
          new Use(
              "date_spine",
              false,
              "SELECT 1 AS id, count(*) AS n FROM (@DATE_SPINE('day', '2024-01-01', '2024-01-03'))"
                  + " AS d",
              "1 | 3.0"),
          new Use("where", false, "SELECT id, a AS n FROM silver.t @WHERE(TRUE) b > 0", "1 | 6.0"),
          new Use(
              "limit",
              false,
              "SELECT id, a AS n FROM silver.t @ORDER_BY(TRUE) id @LIMIT(TRUE) 1",
              "1 | 6.0"),
          new Use(
              "with",
              false,
              "@WITH(TRUE) w AS (SELECT id, b FROM silver.t) SELECT id, b AS n FROM w",
              "1 | 2.0\n2 | 0.0"));

  @Override
  protected void play() {
    spareTrino();
    project.compile(INPUTS + USES.stream().map(use -> use.record(use.checks)).collect(joining()));
    project.load("raw.t", "id INT | a INT | b INT | kind\n1 | 6 | 2 | x\n2 | 9 | 0 | y");
    project.plan("2024-01-02").succeeded();
  }

  @ParameterizedTest
  @FieldSource("USES")
  void worksOrNamesAWayThatDoes(Use use) {
    if (!use.checks) {
      assertThat(
              Records.diagnostics(
                      engine.dialect(),
                      Records.sources("", INPUTS + use.record(true)),
                      output -> {})
                  .get(0)
                  .toString())
          .contains("checked = false");
    }
    project.assertRows("SELECT id, n FROM m." + use.macro + "_use", use.rows);
  }
}
