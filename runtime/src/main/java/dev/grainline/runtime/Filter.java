package dev.grainline.runtime;

import dev.grainline.internal.planner.Comparing;
import dev.grainline.internal.planner.Condition;
import dev.grainline.internal.planner.Refusals;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A condition on a dimension or on a metric's value. A value has the Java type of what it is
 * compared with, or is its text, such as {@code "2024-01-31"}. It always reaches the engine as a
 * bound parameter.
 */
public final class Filter {
  final Condition<Object> condition;

  private Filter(Condition<Object> condition) {
    this.condition = condition;
  }

  /** Equal to the value. */
  public static Filter is(String name, Object value) {
    return test(name, Comparing.IN, value);
  }

  /** Any other value, or NULL. */
  public static Filter isNot(String name, Object value) {
    return test(name, Comparing.NOT_IN, value);
  }

  /** One of the values. */
  public static Filter in(String name, Collection<?> values) {
    return test(name, Comparing.IN, values.toArray());
  }

  /** None of the values. NULL passes. */
  public static Filter notIn(String name, Collection<?> values) {
    return test(name, Comparing.NOT_IN, values.toArray());
  }

  /** Below the value. Text goes by code point. */
  public static Filter lessThan(String name, Object value) {
    return test(name, Comparing.LESS, value);
  }

  /** Not above the value. */
  public static Filter atMost(String name, Object value) {
    return test(name, Comparing.AT_MOST, value);
  }

  /** Above the value. */
  public static Filter greaterThan(String name, Object value) {
    return test(name, Comparing.GREATER, value);
  }

  /** Not below the value. */
  public static Filter atLeast(String name, Object value) {
    return test(name, Comparing.AT_LEAST, value);
  }

  /** From one value to the other, both included. */
  public static Filter between(String name, Object least, Object most) {
    return allOf(atLeast(name, least), atMost(name, most));
  }

  /** NULL. */
  public static Filter isNull(String name) {
    return test(name, Comparing.IS_NULL);
  }

  /** Not NULL. */
  public static Filter isNotNull(String name) {
    return test(name, Comparing.IS_NOT_NULL);
  }

  /** Text of the pattern, in which {@code %} is any text and {@code _} any one character. */
  public static Filter like(String name, String pattern) {
    return test(name, Comparing.LIKE, pattern);
  }

  /** As {@link #like}, in any letter case. */
  public static Filter likeIgnoringCase(String name, String pattern) {
    return test(name, Comparing.LIKE_ANY_CASE, pattern);
  }

  /** Text that holds the part as it is. */
  public static Filter contains(String name, String part) {
    return test(name, Comparing.CONTAINS, part);
  }

  /** At least one of the filters holds. */
  public static Filter anyOf(Filter... filters) {
    return junction(true, filters);
  }

  /** All of the filters hold. */
  public static Filter allOf(Filter... filters) {
    return junction(false, filters);
  }

  private static Filter junction(boolean any, Filter... filters) {
    return new Filter(
        new Condition.Junction<>(any, Stream.of(filters).map(filter -> filter.condition).toList()));
  }

  private static Filter test(String name, Comparing comparing, Object... values) {
    if (Stream.of(values).anyMatch(Objects::isNull)) {
      throw Refusals.badValue(name, "No value equals null. Use isNull or isNotNull.");
    }
    return new Filter(new Condition.Test<>(name, comparing, List.of(values)));
  }
}
