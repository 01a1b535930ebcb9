package dev.grainline.processor.metrics;

import static dev.grainline.processor.metrics.LawMetric.FLOATING;
import static dev.grainline.processor.metrics.LawMetric.WHOLE;
import static java.util.stream.Collectors.joining;

import dev.grainline.TimeGrain;
import java.math.BigDecimal;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Draws metrics that are computed from others. Each draw is empty if the documentation rules it
 * out.
 */
record DerivedGrammar(Dice dice, List<LawMetric> known) {
  private static final List<TimeGrain> GRAINS = List.of(TimeGrain.values());

  /** Products of the operands stay within a decimal's 38 digits. */
  private static final int MOST_DIGITS = 24;

  Optional<LawMetric> draw(String name) {
    return switch (dice.between(0, 3)) {
      case 0 -> formula(name);
      case 1 -> previous(name, dice.pick(known));
      case 2 -> running(name, dice.pick(known));
      default -> share(name, dice.pick(known));
    };
  }

  private Optional<LawMetric> previous(String name, LawMetric value) {
    TimeGrain by = dice.pick(GRAINS);
    int periods = dice.pick(List.of(1, 1, 1, 2, by == TimeGrain.WEEK ? 52 : 3));
    Period time = LawCalendar.length(by, periods);
    boolean mixesDaysAndMonths =
        value
            .parts(LawMetric.Before.class)
            .anyMatch(inner -> (inner.time().getDays() == 0) != (time.getDays() == 0));
    return Optional.of(
            new LawMetric(
                name,
                "@Previous(value = \"%s\", by = TimeGrain.%s, periods = %d)"
                    .formatted(value.name(), by, periods),
                value.scale(),
                value.digits(),
                new LawMetric.Before(value, time)))
        .filter(unused -> hasPast(value) && !mixesDaysAndMonths);
  }

  private Optional<LawMetric> running(String name, LawMetric value) {
    TimeGrain grain = dice.pick(GRAINS);
    int kind = dice.between(0, 2);
    int last = kind == 2 ? dice.pick(List.of(1, 2, 3, 7, 12)) : 0;
    String span =
        List.of(
                "",
                ", within = TimeGrain." + grain,
                ", last = " + last + ", by = TimeGrain." + grain)
            .get(kind);
    boolean runs =
        !value.leavesPeriod()
            && value.parts(LawMetric.OfRows.class).noneMatch(LawMetric.OfRows::isBalance);
    return Optional.of(
            new LawMetric(
                name,
                "@Running(value = \"" + value.name() + "\"" + span + ")",
                value.scale(),
                value.digits(),
                new LawMetric.Since(value, kind == 1 ? grain : null, last, grain)))
        .filter(unused -> runs && hasPast(value));
  }

  private static boolean hasPast(LawMetric value) {
    return value.parts(LawMetric.Part.class).allMatch(share -> share.within().contains("time"));
  }

  private Optional<LawMetric> share(String name, LawMetric value) {
    List<String> within =
        new ArrayList<>(dice.some(List.of("shop.region", "shop.open"), 0, dice.between(0, 1)));
    if (value.leavesPeriod() || dice.chance(60)) {
      within.add(
          value.leavesPeriod() || dice.chance(60) ? "time" : LawCalendar.nameOf(dice.pick(GRAINS)));
    }
    Set<LawFact> facts = LawMetric.facts(List.of(value));
    String annotation =
        within.stream()
            .map(dimension -> '"' + LawFact.path(dimension, facts) + '"')
            .collect(joining(", ", "@Share(value = \"" + value.name() + "\", within = {", "})"));
    return Optional.of(
            new LawMetric(
                name,
                annotation,
                dice.chance(40) ? FLOATING : dice.between(2, 4),
                value.digits() + Math.max(0, value.scale()),
                new LawMetric.Part(value, within)))
        .filter(
            share ->
                value.scale() != FLOATING
                    && share.digits() <= MOST_DIGITS / 2
                    && value.parts(LawMetric.Part.class).findAny().isEmpty());
  }

  /**
   * A floating-point number is never divided by, since whether it is zero depends on its rounding.
   */
  private Optional<LawMetric> formula(String name) {
    LawFormula tree = tree(dice.between(2, 3));
    List<LawMetric> operands = tree.operands().toList();
    String text = tree.text();
    boolean floats = operands.stream().anyMatch(operand -> operand.scale() == FLOATING);
    boolean isWhole =
        !text.contains("/")
            && !text.contains(".")
            && operands.stream().allMatch(operand -> operand.scale() == WHOLE);
    int digits =
        2
            + operands.stream()
                .mapToInt(operand -> operand.digits() + Math.max(0, operand.scale()))
                .sum();
    int scale = floats || dice.chance(10) ? FLOATING : isWhole ? WHOLE : dice.between(0, 4);
    return Optional.of(
            new LawMetric(
                name, "@Formula(\"" + text + "\")", scale, digits, new LawMetric.Arithmetic(tree)))
        .filter(
            unused ->
                !operands.isEmpty()
                    && digits <= (isWhole ? 18 : MOST_DIGITS)
                    && (scale != FLOATING || dividesExactly(tree)));
  }

  private static boolean dividesExactly(LawFormula tree) {
    return !(tree instanceof LawFormula.Applied applied)
        || (dividesExactly(applied.left())
            && dividesExactly(applied.right())
            && (applied.operator() != '/'
                || (!(applied.right() instanceof LawFormula.Applied)
                    && applied
                        .right()
                        .operands()
                        .noneMatch(operand -> operand.scale() == FLOATING))));
  }

  private LawFormula tree(int leaves) {
    if (leaves == 1) {
      return dice.chance(15)
          ? new LawFormula.Constant(new BigDecimal(dice.pick(List.of("2", "0.5", "8", "1.25"))))
          : new LawFormula.Named(dice.pick(known));
    }
    int left = dice.between(1, leaves - 1);
    return new LawFormula.Applied(
        tree(left), dice.pick(List.of('+', '-', '*', '/', '/')), tree(leaves - left));
  }
}
