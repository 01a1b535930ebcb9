package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.compile.Verdicts;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the compiler's silence about aggregates against data. {@code -Dgrainline.sums.seeds=100}
 * tries more queries; see docs/testing.md.
 */
class SumLawsTest {
  private static final int QUERIES = 200;

  /** Neither refusing everything nor data that shows no fault may pass. */
  private static final int LEAST_QUIET = QUERIES / 4;

  private static final int LEAST_CAUGHT = QUERIES / 10;

  /** The last model of a chain: its record, and SQL that gives the same rows. */
  private record Case(
      String name,
      SumGrammar.Measure measure,
      List<SumFlow.Mart> marts,
      String record,
      String rows,
      String query) {
    String source() {
      return marts.stream().map(SumFlow.Mart::source).collect(joining()) + record;
    }
  }

  private interface Law {
    /** Empty if an audit stops the run. */
    Optional<Boolean> holds(Case tried) throws SQLException;
  }

  static IntStream seeds() {
    int first = Integer.getInteger("grainline.sums.seed", 0);
    return IntStream.range(first, first + Integer.getInteger("grainline.sums.seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void copyingAChildChangesNoAggregateOfItsParentsValue(int seed) throws SQLException {
    try (SumData plain = new SumData(seed);
        SumData copied = new SumData(seed).withCopies(1 + seed % 3).withCopies(4 + seed % 2)) {
      check(
          "copies",
          draw(seed, false),
          tried -> {
            Optional<Map<String, Double>> before = plain.result(tried.marts(), tried.query());
            return copied
                .result(tried.marts(), tried.query())
                .flatMap(after -> before.map(after::equals));
          });
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSumOfAMartEqualsThatOfTheDetail(int seed) throws SQLException {
    try (SumData data = new SumData(seed)) {
      check(
          "totals",
          draw(seed, true),
          tried ->
              data.result(tried.marts(), tried.query())
                  .map(groups -> groups.values().stream().mapToDouble(Double::doubleValue).sum())
                  .map(
                      total ->
                          Math.abs(total - data.total(tried.measure())) < 1e-4
                              || isOneAverage(tried, data)));
    }
  }

  /** To sum a single average is to ask for it. */
  private static boolean isOneAverage(Case tried, SumData data) {
    return tried.source().matches("(?s).*(avg|median)\\(.*") && data.count(tried.rows()) == 1;
  }

  private static List<Case> draw(int seed, boolean keepsTotal) {
    Random random = new Random(2L * seed + (keepsTotal ? 1 : 0));
    List<Case> cases = new ArrayList<>();
    while (cases.size() < QUERIES) {
      String name = "Q" + cases.size();
      SumGrammar grammar = new SumGrammar(random, keepsTotal, name);
      SumGrammar.Measure measure =
          random.nextBoolean()
              ? SumGrammar.Measure.FEES
              : SumGrammar.Measure.values()[random.nextInt(keepsTotal ? 4 : 2)];
      SumFlow flow = grammar.flow(measure);
      String aggregate = keepsTotal ? "sum(v)" : grammar.aggregate();
      // The groups of a total must add up too, which only a sum of them would be asked to show.
      String group = keepsTotal || random.nextBoolean() ? "'all'" : "sku";
      boolean mapped = random.nextInt(3) == 0;
      SumFlow last = mapped ? grammar.stored(flow) : flow;
      String query =
          "SELECT " + group + " AS g, " + aggregate + " AS x FROM (" + last.sql() + ") GROUP BY 1";
      String record =
          mapped
              ? "@Mart(from = %s.class) record %s(%s%s x) {}\n"
                  .formatted(
                      last.marts().get(last.marts().size() - 1).name(),
                      name,
                      group.equals("sku") ? "@Grain String sku, " : "",
                      aggregate.equals("sum(v)") && random.nextBoolean()
                          ? "@Sum(\"v\") BigDecimal"
                          : "@Aggregate(\"" + aggregate + "\") Double")
              : "@Mart @Query(\"%s\") record %s(@Grain String g, Double x) {}\n"
                  .formatted(query, name);
      cases.add(new Case(name, measure, last.marts(), record, last.sql(), query));
    }
    return cases;
  }

  private static void check(String title, List<Case> cases, Law law) throws SQLException {
    Map<String, List<String>> verdicts =
        Verdicts.of(
            Sample.compile(SumData.SOURCES + cases.stream().map(Case::source).collect(joining())));
    Set<String> aboutSums =
        Set.of(
            "fan-out",
            "repeated-sum",
            "non-additive",
            "may-not-add-up",
            "subtotals",
            "across-versions");
    List<String> broken = new ArrayList<>();
    int quiet = 0;
    int caught = 0;
    int needless = 0;
    for (Case tried : cases) {
      List<String> tags =
          Stream.concat(tried.marts().stream().map(SumFlow.Mart::name), Stream.of(tried.name()))
              .flatMap(name -> verdicts.getOrDefault(name, List.of()).stream())
              .toList();
      assertWithMessage("%s", tried.source())
          .that(aboutSums)
          .containsAtLeastElementsIn(Set.copyOf(tags));
      Optional<Boolean> holds = law.holds(tried);
      if (holds.isEmpty()) {
        continue;
      }
      if (tags.isEmpty() && !holds.get()) {
        broken.add(tried.source());
      }
      quiet += tags.isEmpty() ? 1 : 0;
      caught += !tags.isEmpty() && !holds.get() ? 1 : 0;
      needless += !tags.isEmpty() && holds.get() ? 1 : 0;
    }
    System.out.printf(
        "%s: %d queries, %d quiet, %d reported and wrong, %d reported and right on this data%n",
        title, cases.size(), quiet, caught, needless);
    broken.sort(Comparator.comparing(String::length));
    assertWithMessage("%s", String.join("\n", broken)).that(broken.size()).isEqualTo(0);
    assertThat(quiet).isAtLeast(LEAST_QUIET);
    assertThat(caught).isAtLeast(LEAST_CAUGHT);
  }
}
