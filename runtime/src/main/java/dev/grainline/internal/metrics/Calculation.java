package dev.grainline.internal.metrics;

import java.math.BigDecimal;
import java.util.stream.Stream;

/** The arithmetic of a formula. */
public sealed interface Calculation {
  /** A metric, named at an offset in the text. */
  record MetricName(String name, int offset) implements Calculation {}

  record Figure(BigDecimal value) implements Calculation {}

  /** The operator is one of {@code + - * /}. */
  record Operation(char operator, Calculation left, Calculation right) implements Calculation {}

  static Calculation parse(String text) throws Misread {
    Words words = new Words(text);
    Calculation whole = terms(words);
    words.expectEnd("one of + - * /");
    return whole;
  }

  default Stream<MetricName> names() {
    return this instanceof Operation operation
        ? Stream.concat(operation.left().names(), operation.right().names())
        : this instanceof MetricName name ? Stream.of(name) : Stream.empty();
  }

  private static Calculation terms(Words words) throws Misread {
    Calculation left = factors(words);
    while (words.isAt("+") || words.isAt("-")) {
      left = new Operation(words.take().charAt(0), left, factors(words));
    }
    return left;
  }

  private static Calculation factors(Words words) throws Misread {
    Calculation left = factor(words);
    while (words.isAt("*") || words.isAt("/")) {
      left = new Operation(words.take().charAt(0), left, factor(words));
    }
    return left;
  }

  private static Calculation factor(Words words) throws Misread {
    if (words.skip("-")) {
      return new Operation('-', new Figure(BigDecimal.ZERO), factor(words));
    }
    if (words.skip("(")) {
      Calculation inner = terms(words);
      words.expect(")");
      return inner;
    }
    int offset = words.offset();
    return words.isAtNumber()
        ? new Figure(new BigDecimal(words.take()))
        : new MetricName(words.name("a metric, a number or a bracket"), offset);
  }
}
