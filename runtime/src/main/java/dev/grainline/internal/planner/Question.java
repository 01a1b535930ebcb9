package dev.grainline.internal.planner;

import static java.util.stream.Collectors.toSet;

import dev.grainline.TimeGrain;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.runtime.MetricRequestException;
import dev.grainline.runtime.MetricRequestException.Reason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A request whose names are looked up, and whose values have their types. */
final class Question {
  final MetricModel model;
  final Ask ask;
  final SqlDialect dialect;
  final List<Fact> facts;
  final Axis axis;
  final List<Attribute> dimensions = new ArrayList<>();

  /** Those of the dimensions that are no periods. */
  final List<Attribute> keys;

  /** The periods from which all that were asked for follow: one, or a week beside a longer one. */
  final List<TimeGrain> grains;

  final List<Condition<Literal>> filters = new ArrayList<>();
  final List<Condition<Literal>> policy = new ArrayList<>();
  final List<Condition<Literal>> having = new ArrayList<>();

  /** The type of each name that a filter tests. */
  final Map<String, ColumnType> tested = new HashMap<>();

  private final Reachable reachable;
  private final Map<String, Attribute> attributes = new LinkedHashMap<>();

  Question(MetricModel model, Ask ask) {
    this.model = model;
    this.ask = ask;
    this.dialect = SqlDialect.of(model.dialect());
    this.facts = factsOf(model, ask.metrics());
    this.axis = facts.get(0).axis();
    this.reachable = new Reachable(model, facts, ask.routes());
    ask.dimensions().forEach(name -> dimensions.add(attribute(name)));
    this.keys = dimensions.stream().filter(dimension -> dimension.grain() == null).toList();
    List<TimeGrain> periods =
        dimensions.stream().flatMap(dimension -> Stream.ofNullable(dimension.grain())).toList();
    this.grains =
        periods.stream()
            .filter(
                grain ->
                    periods.stream().noneMatch(finer -> finer != grain && Axis.nests(finer, grain)))
            .toList();
    ask.filters()
        .forEach(
            filter -> filter.condition().conjuncts().forEach(part -> add(filter.stage(), part)));
    checkShape();
    checkPolicyRoutes();
  }

  static List<Fact> factsOf(MetricModel model, List<String> metrics) {
    if (metrics.isEmpty()) {
      throw Refusals.malformed("", "A request names at least one metric.");
    }
    for (String name : metrics) {
      if (!model.metrics().containsKey(name)) {
        throw Refusals.unknown("metric", name, model.metrics().keySet().stream().sorted().toList());
      }
    }
    return model.factsOf(metrics);
  }

  Attribute attribute(String name) {
    return attributes.computeIfAbsent(name, reachable::get);
  }

  /** All that the request groups or filters by. */
  Collection<Attribute> attributes() {
    return attributes.values();
  }

  boolean has(Ask.Option option) {
    return ask.options().contains(option);
  }

  /** The period, among those of the rows, that lies within the given one. */
  Optional<TimeGrain> grainWithin(TimeGrain outer) {
    return grains.stream().filter(grain -> Axis.nests(grain, outer)).findFirst();
  }

  /** The paths of the fact that have one value in each group of the keys. */
  Set<String> fixed(Fact fact, List<Attribute> groupedBy) {
    Stream<Attribute> pinned =
        Stream.concat(filters.stream(), policy.stream())
            .flatMap(
                condition ->
                    condition instanceof Condition.Test<Literal> test && isSingle(test)
                        ? Stream.of(attribute(test.name()))
                        : Stream.empty());
    return Stream.concat(groupedBy.stream(), pinned)
        .filter(key -> key.grain() == null)
        .map(key -> key.of(fact).path())
        .collect(toSet());
  }

  private static boolean isSingle(Condition.Test<Literal> test) {
    return test.comparing() == Comparing.IS_NULL
        || (test.comparing() == Comparing.IN && test.values().size() <= 1);
  }

