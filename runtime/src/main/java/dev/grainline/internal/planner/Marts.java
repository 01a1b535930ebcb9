package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static java.util.Objects.requireNonNull;

import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.internal.metrics.StoredMart;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the smallest mart that provably gives what the detail would. */
final class Marts {
  private static final String ALIAS = "mart";

  private final Question question;
  private final boolean hasBalance;
  private final List<StoredMart> candidates;

  Marts(Question question, Scans scans) {
    this.question = question;
    this.hasBalance = scans.present.stream().anyMatch(scan -> scan.balance() != null);
    this.candidates =
        question.has(Ask.Option.FROM_DETAIL)
            ? List.of()
            : question.model.marts().stream()
                .filter(
                    mart ->
                        question.facts.stream()
                            .anyMatch(fact -> mart.dimensions().containsKey(fact.record())))
                .sorted(
                    Comparator.<StoredMart>comparingInt(
                            mart -> mart.dimensions().values().iterator().next().size())
                        .thenComparing(
                            mart ->
                                mart.periods().keySet().stream()
                                    .mapToInt(
                                        grain ->
                                            -Stride.of(grain, 1).months() * 31
                                                - Stride.of(grain, 1).days())
                                    .max()
                                    .orElse(Integer.MIN_VALUE)))
                .toList();
  }

  Optional<Feedstock> serving(Scan scan, Set<String> metrics) {
    Fact fact = question.model.fact(scan.fact());
    return scan.balance() != null
        ? Optional.empty()
        : candidates.stream()
            .flatMap(mart -> serve(mart, fact, scan, metrics).stream())
            .findFirst();
  }

  /** One whose rows are those of the answer, with every metric as it stands there. */
  Optional<Feedstock> holdingAll(Scan rows, Terms terms) {
    boolean cutsTotal =
        !rows.conditions().isEmpty()
            && terms.leaves.stream().anyMatch(leaf -> leaf.frame().whole() != null);
    boolean cutsPast =
        question.policy.stream()
                .flatMap(Condition::tests)
                .anyMatch(
                    test ->
                        question.facts.stream().anyMatch(question.attribute(test.name())::isOfTime))
            && terms.leaves.stream().anyMatch(leaf -> leaf.frame().leavesPeriod());
    if (cutsTotal || cutsPast || question.has(Ask.Option.FILL_PERIODS)) {
      return Optional.empty();
    }
    List<String> metrics = question.ask.metrics();
    Fact fact = question.model.fact(rows.fact());
    return candidates.stream()
        .filter(
            mart ->
                mart.dimensions().size() == question.facts.size()
                    && isAllAskedFor(mart)
                    && mart.metrics().keySet().containsAll(metrics)
                    && (!(mart.hasBalance() || hasBalance)
                        || mart.metrics().size() == metrics.size())
                    && isAtOwnGrain(mart, fact, rows))
        .flatMap(
            mart ->
                asFact(mart, fact, rows, List.of())
                    .map(
                        table ->
                            new Feedstock(
                                table,
                                true,
                                aggregates(
                                    mart,
                                    metrics,
                                    name -> Combination.pick(question.model.metric(name).type())),
                                List.of()))
                    .stream())
        .findFirst();
  }

  private Optional<Feedstock> serve(StoredMart mart, Fact fact, Scan scan, Set<String> metrics) {
    if (!mart.dimensions().containsKey(fact.record())
        || !mart.metrics().keySet().containsAll(metrics)) {
      return Optional.empty();
    }
    Function<String, Optional<String>> rollUp =
        name -> ((Definition.Measured) question.model.metric(name).definition()).rollUp();
    if (!metrics.stream().map(rollUp).allMatch(Optional::isPresent)
        && !isAtOwnGrain(mart, fact, scan)) {
      return Optional.empty();
    }
    return ownRows(mart, fact)
        .flatMap(where -> asFact(mart, fact, scan, where))
        .map(
            table ->
                new Feedstock(
                    table,
                    true,
                    aggregates(
                        mart,
                        metrics,
                        name ->
                            rollUp
                                .apply(name)
                                .orElse(Combination.pick(question.model.metric(name).type()))),
                    List.of()));
  }

  /**
   * A mart also has rows for the groups of its other facts. They must be left out, unless the
   * answer has them too.
   */
  private Optional<List<Fragment>> ownRows(StoredMart mart, Fact fact) {
    if (!mart.hasBalance()
        && (mart.dimensions().size() == 1 || (!hasBalance && isAllAskedFor(mart)))) {
      return Optional.of(List.of());
    }
    return mart.metrics().entrySet().stream()
        .filter(stored -> countsRows(question.model.metrics().get(stored.getKey()), fact))
        .findFirst()
        .map(
            count ->
                List.of(
                    new Fragment(
                        infix(name(ALIAS, count.getValue()), InfixOperator.GREATER, raw(0)),
                        List.of())));
  }

