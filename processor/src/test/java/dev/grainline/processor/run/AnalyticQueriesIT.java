package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.compile.AnalyticQuery;
import dev.grainline.processor.compile.Sample;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each query's model holds the rows that DuckDB gives for the user's own text. */
class AnalyticQueriesIT {
  @Test
  void allPlanAndKeepTheirMeaning() throws IOException {
    try (LiveProject project = new LiveProject(Engine.DUCKDB)) {
      project.compile(
          Sample.resource("fixtures/shop.txt")
              + AnalyticQuery.all().stream().map(AnalyticQuery::source).collect(joining()));
      load(project);

      project.plan("2024-03-01").succeeded();

      for (AnalyticQuery query : AnalyticQuery.all()) {
        String columns =
            project.columnTypes(query.table()).entrySet().stream()
                .map(column -> "CAST(\"" + column.getKey() + "\" AS " + column.getValue() + ")")
                .collect(joining(", "));
        String direct =
            query
                .sql()
                .replaceFirst(";\\s*$", "")
                .replace("::TEXT,", " AS order_id,")
                .replace("line_no::BIGINT, amount::DOUBLE", "line_no, amount");
        List<List<String>> expected =
            project.query("SELECT " + columns + " FROM (" + direct + "\n)");
        assertWithMessage(query.sql()).that(expected).isNotEmpty();
        assertWithMessage(query.sql())
            .that(project.query("SELECT * FROM " + query.table()))
            .containsExactlyElementsIn(expected);
      }
    }
  }

  private static void load(LiveProject project) {
    project.load(
        "bronze.customers",
        """
        id | segment | country
        c1 | retail  | FR
        c2 | trade   | NA
        c3 | retail  | DE
        """);
    project.load(
        "bronze.orders",
        """
        id | customer_id | status | note | amount | quantity | due | shipping DECIMAL(10,2) | ordered_at TIMESTAMP | details JSON | items JSON
        o1 | c1 | paid | ship right now | 24.50 | 2 | 31/01/2024 | 4.00 | 2024-01-02 10:00:00 | {"buyer": {"name": "A"}} | [1, 2]
        o2 | c1 | open | gift | 12.00 | x | 01/02/2024 | 2.00 | 2024-01-03 09:00:00 | {} | []
        o3 | c2 | open | leave outside | 64.00 | 1 | 02/02/2024 | 0.00 | 2024-01-20 23:59:59 | {} | [3]
        o4 | c1 | paid | none | 8.00 | 4 | 03/02/2024 | 8.00 | 2024-02-11 00:00:00 | {} | []
        """);
    project.load(
        "bronze.lines",
        """
        order_id | line_no INTEGER | sku | quantity INTEGER | amount DECIMAL(12,2)
        o1       | 1               | tea | 2                | 8.00
        o1       | 2               | cup | 1                | 12.50
        o2       | 1               | tea | 3                | 10.00
        o3       | 1               | pot | 1                | 64.00
        """);
  }
}
