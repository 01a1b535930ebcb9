package dev.grainline.processor.resolve.loading;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Cadence;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Role;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Passes on when rows become final, from a model's inputs to its lookback and to its readers. */
public final class Cadences {
  private final RecordScope scope;
  private final Shape shape;
  private final List<Relation> inputs;

  public Cadences(RecordScope scope, Shape shape) {
    this.scope = scope;
    this.shape = shape;
    this.inputs =
        shape.reads().stream().flatMap(name -> scope.relations().resolved(name).stream()).toList();
  }

  /** Raises a time-incremental model's lookback to what its inputs call for. */
  public Kind inherit(Kind kind) {
    if (!(kind instanceof Kind.ByTime byTime) || byTime.lookback() < 0) {
      return kind;
    }
    Cadence own = own(kind);
    long overhang = time(kind).map(time -> overhang(time, own)).orElse(0L);
    return new Kind.ByTime(byTime.column(), lookback(own, theirs(), overhang), byTime.batchSize());
  }

  /** Those of the model's table, given the kind that it has inherited. */
  public List<Cadence> of(Kind kind) {
    if (scope.role() != Role.ENTITY && scope.role() != Role.MART) {
      return List.of();
    }
    if (kind instanceof Kind.AsView) {
      return theirs().toList();
    }
    Cadence own = own(kind);
    if (kind instanceof Kind.ByTime) {
      return List.of(own);
    }
    Set<Boolean> origins = new TreeSet<>(theirs().map(Cadence::incremental).toList());
    if (inputs.stream().anyMatch(input -> input.cadences().isEmpty())) {
      origins.add(false);
    }
    return origins.stream()
        .map(
            incremental ->
                own.lookingBack(
                    lookback(own, theirs().filter(input -> input.incremental() == incremental), 0),
                    incremental))
        .toList();
  }

  private Cadence own(Kind kind) {
    Scheduling scheduling = new Scheduling(scope);
    TimeStep step = scheduling.step();
    return new Cadence(
        scheduling.soundCron(),
        scheduling.zone(),
        step,
        kind instanceof Kind.ByTime byTime ? Math.max(0, byTime.lookback()) : 0,
        step.compareTo(TimeStep.DAY) < 0
            && time(kind)
                .filter(time -> time.column().type() == ColumnType.Scalar.DATE)
                .isPresent(),
        kind instanceof Kind.ByTime);
  }

  private Stream<Cadence> theirs() {
    return inputs.stream().flatMap(input -> input.cadences().stream()).distinct();
  }

  private static int lookback(Cadence own, Stream<Cadence> theirs, long overhang) {
    return theirs
        .mapToInt(input -> Lateness.lookback(own, input, overhang))
        .max()
        .orElse(own.lookback());
  }

  private Optional<Slot> time(Kind kind) {
    return shape.slots().stream()
        .filter(slot -> kind instanceof Kind.ByTime byTime && slot.name().equals(byTime.column()))
        .findFirst();
  }

  /** A day in New York needs the input's rows of the next day in UTC. */
  private long overhang(Slot time, Cadence own) {
    Span span = shape.table().get(time.name()).span();
    return span.isKnown()
        ? Math.max(0, span.overhang(own.wholeDays() ? TimeStep.DAY : own.step()))
        : 0;
  }
}
