package dev.grainline.processor.lower;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.processor.compile.Fuzz;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Rules about numbers judge text as {@code BigDecimal} does. */
class NumberTextIT {
  private static final List<String> PIECES =
      List.of(
          "0", "0", "00", "1", "1", "5", "15", "9", ".", ".", "-", "+", "e1", "E-1", "e+02", " ",
          ",");

  private record Law(Expr breach, Predicate<BigDecimal> broken) {}

  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#affordable")
  void agreesWithBigDecimal(Engine engine) throws IOException {
    Fuzz fuzz = new Fuzz();
    List<String> texts =
        new ArrayList<>(
            List.of(
                "",
                "NaN",
                "1.5",
                "-0.015",
                "1.5" + "0".repeat(60) + "1",
                "1.4" + "9".repeat(60),
                "1e999999999",
                "1e99999999999"));
    texts.addAll(
        fuzz.many(
            600,
            () ->
                fuzz.pick(List.of("", "", "-"))
                    + fuzz.pick(PIECES)
                    + fuzz.pick(PIECES)
                    + fuzz.pick(PIECES)));

    NumberText text = new NumberText(SqlDialect.of(engine.dialect()), Exprs.name("word"));
    List<Law> laws = new ArrayList<>();
    for (String written : List.of("0", "1.50", "-0.015", "100", "-15")) {
      BigDecimal bound = new BigDecimal(written);
      laws.add(
          new Law(text.beyond(InfixOperator.LESS, bound), number -> number.compareTo(bound) < 0));
      laws.add(
          new Law(
              text.beyond(InfixOperator.AT_MOST, bound), number -> number.compareTo(bound) <= 0));
      laws.add(
          new Law(
              text.beyond(InfixOperator.GREATER, bound), number -> number.compareTo(bound) > 0));
      laws.add(
          new Law(
              text.beyond(InfixOperator.AT_LEAST, bound), number -> number.compareTo(bound) >= 0));
    }
    for (int digits : List.of(0, 1, 2)) {
      laws.add(
          new Law(
              text.exceeds(digits, 2 - digits),
              number ->
                  number.precision() - number.scale() > digits || number.scale() > 2 - digits));
    }

    try (LiveProject project = new LiveProject(engine)) {
      project.compile("@Source(\"raw.none\") record Placeholder(String id) {}");
      List<List<String>> rows =
          project.query(
              "SELECT word, "
                  + laws.stream()
                      .map(law -> text.dialect().printer().print(law.breach(), ""))
                      .collect(joining(", "))
                  + " FROM (VALUES (NULL), "
                  + texts.stream().map(word -> "('" + word + "')").collect(joining(", "))
                  + ") AS t(word)");
      assertThat(rows).hasSize(texts.size() + 1);
      for (List<String> row : rows) {
        assertWithMessage("\"%s\"", row.get(0))
            .that(row.subList(1, row.size()))
            .isEqualTo(
                laws.stream()
                    .map(law -> String.valueOf(row.get(0) != null && breaks(row.get(0), law)))
                    .toList());
      }
    }
  }

  private static boolean breaks(String text, Law law) {
    try {
      return law.broken().test(new BigDecimal(text));
    } catch (NumberFormatException e) {
      return true;
    }
  }
}
