package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.binding.Node;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which rows a computed time stands for. A function that is not listed here may move it anywhere.
 */
public final class Spans {
  private static final Pattern QUANTITY = Pattern.compile("\\s*(-?[0-9]{1,9})\\s*([A-Za-z]+)\\s*");
  private static final long WIDEST_ZONE = 14 * 60;

  private Spans() {}

  public static Span ofCall(Node call, List<Datum> operands) {
    List<Node> nodes = call.list("children");
    Span unknown =
        operands.stream()
                .anyMatch(
                    operand ->
                        !operand.isConstant()
                            && (operand.family().isTemporal()
                                || !operand.span().equals(Span.EXACT)))
            ? Span.UNKNOWN
            : Span.EXACT;
    if (nodes.isEmpty() || nodes.size() != operands.size()) {
      return unknown;
    }
    Span first = operands.get(0).span();
    Span last = operands.get(operands.size() - 1).span();
    Optional<Span> known =
        switch (call.function()) {
          case "date_trunc", "datetrunc", "time_bucket", "date" ->
              step(call).map(last::truncatedTo);
          case "make_date" -> Optional.of(ofParts(nodes, operands));
          case "last_day", "last_day_of_month" ->
              Optional.of(first.shifted(-TimeStep.MONTH.longest(), 0));
          case "timezone" -> Optional.of(inZone(nodes, operands));
          case "greatest", "least", "nullif" -> operands.stream().map(Datum::span).reduce(Span::or);
          case "+", "-" ->
              shift(call)
                  .filter(minutes -> !operands.get(0).family().isNumber())
                  .map(minutes -> first.shifted(-minutes, -minutes));
          default -> Optional.empty();
        };
    return known.orElse(unknown);
  }

  /**
   * The step to which the call cuts its last argument, or a longer one that holds its pieces whole.
   */
  public static Optional<TimeStep> step(Node call) {
    List<Node> nodes = call.list("children");
    if (call.function().equals("date") && nodes.size() == 1) {
      return Optional.of(TimeStep.DAY);
    }
    if (nodes.size() != 2 || !call.function().matches("date_?trunc|time_bucket")) {
      return Optional.empty();
    }
    return (call.function().equals("time_bucket")
            ? minutes(nodes.get(0))
            : unit(nodes.get(0).constant()))
        .flatMap(
            width ->
                Stream.of(TimeStep.values())
                    .filter(
                        step ->
                            width == step.longest()
                                || (width > 0
                                    && step.longest() >= width
                                    && step.compareTo(TimeStep.DAY) <= 0
                                    && step.longest() % width == 0))
                    .findFirst());
  }

  /** For a time plus or minus a constant, by how many minutes that moves it. */
  public static Optional<Long> shift(Node call) {
    List<Node> nodes = call.list("children");
    return nodes.size() == 2 && call.function().matches("[+-]")
        ? minutes(nodes.get(1)).map(minutes -> call.function().equals("+") ? minutes : -minutes)
        : Optional.empty();
  }

  /** The length of a constant interval; a number is one of days. A month counts as a long one. */
  static Optional<Long> minutes(Node interval) {
    Node bare = interval.withoutCasts();
    String text = bare.constant().matches("-?[0-9]+") ? bare.constant() + " day" : bare.constant();
    if (bare.function().startsWith("to_") && bare.list("children").size() == 1) {
      Node count = bare.list("children").get(0).withoutCasts();
      count =
          count.function().equals("trunc") ? count.list("children").get(0).withoutCasts() : count;
      text = count.constant() + " " + bare.function().substring("to_".length());
    }
    Matcher quantity = QUANTITY.matcher(text);
    if (!quantity.matches()) {
      return Optional.empty();
    }
    long count = Long.parseLong(quantity.group(1));
    return quantity.group(2).matches("(?i)s|secs?|seconds?")
        ? Optional.of(count / 60)
        : unit(quantity.group(2)).map(length -> length * count);
  }

  private static Optional<Long> unit(String name) {
    return Optional.ofNullable(
        switch (name.toLowerCase(Locale.ROOT).replaceFirst("(?<=..)s$", "")) {
          case "microsecond", "millisecond", "second", "sec", "s" -> 0L;
          case "minute", "min", "m" -> 1L;
          case "hour", "hr", "h" -> TimeStep.HOUR.longest();
          case "day", "d" -> TimeStep.DAY.longest();
          case "week", "w" -> TimeStep.WEEK.longest();
          case "month", "mon" -> TimeStep.MONTH.longest();
          case "quarter" -> TimeStep.QUARTER.longest();
          case "year", "yr", "y" -> TimeStep.YEAR.longest();
          default -> null;
        });
  }

  private static Span ofParts(List<Node> nodes, List<Datum> parts) {
    if (parts.size() != 3 || parts.get(0).isConstant()) {
      return Span.EXACT;
    }
    if (!parts.get(2).isConstant()) {
      return Span.EXACT.truncatedTo(TimeStep.DAY);
    }
    boolean plainMonth =
        parts.get(1).isConstant() || !nodes.get(1).contains(node -> node.flag("is_operator"));
    return plainMonth
        ? Span.EXACT.truncatedTo(parts.get(1).isConstant() ? TimeStep.YEAR : TimeStep.MONTH)
        : Span.UNKNOWN;
  }

  private static Span inZone(List<Node> nodes, List<Datum> operands) {
    Datum time = operands.get(operands.size() - 1);
    String zone = nodes.get(0).constant();
    if (nodes.size() != 2 || time.family() == Family.WALL_CLOCK) {
      return time.span();
    }
    if (!ZoneId.getAvailableZoneIds().contains(zone)) {
      return zone.equalsIgnoreCase("utc")
          ? time.span()
          : time.span().shifted(-WIDEST_ZONE, WIDEST_ZONE);
    }
    // A zoned time becomes the zone's wall clock, and any other is taken to be that.
    long sign =
        time.family() == Family.ZONED || nodes.get(1).function().equals("timezone") ? -1 : 1;
    List<Long> offsets =
        Stream.of(1, 7)
            .map(
                month ->
                    sign
                        * ZoneId.of(zone)
                            .getRules()
                            .getOffset(LocalDateTime.of(2024, month, 15, 0, 0))
                            .getTotalSeconds()
                        / 60)
            .sorted()
            .toList();
    return time.span().shifted(offsets.get(0), offsets.get(1));
  }
}
