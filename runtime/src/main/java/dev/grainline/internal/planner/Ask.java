package dev.grainline.internal.planner;

import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A request as it was made.
 *
 * @param limit the most rows
 * @param environment empty for production
 */
public record Ask(
    List<String> metrics,
    List<String> dimensions,
    List<Staged> filters,
    List<Route> routes,
    List<Sort> order,
    OptionalInt limit,
    Set<Option> options,
    String environment) {
  /** What a filter is for. */
  public enum Stage {
    WHERE,
    HAVING,
    POLICY
  }

  /** What a request can switch on. */
  public enum Option {
    FILL_PERIODS,
    FROM_DETAIL
  }

  public record Staged(Stage stage, Condition<Object> condition) {}

  /**
   * The path by which the fact of a record, named with or without its package, reaches a dimension.
   */
  public record Route(String dimension, String source, String path, boolean isFromClient) {
    public Route(String dimension, String source, String path) {
      this(dimension, source, path, false);
    }
  }

  public record Sort(String name, boolean descending) {
    /** A name, which ASC or DESC may follow. */
    public static Sort parse(String text) {
      return new Sort(
          text.strip().replaceFirst("(?i)\\s+(ASC|DESC)$", ""),
          text.strip().matches("(?is).*\\sDESC"));
    }
  }

  public static Ask of(List<String> metrics) {
    return new Ask(
        metrics, List.of(), List.of(), List.of(), List.of(), OptionalInt.empty(), Set.of(), "");
  }

  public Ask by(List<String> more) {
    return new Ask(
        metrics, plus(dimensions, more), filters, routes, order, limit, options, environment);
  }

  public Ask filtered(Stage stage, Condition<Object> condition) {
    return new Ask(
        metrics,
        dimensions,
        plus(filters, List.of(new Staged(stage, condition))),
        routes,
        order,
        limit,
        options,
        environment);
  }

  public Ask routed(Route route) {
    return new Ask(
        metrics,
        dimensions,
        filters,
        plus(routes, List.of(route)),
        order,
        limit,
        options,
        environment);
  }

  public Ask ordered(Sort sort) {
    return new Ask(
        metrics,
        dimensions,
        filters,
        routes,
        plus(order, List.of(sort)),
        limit,
        options,
        environment);
  }

  public Ask limited(int rows) {
    return new Ask(
        metrics, dimensions, filters, routes, order, OptionalInt.of(rows), options, environment);
  }

  public Ask with(Option option) {
    return new Ask(
        metrics,
        dimensions,
        filters,
        routes,
        order,
        limit,
        Set.copyOf(plus(options, List.of(option))),
        environment);
  }

  public Ask in(String name) {
    return new Ask(metrics, dimensions, filters, routes, order, limit, options, name);
  }

  private static <T> List<T> plus(Collection<T> first, List<T> more) {
    return Stream.concat(first.stream(), more.stream()).toList();
  }
}
