package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * No grain that is called proved has duplicates. {@code -Dgrainline.proof.seeds=100} tries more
 * queries.
 */
class GrainProofTest {
  private static final String SOURCES =
      """
      @Source("raw.one") record One(@Grain int x, Integer y, @Unique Integer z) {}
      @Source("raw.two") record Two(@Grain int x, @Grain int y, Integer z) {}
      @Source("raw.loose") record Loose(Integer x, Integer y, Integer z) {}
      """;
  private static final List<String> GRAINS =
      List.of("x", "y", "z", "x, y", "x, z", "y, z", "x, y, z");
  private static final int QUERIES = 80;
  private static final int DATA_SETS = 12;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("grainline.proof.seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aProvedGrainHasNoDuplicates(int seed) throws SQLException {
    Random random = new Random(seed);
    List<String> queries =
        Stream.generate(() -> new RandomQuery(random).select(2)).limit(QUERIES).toList();
    StringBuilder records = new StringBuilder(SOURCES);
    for (int q = 0; q < QUERIES; q++) {
      for (int g = 0; g < GRAINS.size(); g++) {
        String grain = GRAINS.get(g);
        records.append(
            "@SuppressWarnings({\"fan-out\", \"subtotals\", \"non-additive\"}) @Mart @Query(\"%s\") record Q%d_%d(%s) {}\n"
                .formatted(
                    queries.get(q),
                    q,
                    g,
                    Stream.of("x", "y", "z")
                        .map(name -> (grain.contains(name) ? "@Grain " : "") + "Long " + name)
                        .collect(joining(", "))));
      }
    }
    Sample.Result result = Sample.compile(records.toString());
    result.clean();

    int proved = 0;
    int caught = 0;
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckdb.createStatement()) {
      // The optimizer fails with an internal error on a few of these queries.
      sql.execute("SET threads = 1; PRAGMA disable_optimizer");
      for (int set = 0; set < DATA_SETS; set++) {
        load(sql, "raw" + set, random);
      }
      for (int q = 0; q < QUERIES; q++) {
        List<List<List<Object>>> results = new ArrayList<>();
        for (int set = 0; set < DATA_SETS; set++) {
          results.add(rows(sql, queries.get(q).replace("raw.", "raw" + set + ".")));
        }
        for (int g = 0; g < GRAINS.size(); g++) {
          String grain = GRAINS.get(g);
          boolean duplicates = results.stream().anyMatch(rows -> hasDuplicates(rows, grain));
          if (result.model("gold.mart_q" + q + "_" + g).grainProved()) {
            assertWithMessage("(%s) has duplicates in %s", grain, queries.get(q))
                .that(duplicates)
                .isFalse();
            proved++;
          } else if (duplicates) {
            caught++;
          }
        }
      }
    }
    // Neither a prover that proves nothing nor data without duplicates may pass.
    assertThat(proved).isGreaterThan(QUERIES / 2);
    assertThat(caught).isGreaterThan(QUERIES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          true; SELECT 'a' AS k, x FROM raw.one UNION ALL SELECT 'b', x FROM raw.one
          false; SELECT 'a' AS k, x FROM raw.one UNION ALL SELECT 'a', x FROM raw.one
          false; SELECT 'a' AS k, x FROM raw.one UNION ALL SELECT 'b', x FROM raw.two
          true; SELECT concat('loan|', x) AS k, 1 AS x FROM raw.one
          true; SELECT concat('loan|', x) AS k, 1 AS x FROM raw.one UNION ALL SELECT concat('card|', x), 1 FROM raw.one
          false; SELECT concat('loan', x) AS k, 1 AS x FROM raw.one UNION ALL SELECT concat('loan1', x), 1 FROM raw.one
          false; SELECT concat('loan|', x, y) AS k, 1 AS x FROM raw.two
          false; SELECT 'a' || z AS k, 1 AS x FROM raw.one
          false; SELECT CAST(y AS TEXT) AS k, 1 AS x FROM raw.one GROUP BY ROLLUP (y)
          """)
  void constantsKeepKeysApart(boolean proved, String query) {
    Sample.Result result =
        Sample.compile(
            SOURCES
                + "@Mart @Query(\""
                + query
                + "\") record Q(@Grain String k, @Grain Long x) {}");
    assertThat(result.model("gold.mart_q").grainProved()).isEqualTo(proved);
  }

  /** Few values, so that rows collide wherever the sources' own rules allow. */
  private static void load(Statement sql, String schema, Random random) throws SQLException {
    Supplier<String> any =
        () -> random.nextInt(4) == 0 ? "NULL" : Integer.toString(random.nextInt(3));
    sql.execute("CREATE SCHEMA " + schema);
    Map<String, IntFunction<String>> tables =
        new TreeMap<>(
            Map.of(
                "one", i -> i + ", " + any.get() + ", " + (random.nextBoolean() ? "NULL" : 5 - i),
                "two", i -> i / 2 + ", " + i % 2 + ", " + any.get(),
                "loose", i -> any.get() + ", " + any.get() + ", " + any.get()));
    for (Map.Entry<String, IntFunction<String>> table : tables.entrySet()) {
      String name = schema + "." + table.getKey();
      sql.execute("CREATE TABLE " + name + " (x INTEGER, y INTEGER, z INTEGER)");
      for (int i = 0; i < 6; i++) {
        if (random.nextInt(4) > 0) {
          sql.execute("INSERT INTO " + name + " VALUES (" + table.getValue().apply(i) + ")");
        }
      }
    }
  }

  private static List<List<Object>> rows(Statement sql, String query) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (ResultSet result = sql.executeQuery(query)) {
      while (result.next()) {
        rows.add(
            Arrays.asList(result.getObject("x"), result.getObject("y"), result.getObject("z")));
      }
    }
    return rows;
  }

  private static boolean hasDuplicates(List<List<Object>> rows, String grain) {
    return rows.stream()
            .map(
                row ->
                    Stream.of(grain.split(", ")).map(name -> row.get("xyz".indexOf(name))).toList())
            .distinct()
            .count()
        < rows.size();
  }
}
