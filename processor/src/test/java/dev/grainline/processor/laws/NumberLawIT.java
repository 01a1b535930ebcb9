package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Records;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Under a number pattern, a text gives the number that was written that way, or is a bad value. The
 * models' queries run without a plan. {@code -Dgrainline.laws.patterns=200} tries more.
 */
class NumberLawIT {
  private static final int TEXTS = 150;
  private static final String SLIPS = "0015,,..  '\u2019\u00A0\u202F-\u2212+()$e";

  /** Each throws an ArithmeticException for a number that it cannot hold. */
  private record Target(
      String type, Function<BigDecimal, Number> hold, Function<String, Number> read) {}

  private static final List<Target> TARGETS =
      List.of(
          new Target("Short", BigDecimal::shortValueExact, Short::valueOf),
          new Target("Integer", BigDecimal::intValueExact, Integer::valueOf),
          new Target("Long", BigDecimal::longValueExact, Long::valueOf),
          // Adding zero drops the sign of a negative one.
          new Target("Float", BigDecimal::floatValue, text -> Float.parseFloat(text) + 0f),
          new Target("Double", BigDecimal::doubleValue, text -> Double.parseDouble(text) + 0d),
          new Target(
              "@Decimal(precision = 12, scale = 2) BigDecimal",
              NumberLawIT::amount,
              BigDecimal::new));

  private static BigDecimal amount(BigDecimal number) {
    BigDecimal scaled = number.setScale(2, RoundingMode.UNNECESSARY);
    if (scaled.precision() > 12) {
      throw new ArithmeticException("too large");
    }
    return scaled;
  }

  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#affordable")
  void aTextGivesItsNumberOrIsABadValue(Engine engine) throws IOException {
    Random random = new Random(Long.getLong("grainline.laws.seed", 1));
    List<NumberStyle> styles =
        Stream.generate(() -> NumberStyle.draw(random, random.nextInt(5)))
            .limit(Integer.getInteger("grainline.laws.patterns", engine.pick(30, 30, 4)))
            .toList();
    List<List<String>> texts =
        styles.stream()
            .map(style -> Stream.generate(() -> text(random, style)).limit(TEXTS).toList())
            .toList();
    Map<String, String> files =
        Records.compile(engine.dialect(), "@Project(start = \"2024-01-01\")", records(styles))
            .files();
    List<String> wrong = new ArrayList<>();
    int numbers = 0;
    try (LiveProject live = new LiveProject(engine)) {
      live.install(files);
      live.load(
          "raw.texts",
          List.of("style INT", "s"),
          IntStream.range(0, styles.size())
              .boxed()
              .flatMap(at -> texts.get(at).stream().map(text -> List.of("" + at, text)))
              .toList());
      for (int at = 0; at < styles.size(); at++) {
        List<List<String>> rows = live.evaluate("silver.read" + at);
        assertThat(rows).hasSize(TEXTS);
        for (List<String> row : rows) {
          Optional<BigDecimal> meant = styles.get(at).read(row.get(0));
          numbers += meant.isPresent() ? 1 : 0;
          for (int column = 0; column < TARGETS.size(); column++) {
            Target target = TARGETS.get(column);
            Optional<Number> found = Optional.ofNullable(row.get(column + 1)).map(target.read());
            if (!found.equals(meant.flatMap(number -> held(target, number)))) {
              wrong.add(
                  "%s as %s under %s gave %s"
                      .formatted(row.get(0), target.type(), styles.get(at).pattern(), found));
            }
          }
        }
      }
    }
    assertThat(wrong).isEmpty();
    assertThat((double) numbers / (styles.size() * TEXTS)).isWithin(0.25).of(0.5);
  }

  private static Optional<Number> held(Target target, BigDecimal number) {
    try {
      return Optional.of(target.hold().apply(number));
    } catch (ArithmeticException e) {
      return Optional.empty();
    }
  }

  private static String records(List<NumberStyle> styles) {
    StringBuilder records =
        new StringBuilder("@Source(\"raw.texts\") record Text(int style, String s) {}");
    for (int at = 0; at < styles.size(); at++) {
      String pattern = styles.get(at).pattern();
      records.append(
          "@Entity(from = Text.class, where = \"style = %d\", onBadValue = OnBadValue.NULL) record Read%1$d(@Grain String s, %s) {}\n"
              .formatted(
                  at,
                  IntStream.range(0, TARGETS.size())
                      .mapToObj(
                          i ->
                              "@From(\"s\") @NumberPattern(\"%s\") %s n%d"
                                  .formatted(pattern, TARGETS.get(i).type(), i))
                      .collect(joining(", "))));
    }
    return records.toString();
  }

  /** A number in this style, in another, or with a slip of the hand. */
  private static String text(Random random, NumberStyle style) {
    BigDecimal value =
        new BigDecimal(
            new BigInteger(random.nextInt(1, random.nextBoolean() ? 24 : 68), random),
            random.nextInt(style.decimals() + 1));
    value = random.nextInt(3) == 0 ? value.negate() : value;
    String sound = style.write(value, random.nextInt(4) > 0);
    assertThat(style.read(sound)).hasValue(value);
    int at = random.nextInt(sound.length());
    char slip = SLIPS.charAt(random.nextInt(SLIPS.length()));
    return switch (random.nextInt(7)) {
      case 0 -> NumberStyle.draw(random, 0).write(value, true);
      case 1 -> sound.substring(0, at) + sound.substring(at + 1);
      case 2 -> sound.substring(0, at) + slip + sound.substring(at + 1);
      case 3 -> sound.substring(0, at) + slip + sound.substring(at);
      case 4 -> sound + slip;
      default -> sound;
    };
  }
}
