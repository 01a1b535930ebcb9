package dev.grainline.processor.metrics;

import static java.util.stream.Collectors.joining;

import dev.grainline.runtime.Filter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A filter, for the planner and in Java. */
sealed interface LawFilter {
  /** The operator is the name of a method of {@link Filter}. */
  record Leaf(String name, String operator, List<Object> values) implements LawFilter {}

  record Joined(boolean any, List<LawFilter> parts) implements LawFilter {}

  default Stream<Leaf> leaves() {
    return this instanceof Joined joined
        ? joined.parts().stream().flatMap(LawFilter::leaves)
        : Stream.of((Leaf) this);
  }

  default boolean testsTime() {
    return leaves().anyMatch(leaf -> leaf.name().startsWith("time."));
  }

  default boolean testsOthers() {
    return leaves().anyMatch(leaf -> !leaf.name().startsWith("time."));
  }

  default boolean holds(Map<String, Object> row) {
    if (this instanceof Joined joined) {
      return joined.any()
          ? joined.parts().stream().anyMatch(part -> part.holds(row))
          : joined.parts().stream().allMatch(part -> part.holds(row));
    }
    Leaf leaf = (Leaf) this;
    Object value = row.get(leaf.name());
    if (value == null) {
      return Set.of("isNull", "isNot", "notIn").contains(leaf.operator());
    }
    IntUnaryOperator order = at -> compare(value, leaf.values().get(at));
    return switch (leaf.operator()) {
      case "is", "in" -> leaf.values().stream().anyMatch(given -> compare(value, given) == 0);
      case "isNot", "notIn" ->
          leaf.values().stream().noneMatch(given -> compare(value, given) == 0);
      case "lessThan" -> order.applyAsInt(0) < 0;
      case "atMost" -> order.applyAsInt(0) <= 0;
      case "greaterThan" -> order.applyAsInt(0) > 0;
      case "atLeast" -> order.applyAsInt(0) >= 0;
      case "between" -> order.applyAsInt(0) >= 0 && order.applyAsInt(1) <= 0;
      case "like" -> isLike(value.toString(), leaf.values().get(0).toString());
      case "likeIgnoringCase" ->
          isLike(
              value.toString().toLowerCase(Locale.ROOT),
              leaf.values().get(0).toString().toLowerCase(Locale.ROOT));
      case "contains" -> value.toString().contains(leaf.values().get(0).toString());
      default -> leaf.operator().equals("isNotNull");
    };
  }

  default Filter filter(UnaryOperator<String> path) {
    if (this instanceof Joined joined) {
      Filter[] parts =
          joined.parts().stream().map(part -> part.filter(path)).toArray(Filter[]::new);
      return joined.any() ? Filter.anyOf(parts) : Filter.allOf(parts);
    }
    String name = path.apply(((Leaf) this).name());
    List<Object> values = ((Leaf) this).values();
    return switch (((Leaf) this).operator()) {
      case "is" -> Filter.is(name, values.get(0));
      case "isNot" -> Filter.isNot(name, values.get(0));
      case "in" -> Filter.in(name, values);
      case "notIn" -> Filter.notIn(name, values);
      case "lessThan" -> Filter.lessThan(name, values.get(0));
      case "atMost" -> Filter.atMost(name, values.get(0));
      case "greaterThan" -> Filter.greaterThan(name, values.get(0));
      case "atLeast" -> Filter.atLeast(name, values.get(0));
      case "between" -> Filter.between(name, values.get(0), values.get(1));
      case "like" -> Filter.like(name, (String) values.get(0));
      case "likeIgnoringCase" -> Filter.likeIgnoringCase(name, (String) values.get(0));
      case "contains" -> Filter.contains(name, (String) values.get(0));
      case "isNull" -> Filter.isNull(name);
      default -> Filter.isNotNull(name);
    };
  }

  /** Text goes by code point. */
  static int compare(Object one, Object other) {
    if (one instanceof String text) {
      return Arrays.compare(text.codePoints().toArray(), other.toString().codePoints().toArray());
    }
    if (one instanceof Number) {
      return new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
    }
    return one instanceof LocalDate day
        ? day.compareTo((LocalDate) other)
        : ((Boolean) one).compareTo((Boolean) other);
  }

  private static boolean isLike(String text, String pattern) {
    return text.matches(
        pattern
            .codePoints()
            .mapToObj(
                point ->
                    point == '%'
                        ? ".*"
                        : point == '_' ? "." : Pattern.quote(Character.toString(point)))
            .collect(joining()));
  }
}
