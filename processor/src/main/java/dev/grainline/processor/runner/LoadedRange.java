package dev.grainline.processor.runner;

import static java.util.Objects.requireNonNullElse;

import dev.grainline.processor.literal.Cron;
import dev.grainline.processor.literal.Firings;
import dev.grainline.processor.lower.LoadInterval;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.TimeStep;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whole intervals of a model, in UTC.
 *
 * @param end the first instant after them
 */
record LoadedRange(LocalDateTime start, LocalDateTime end) {

  /** What SQLMesh loads of the model at that time, lookback included; empty if it is not due. */
  static Optional<LoadedRange> due(
      Model model, @Nullable LocalDateTime loadedUntil, LocalDateTime now) {
    Options options = model.options();
    TimeStep step = step(model);
    LocalDateTime until = step.floor(firings(model).before(now.plusNanos(1)));
    String end = options.end();
    if (end != null) {
      // A date is the last day, and a timestamp the first instant after.
      LocalDateTime last = step.floor(parse(end).plusDays(end.contains(":") ? 0 : 1));
      until = last.isBefore(until) ? last : until;
    }
    if (!(model.kind() instanceof Kind.ByTime byTime)) {
      return loadedUntil == null || loadedUntil.isBefore(until)
          ? Optional.of(new LoadedRange(until, until))
          : Optional.empty();
    }
    LocalDateTime start =
        parse(requireNonNullElse(options.start(), options.schedule().pastStart()));
    LocalDateTime first = step.floor(start);
    LocalDateTime missing = requireNonNullElse(loadedUntil, first);
    // SQLMesh waits for the length of an interval, also where the start is in the middle of one.
    if (!missing.isBefore(until) || now.isBefore(start.plusMinutes(step.shortest()))) {
      return Optional.empty();
    }
    LocalDateTime from = step.plus(missing, -byTime.lookback());
    return Optional.of(new LoadedRange(from.isBefore(first) ? first : from, until));
  }

  /** The first time after the given one at which the model has a new interval. */
  static LocalDateTime nextDue(Model model, LocalDateTime time) {
    TimeStep step = step(model);
    return firings(model).after(step.plus(step.floor(time), 1).minusNanos(1));
  }

  List<LoadedRange> batches(Model model) {
    int size = LoadInterval.batchSize(model);
    if (size == 0) {
      return List.of(this);
    }
    return Stream.iterate(start, end::isAfter, from -> step(model).plus(from, size))
        .map(
            from ->
                new LoadedRange(from, Collections.min(List.of(end, step(model).plus(from, size)))))
        .toList();
  }

  private static TimeStep step(Model model) {
    return TimeStep.named(model.options().schedule().unit()).orElseThrow();
  }

  private static Firings firings(Model model) {
    return Cron.firings(model.options().schedule().cron(), model.options().schedule().zone());
  }

  private static LocalDateTime parse(String time) {
    return time.contains(":")
        ? OffsetDateTime.parse(time.replace(' ', 'T')).toLocalDateTime()
        : LocalDate.parse(time).atStartOfDay();
  }
}
