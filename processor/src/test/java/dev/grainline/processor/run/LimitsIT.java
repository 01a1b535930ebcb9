package dev.grainline.processor.run;

import static dev.grainline.processor.compile.LargeProjects.nested;
import static dev.grainline.processor.compile.LargeProjects.query;
import static dev.grainline.processor.compile.LargeProjects.repeat;

import dev.grainline.processor.compile.LargeProjects;
import dev.grainline.processor.diagnostic.Limit;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is just within the limits, or as wide as a Java record can be, runs in SQLMesh. */
@Tag("long")
class LimitsIT {
  private static final int WIDTH = 250;

  @Test
  void theLargestThatCompilesRuns() throws IOException {
    int levels = Limit.SQL_NESTING.most();
    int operators = Limit.SQL_OPERATORS.most();
    int steps = Limit.PATH.most();
    try (LiveProject project = new LiveProject(Engine.DUCKDB)) {
      project.compile(
          LargeProjects.SOURCE
              + query("Calls", nested(levels, "abs(", ")"))
              + query("Cases", nested(levels, "CASE WHEN v = 2 THEN ", " END"))
              + query("Subqueries", nested(levels, "(SELECT ", ")"))
              + query("Texts", "length(" + nested(operators, "v || ", "") + ")")
              + LargeProjects.path(steps)
              + "@Entity(from = M0.class, onBadValue = OnBadValue.QUARANTINE) @Scd2"
              + " @Dedupe(latestBy = \"v\")"
              + " record Wide(@Grain int id, @Hash({%s}) String hash, %s) {}"
                  .formatted(
                      repeat(0, WIDTH, ", ", i -> "\"c" + i + "\""),
                      repeat(
                          0,
                          WIDTH,
                          ", ",
                          i ->
                              "@From(\"v\") @Min(value = \"0\", onFail = OnFail.QUARANTINE) Integer"
                                  + " c"
                                  + i)));
      project.load("raw.t", "id INTEGER | v INTEGER\n1 | 2\n2 | -1");
      project.load(
          "raw.docs",
          "id INTEGER | next JSON\n1 | "
              + "{\"next\":".repeat(steps - 2)
              + "{\"v\":7}"
              + "}".repeat(steps - 2));

      project.plan("2024-01-02").succeeded();

      project.assertRows("SELECT v FROM gold.mart_calls", "2\n1");
      project.assertRows("SELECT v FROM gold.mart_cases", "2\nNULL");
      project.assertRows("SELECT v FROM gold.mart_subqueries", "2\n-1");
      project.assertRows("SELECT v FROM gold.mart_texts", "101\n202");
      project.assertRows("SELECT v FROM silver.deep", "7");
      project.assertRows("SELECT id, c249, length(hash) FROM silver.wide", "1 | 2 | 32");
      project.assertRows(
          "SELECT id, len(string_split(failed_rules, ',')) FROM silver.wide__rejected", "2 | 250");
    }
  }
}