  private static boolean countsRows(@Nullable Metric metric, Fact fact) {
    return metric != null
        && metric.record().equals(fact.record())
        && metric.definition() instanceof Definition.Measured measured
        && measured.nature() == Nature.ROW_COUNT;
  }

  /** Whether the request reads each of its facts, and all by the paths that it has. */
  private boolean isAllAskedFor(StoredMart mart) {
    List<Fact> shared =
        question.facts.stream()
            .filter(fact -> mart.dimensions().containsKey(fact.record()))
            .toList();
    return shared.size() == mart.dimensions().size()
        && question.attributes().stream()
            .filter(attribute -> attribute.grain() == null)
            .allMatch(
                attribute ->
                    shared.stream()
                            .map(
                                fact ->
                                    Optional.ofNullable(
                                        columns(mart, fact).get(attribute.of(fact).path())))
                            .distinct()
                            .count()
                        == 1);
  }

  /**
   * Whether each group of the scan is one row of the mart. An aggregate of no rows may be anything.
   */
  private boolean isAtOwnGrain(StoredMart mart, Fact fact, Scan scan) {
    return scan.spanning() == null
        && (scan.conditions().isEmpty() || !scan.keys().isEmpty() || !scan.periods().isEmpty())
        && question
            .fixed(fact, scan.keys().stream().map(question::attribute).toList())
            .containsAll(columns(mart, fact).keySet())
        && mart.periods().keySet().stream()
            .allMatch(
                stored ->
                    scan.periods().values().stream().anyMatch(grain -> Axis.nests(grain, stored)));
  }

  /** Empty if it lacks something that the scan groups or filters by. */
  private Optional<Fact> asFact(StoredMart mart, Fact fact, Scan scan, List<Fragment> where) {
    List<Condition.Test<Literal>> tests =
        scan.conditions().stream().flatMap(Condition::tests).toList();
    Map<String, Dimension> dimensions = new HashMap<>();
    for (String name :
        Stream.concat(scan.keys().stream(), tests.stream().map(Condition.Test::name))
            .filter(name -> !name.equals(Days.DAY))
            .toList()) {
      Dimension dimension = question.attribute(name).of(fact);
      String column = columns(mart, fact).get(dimension.path());
      if (column == null) {
        return Optional.empty();
      }
      dimensions.put(dimension.path(), column(dimension.path(), dimension.type(), column));
    }
    List<Condition.Test<Literal>> ofTime =
        tests.stream().filter(test -> test.name().equals(Days.DAY)).toList();
    Dimension time =
        mart.periods().entrySet().stream()
            .filter(
                stored ->
                    scan.periods().values().stream()
                            .allMatch(grain -> Axis.nests(stored.getKey(), grain))
                        && ofTime.stream()
                            .flatMap(test -> test.values().stream())
                            .map(bound -> LocalDate.parse(bound.text()))
                            .allMatch(day -> fact.axis().floor(stored.getKey(), day).equals(day)))
            .findFirst()
            .map(stored -> column(Axis.TIME, ColumnType.Scalar.DATE, stored.getValue()))
            .orElse(null);
    return time == null && !(ofTime.isEmpty() && scan.periods().isEmpty())
        ? Optional.empty()
        : Optional.of(
            new Fact(
                fact.record(),
                ALIAS,
                List.of(),
                where,
                dimensions,
                time,
                fact.axis(),
                List.of(new Fact.UsedTable(mart.table(), "", false)),
                List.of()));
  }

  private static Dimension column(String path, ColumnType type, String column) {
    return new Dimension(path, type, new Fragment(name(ALIAS, column), List.of()), "", false);
  }

  private static Map<String, String> columns(StoredMart mart, Fact fact) {
    return requireNonNull(mart.dimensions().get(fact.record()));
  }

  private static Map<String, Fragment> aggregates(
      StoredMart mart, Collection<String> metrics, UnaryOperator<String> function) {
    Map<String, Fragment> aggregates = new LinkedHashMap<>();
    metrics.forEach(
        metric ->
            aggregates.put(
                metric,
                new Fragment(
                    call(
                        function.apply(metric),
                        name(ALIAS, requireNonNull(mart.metrics().get(metric)))),
                    List.of())));
    return aggregates;
  }
}
