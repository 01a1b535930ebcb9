package dev.grainline.internal.planner;

import dev.grainline.internal.metrics.Misread;
import dev.grainline.internal.metrics.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the conditions of an annotation or a command line. */
public final class ConditionText {
  private static final Map<String, Comparing> SIGNS =
      Map.of(
          "=",
          Comparing.IN,
          "<>",
          Comparing.NOT_IN,
          "!=",
          Comparing.NOT_IN,
          "<",
          Comparing.LESS,
          "<=",
          Comparing.AT_MOST,
          ">",
          Comparing.GREATER,
          ">=",
          Comparing.AT_LEAST,
          "LIKE",
          Comparing.LIKE,
          "ILIKE",
          Comparing.LIKE_ANY_CASE);

  private final Words words;

  private ConditionText(Words words) {
    this.words = words;
  }

  public static Condition<Object> parse(String text) throws Misread {
    Words words = new Words(text);
    Condition<Object> whole = new ConditionText(words).junction(true);
    words.expectEnd("AND or OR");
    return whole;
  }

  private Condition<Object> junction(boolean any) throws Misread {
    List<Condition<Object>> parts = new ArrayList<>();
    do {
      parts.add(any ? junction(false) : single());
    } while (words.skip(any ? "OR" : "AND"));
    return parts.size() == 1 ? parts.get(0) : new Condition.Junction<>(any, parts);
  }

  private Condition<Object> single() throws Misread {
    if (words.skip("(")) {
      Condition<Object> inner = junction(true);
      words.expect(")");
      return inner;
    }
    String name = words.name("the name of a dimension or a metric");
    for (Map.Entry<String, Comparing> sign : SIGNS.entrySet()) {
      if (words.skip(sign.getKey())) {
        return new Condition.Test<>(name, sign.getValue(), List.of(value()));
      }
    }
    if (words.skip("IS")) {
      Comparing comparing = words.skip("NOT") ? Comparing.IS_NOT_NULL : Comparing.IS_NULL;
      words.expect("NULL");
      return new Condition.Test<>(name, comparing, List.of());
    }
    if (words.skip("BETWEEN")) {
      Condition<Object> least = new Condition.Test<>(name, Comparing.AT_LEAST, List.of(value()));
      words.expect("AND");
      return new Condition.Junction<>(
          false, List.of(least, new Condition.Test<>(name, Comparing.AT_MOST, List.of(value()))));
    }
    Comparing comparing = words.skip("NOT") ? Comparing.NOT_IN : Comparing.IN;
    if (!words.skip("IN")) {
      throw words.lacking("a comparison, IN, NOT IN, IS, BETWEEN or LIKE");
    }
    return new Condition.Test<>(name, comparing, values());
  }

  private List<Object> values() throws Misread {
    if (words.skip(":")) {
      return List.of(new Placeholder(words.name("the name of a parameter"), true));
    }
    words.expect("(");
    List<Object> values = new ArrayList<>();
    do {
      values.add(value());
    } while (words.skip(","));
    words.expect(")");
    return values;
  }

  private Object value() throws Misread {
    if (words.skip(":")) {
      return new Placeholder(words.name("the name of a parameter"), false);
    }
    if (words.isAt("TRUE") || words.isAt("FALSE")) {
      return Boolean.valueOf(words.take());
    }
    // What the value is compared with gives its type, so SQL's word for that adds nothing.
    boolean isTyped = words.skip("DATE") || words.skip("TIMESTAMP");
    if (words.isAtText()) {
      String quoted = words.take();
      return quoted.substring(1, quoted.length() - 1).replace("''", "'");
    }
    String sign = words.skip("-") ? "-" : "";
    if (isTyped || !words.isAtNumber()) {
      throw words.lacking("a number, 'text', TRUE, FALSE or a :parameter");
    }
    return new BigDecimal(sign + words.take());
  }
}
