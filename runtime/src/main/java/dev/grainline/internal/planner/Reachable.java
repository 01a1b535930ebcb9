package dev.grainline.internal.planner;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.runtime.MetricRequestException.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a dimension's name means to each of some facts. */
public record Reachable(MetricModel model, List<Fact> facts, List<Ask.Route> routes) {
  /** Every name that all of them reach alike. */
  public List<String> all() {
    Stream<String> paths = facts.stream().flatMap(fact -> fact.dimensions().keySet().stream());
    return Stream.concat(Axis.names().stream(), paths)
        .distinct()
        .filter(name -> search(name).fault() == null)
        .toList();
  }

  /** Throws if the name is unknown, out of some fact's reach, or unclear. */
  public Attribute get(String name) {
    Search search = search(name);
    if (search.fault() == null) {
      return requireNonNull(search.found());
    }
    if (search.fault() == Reason.UNKNOWN_NAME) {
      throw Refusals.unknown("dimension", name, all());
    }
    throw Refusals.offering(
        search.fault(),
        name,
        search.cause(),
        search.choices().isEmpty() ? all() : search.choices());
  }

  Optional<Attribute> find(String name) {
    return Optional.ofNullable(search(name).found());
  }

  private record Search(
      @Nullable Attribute found, @Nullable Reason fault, String cause, List<String> choices) {
    static Search failed(Reason fault, String cause) {
      return new Search(null, fault, cause, List.of());
    }
  }

  private Search search(String name) {
    Optional<TimeGrain> grain = Axis.grainOf(name);
    if (grain.isPresent()) {
      return period(name, grain.get());
    }
    Map<String, Dimension> byFact = new LinkedHashMap<>();
    for (Fact fact : facts) {
      Optional<String> route = route(fact, name);
      List<Dimension> ways =
          route.isPresent()
              ? Stream.ofNullable(fact.dimensions().get(route.get())).toList()
              : ways(fact, name);
      if (ways.size() > 1) {
        return new Search(
            null,
            Reason.AMBIGUOUS,
            "%s reaches \"%s\" in several ways. Choose one with @From(source = %1$s.class), or with path in a request."
                .formatted(fact.title(), name),
            ways.stream().map(Dimension::path).toList());
      }
      if (ways.isEmpty()) {
        return missing(fact, route.orElse(name), route.isPresent());
      }
      byFact.put(fact.record(), ways.get(0));
    }
    return united(name, byFact);
  }

  private Optional<String> route(Fact fact, String name) {
    return routes.stream()
        .filter(
            route ->
                route.dimension().equals(name)
                    && (route.source().equals(fact.record())
                        || route.source().equals(fact.title())))
        .map(Ask.Route::path)
        .findFirst();
  }

  private Search missing(Fact fact, String path, boolean isRoute) {
    if (!isRoute
        && model.facts().values().stream()
            .noneMatch(
                other ->
                    other.dimensions().containsKey(path)
                        || (path.contains(".") && !endingIn(other, path).isEmpty()))) {
      return Search.failed(Reason.UNKNOWN_NAME, "");
    }
    return new Search(
        null,
        Reason.UNREACHABLE,
        "The metrics of %s have no value by \"%s\": no reference leads there from a row of %s."
            .formatted(fact.title(), path, fact.table()),
        isRoute ? List.copyOf(fact.dimensions().keySet()) : List.of());
  }

  /** What the name may mean to the fact. */
  private List<Dimension> ways(Fact fact, String name) {
    Dimension own = fact.dimensions().get(name);
    Set<String> meant =
        facts.stream()
            .filter(other -> !other.record().equals(fact.record()))
            .flatMap(other -> Stream.ofNullable(other.dimensions().get(name)))
            .map(Dimension::origin)
            .collect(toSet());
    if (own != null && (meant.isEmpty() || meant.contains(own.origin()))) {
      return List.of(own);
    }
    // A single step, such as "name", ends the paths to many things that have nothing in common.
    Stream<Dimension> longer =
        endingIn(fact, name).stream()
            .filter(way -> meant.contains(way.origin()) || (own == null && name.contains(".")));
    List<Dimension> ways = Stream.concat(Stream.ofNullable(own), longer).toList();
    return ways.isEmpty()
        ? fromMidway(fact, name)
        : ways.stream().map(Dimension::value).distinct().count() == 1 ? ways.subList(0, 1) : ways;
  }

  private static List<Dimension> endingIn(Fact fact, String name) {
    String end = "." + name;
    return fact.dimensions().values().stream()
        .filter(dimension -> dimension.path().endsWith(end))
        .toList();
  }

  /** Another fact's path may lead through this one: to an order, order.status is its status. */
  private List<Dimension> fromMidway(Fact fact, String name) {
    return facts.stream()
        .flatMap(other -> other.joins().stream())
        .filter(join -> join.table().equals(fact.table()) && name.startsWith(join.path() + "."))
        .flatMap(
            join ->
                Stream.ofNullable(fact.dimensions().get(name.substring(join.path().length() + 1))))
        .distinct()
        .toList();
  }

  private Search united(String name, Map<String, Dimension> byFact) {
    List<ColumnType> types = byFact.values().stream().map(Dimension::type).distinct().toList();
    ColumnType first = types.get(0);
    ColumnType type =
        types.size() == 1 ? first : first.isText() ? ColumnType.Scalar.TEXT : first.widest();
    if (types.size() > 1
        && !types.stream()
            .allMatch(
                other ->
                    other.isText()
                        ? type.isText()
                        : other.widest().equals(type) && !other.isFloating())) {
      return Search.failed(
          Reason.AMBIGUOUS,
          "The facts differ on the type of \"%s\": %s."
              .formatted(name, types.stream().map(ColumnType::label).collect(joining(" and "))));
    }
    return new Search(new Attribute(name, type, null, byFact), null, "", List.of());
  }

  private Search period(String name, TimeGrain grain) {
    Map<String, Dimension> byFact = new LinkedHashMap<>();
    for (Fact fact : facts) {
      if (fact.time() == null) {
        return Search.failed(
            Reason.UNREACHABLE,
            "The metrics of %s have no time. Name one in its @Metrics(time = ...)."
                .formatted(fact.title()));
      }
      if (!fact.axis().equals(facts.get(0).axis())) {
        return Search.failed(
            Reason.UNREACHABLE,
            "%s and %s do not share their periods. Give them the same @TimeAxis."
                .formatted(facts.get(0).title(), fact.title()));
      }
      byFact.put(fact.record(), fact.time());
    }
    return new Search(
        new Attribute(name, ColumnType.Scalar.DATE, grain, byFact), null, "", List.of());
  }
}