  private void add(Ask.Stage stage, Condition<Object> condition) {
    Predicate<String> isMetric =
        name ->
            ask.metrics().contains(name)
                && facts.stream().noneMatch(fact -> fact.dimensions().containsKey(name));
    if (stage == Ask.Stage.HAVING
        || (stage == Ask.Stage.WHERE
            && condition.tests().map(Condition.Test::name).anyMatch(isMetric))) {
      having.add(condition.map(this::onMetric));
      return;
    }
    try {
      condition
          .map(this::onDimension)
          .conjuncts()
          .forEach(stage == Ask.Stage.POLICY ? policy::add : filters::add);
    } catch (MetricRequestException refusal) {
      if (stage == Ask.Stage.POLICY && refusal.reason() == Reason.UNREACHABLE) {
        throw new MetricRequestException(
            Reason.POLICY,
            refusal.subject(),
            "The row policy does not reach every fact. " + refusal.getMessage(),
            refusal.alternatives());
      }
      throw refusal.reason() == Reason.UNKNOWN_NAME
              && model.metrics().containsKey(refusal.subject())
          ? unrequested(refusal.subject())
          : refusal;
    }
  }

  private Condition<Literal> onMetric(Condition.Test<Object> test) {
    if (!ask.metrics().contains(test.name())) {
      throw unrequested(test.name());
    }
    tested.put(test.name(), model.metric(test.name()).type());
    return new Operands(test.name(), model.metric(test.name()).type()).of(test);
  }

  private MetricRequestException unrequested(String name) {
    return Refusals.offering(
        Reason.MALFORMED,
        name,
        "\""
            + name
            + "\" cannot be tested here. A filter is on dimensions alone or on requested metrics"
            + " alone, and a policy on dimensions.",
        ask.metrics());
  }

  private Condition<Literal> onDimension(Condition.Test<Object> test) {
    Attribute attribute = attribute(test.name());
    tested.put(test.name(), attribute.type());
    Condition.Test<Literal> typed = new Operands(test.name(), attribute.type()).of(test);
    return attribute.grain() == null ? typed : Days.bounds(typed, attribute.grain(), axis);
  }

  /** A client that could choose a policy's path could point it at the rows of others. */
  private void checkPolicyRoutes() {
    for (Ask.Route route : ask.routes()) {
      if (route.isFromClient()
          && ask.filters().stream()
              .filter(filter -> filter.stage() == Ask.Stage.POLICY)
              .flatMap(filter -> filter.condition().tests())
              .anyMatch(test -> test.name().equals(route.dimension()))
          && changesPath(route)) {
        throw Refusals.of(
            Reason.POLICY,
            route.dimension(),
            "The row policy tests \""
                + route.dimension()
                + "\", so the JSON of a request cannot choose another path for it.");
      }
    }
  }

  private boolean changesPath(Ask.Route route) {
    List<Ask.Route> trusted = ask.routes().stream().filter(other -> !other.isFromClient()).toList();
    return !new Reachable(model, facts, trusted)
        .find(route.dimension())
        .equals(Optional.of(attribute(route.dimension())));
  }

  private void checkShape() {
    Set<String> names = new LinkedHashSet<>();
    for (String name : Stream.concat(ask.dimensions().stream(), ask.metrics().stream()).toList()) {
      if (!names.add(name)) {
        throw Refusals.malformed(name, "\"" + name + "\" is asked for twice. Keep one.");
      }
    }
    for (Ask.Sort sort : ask.order()) {
      if (!names.contains(sort.name())) {
        throw Refusals.unknown("requested metric or dimension", sort.name(), List.copyOf(names));
      }
    }
    for (Ask.Route route : ask.routes()) {
      if (!attributes.containsKey(route.dimension())) {
        throw Refusals.unknown(
            "dimension in this request, to give a path for, called",
            route.dimension(),
            List.copyOf(attributes.keySet()));
      }
      if (model.facts().values().stream()
          .noneMatch(
              fact ->
                  fact.record().equals(route.source()) || fact.title().equals(route.source()))) {
        throw Refusals.unknown(
            "@Metrics record", route.source(), facts.stream().map(Fact::title).toList());
      }
    }
    if (ask.limit().orElse(0) < 0) {
      throw Refusals.malformed("", "The limit counts rows, so it cannot be negative.");
    }
  }
}
