package dev.grainline.processor.usersql.facts;

import dev.grainline.internal.metrics.Nature;
import dev.grainline.processor.grain.Fold;
import dev.grainline.processor.usersql.binding.Node;
import java.util.Set;
import java.util.regex.Pattern;

/** What is known of SQL's aggregates. One that is not listed here weighs every row. */
final class AggregateFunctions {
  private static final Set<String> SUMS =
      Set.of("sum", "fsum", "kahan_sum", "sumkahan", "sum_no_overflow");
  private static final Set<String> MEANS = Set.of("avg", "favg", "mean");
  private static final Set<String> OTHER_AVERAGES =
      Set.of("median", "geomean", "geometric_mean", "weighted_avg", "wavg");
  private static final Set<String> COUNTS = Set.of("count", "count_star", "count_if", "countif");
  private static final Set<String> PICKS =
      Set.of("min", "max", "any_value", "arbitrary", "first", "last");
  private static final Pattern PICK_BY =
      Pattern.compile("arg_?(min|max)(_null|_nulls_last)?|(min|max)_by");
  private static final Set<String> TESTS =
      Set.of("bool_and", "bool_or", "every", "bit_and", "bit_or");
  private static final Pattern COLLECTOR =
      Pattern.compile(
          "list|listagg|group_concat|(array|string|jsonb?|jsonb?_object|map|multimap)_agg|json_group_(array|object)");
  private static final Pattern STATISTIC =
      Pattern.compile(
          "(stddev|var|quantile|percentile|approx_quantile|approx_percentile|corr|covar|regr|percent_rank|cume_dist).*");

  /** What the result of an aggregate is. */
  enum Outcome {
    SUM,
    COUNT,
    DISTINCT_COUNT,
    /** One of its inputs. */
    PICK,
    TEST,
    COLLECTION,
    AVERAGE,
    STATISTIC,
    UNKNOWN
  }

  private AggregateFunctions() {}

  static Outcome outcome(Node call) {
    String name = call.function();
    int arguments = call.list("children").size();
    if (name.matches("approx_(count_)?distinct")
        || (name.equals("count") && call.flag("distinct"))) {
      return Outcome.DISTINCT_COUNT;
    }
    if ((PICKS.contains(name) && arguments == 1)
        || (PICK_BY.matcher(name).matches() && arguments == 2)) {
      return Outcome.PICK;
    }
    if (SUMS.contains(name) || COUNTS.contains(name)) {
      return SUMS.contains(name) ? Outcome.SUM : Outcome.COUNT;
    }
    if (MEANS.contains(name) || OTHER_AVERAGES.contains(name)) {
      return Outcome.AVERAGE;
    }
    if (COLLECTOR.matcher(name).matches()) {
      return Outcome.COLLECTION;
    }
    return TESTS.contains(name)
        ? Outcome.TEST
        : STATISTIC.matcher(name).matches() ? Outcome.STATISTIC : Outcome.UNKNOWN;
  }

  static Nature nature(Node call) {
    return switch (outcome(call)) {
      case SUM -> call.flag("distinct") ? Nature.OTHER : Nature.SUM;
      case COUNT -> Nature.COUNT;
      case DISTINCT_COUNT -> Nature.DISTINCT_COUNT;
      default ->
          call.list("children").size() != 1
              ? Nature.OTHER
              : call.function().equals("min")
                  ? Nature.MIN
                  : call.function().equals("max") ? Nature.MAX : Nature.OTHER;
    };
  }

  static Fold fold(Node call) {
    boolean distinct = call.flag("distinct");
    return switch (outcome(call)) {
      case PICK, TEST, DISTINCT_COUNT -> Fold.IGNORING;
      case COUNT, COLLECTION -> distinct ? Fold.IGNORING : Fold.TALLY;
      case SUM -> distinct ? Fold.DISTINCT : Fold.SUM;
      case AVERAGE ->
          distinct
              ? Fold.DISTINCT
              : call.list("children").size() > 1 ? Fold.WEIGHING : Fold.AVERAGE;
      case STATISTIC, UNKNOWN -> distinct ? Fold.DISTINCT : Fold.WEIGHING;
    };
  }

  static boolean isPlainSum(Node call) {
    return (SUMS.contains(call.function()) || MEANS.contains(call.function()))
        && !call.flag("distinct");
  }

  /** Whether its argument is a condition, and it counts the rows that meet it. */
  static boolean countsMatches(Node call) {
    return call.function().matches("count_?if");
  }
}
