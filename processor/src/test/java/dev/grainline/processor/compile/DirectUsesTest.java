package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.uses.Intake;
import dev.grainline.processor.uses.Spot;
import dev.grainline.processor.uses.UseGraph;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** For each way to use a column, what is said to use it and how. */
class DirectUsesTest {
  private static final String TABLES =
      """
      @Source("raw.t") record T(@Grain String id, Long a, Long b, Instant at) {}
      @Source("raw.u") record U(@Grain String id, Long c) {}
      """;

  /** On each line: the annotations of a mart, then what it does with each column that it uses. */
  private static final String CASES =
      """
      @Query("SELECT id, a AS n FROM raw.t") | t.id copy, t.a value
      @Query("SELECT id, a AS n FROM raw.t WHERE a > b") | t.id copy, t.a value sql, t.b sql
      @Query("SELECT id, c AS n FROM raw.t JOIN raw.u USING (id)") | t.id copy sql, u.id sql, u.c value
      @Query("SELECT id, c AS n FROM raw.t NATURAL JOIN raw.u") | t.id copy sql, t.a listed, t.b listed, t.at listed, u.id sql, u.c value
      @Query("SELECT id, a AS n FROM (SELECT * FROM raw.t)") | t.id copy, t.a value, t.b sql, t.at sql
      @Query("SELECT id, sum(a) OVER (PARTITION BY b ORDER BY t.at) AS n FROM raw.t") | t.id copy, t.a value, t.b value, t.at value
      @Query("SELECT id, sum(a) FILTER (b > 0) AS n FROM raw.t GROUP BY 1") | t.id copy sql, t.a value, t.b value
      @Query("SELECT id, a AS n FROM raw.t QUALIFY rank() OVER (ORDER BY b) = 1") | t.id copy, t.a value, t.b sql
      @Query("SELECT id, a AS n FROM raw.t WHERE EXISTS (SELECT 1 FROM raw.u WHERE c = b)") | t.id copy, t.a value, t.b sql, u.id listed, u.c sql
      @Query("SELECT id, a AS n FROM raw.t EXCEPT SELECT id, c FROM raw.u") | t.id value sql, t.a value sql, u.id value sql, u.c value sql
      @Query("SELECT id, n FROM raw.u AS v(id, n)") | u.id copy sql, u.c value sql
      @Query(value = "SELECT * FROM raw.u", checked = false) | u.id sql?, u.c sql?
      @Query("SELECT id, c AS n FROM raw.u") @Before("DELETE FROM raw.t") | t.id sql?, t.a sql?, t.b sql?, t.at sql?, u.id copy, u.c value
      @Query("SELECT id, c AS n FROM raw.u") @After("ANALYZE raw.t (b)") | t.b sql?, u.id copy, u.c value
      """;

  @Test
  void inUsersSql() {
    List<String[]> cases = CASES.lines().map(line -> line.split(" \\| ", -1)).toList();
    StringBuilder records = new StringBuilder(TABLES);
    for (int i = 0; i < cases.size(); i++) {
      records.append(
          "@Mart(name = \"gold.m"
              + i
              + "\") "
              + cases.get(i)[0]
              + " record M"
              + i
              + "(@Grain String id, Long n) {}\n");
    }
    Sample.Result result = Sample.compile(Sample.files(records.toString()));
    UseGraph graph =
        new UseGraph(
            result.output().orElseThrow(() -> new AssertionError(result.messages())).warehouse());
    assertThat(
            IntStream.range(0, cases.size())
                .mapToObj(i -> cases.get(i)[0] + " | " + uses(graph, "gold.m" + i))
                .toList())
        .containsExactlyElementsIn(CASES.lines().toList());
  }

  @Test
  void inRecords() {
    UseGraph graph =
        new UseGraph(
            Sample.compile(Sample.files(Sample.resource("fixtures/uses.txt")))
                .output()
                .orElseThrow()
                .warehouse());
    assertThat(direct(graph, "silver.person", "region"))
        .containsAtLeast("rows of silver.person history", "gold.mart_sound.region copy");

    assertThat(direct(graph, "silver.person", "nickname"))
        .containsExactly(
            "generated SQL of gold.mart_sound listed",
            "generated SQL of silver.sale listed",
            "gold.mart_wide.person_nickname copy",
            "dimension sale.person.nickname of PartMetrics copy");
    assertThat(direct(graph, "silver.sale", "currency"))
        .containsExactly(
            "silver.sale.cents unit",
            "rule large_audit of silver.sale rule",
            "dimension sale.currency of PartMetrics copy",
            "query UnitsByMonth filter");
    assertThat(direct(graph, "silver.sale", "note"))
        .containsExactly(
            "rows of gold.mart_sound filter",
            "silver.sale.digest value",
            "@Index of silver.sale storage",
            "dimension sale.note of PartMetrics copy");
    assertThat(direct(graph, "silver.sale", "city"))
        .containsAtLeast(
            "gold.mart_rejects.city copy", "@After of silver.sale sql?", "metric ofCity group");
    assertThat(direct(graph, "silver.sale", "happened_at"))
        .containsAtLeast(
            "gold.mart_wide.person_region join", "metric units time", "query UnitsByMonth group");
    assertThat(direct(graph, "silver.part", "sku"))
        .containsAtLeast(
            "gold.mart_basket.pieces filter", "rows of silver.part grain", "metric units filter");
    assertThat(direct(graph, "silver.part", "sale_id"))
        .containsAtLeast(
            "gold.mart_basket.pieces join", "rule sale_references of silver.part join");
    assertThat(direct(graph, "bronze.events", "payload")).contains("rows of silver.part unnest");
    assertThat(
            graph.consequences(new Spot(Spot.Species.COLUMN, "bronze.limits", "most"), "").stream()
                .map(each -> each.spot().label())
                .toList())
        .containsAtLeast(
            "rule small_check of silver.sale",
            "rows of silver.sale",
            "metric units",
            "query UnitsByMonth")
        .inOrder();
  }

  private static String uses(UseGraph graph, String table) {
    return Stream.of("t.id", "t.a", "t.b", "t.at", "u.id", "u.c")
        .map(
            column ->
                column
                    + graph.intakes().entrySet().stream()
                        .filter(user -> user.getKey().owner().equals(table))
                        .flatMap(user -> user.getValue().stream())
                        .filter(intake -> intake.label().equals("raw." + column))
                        .map(intake -> " " + word(intake))
                        .collect(joining()))
        .filter(said -> said.contains(" "))
        .collect(joining(", "));
  }

  private static List<String> direct(UseGraph graph, String table, String column) {
    return graph.consequences(new Spot(Spot.Species.COLUMN, table, column), "").stream()
        .filter(each -> each.steps() == 1)
        .flatMap(each -> each.through().stream().map(way -> each.spot().label() + " " + word(way)))
        .toList();
  }

  private static String word(Intake intake) {
    return intake.manner().word() + (intake.certain() ? "" : "?");
  }
}
