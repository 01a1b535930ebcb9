package dev.grainline.processor.grain;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** How a set of rows falls into versions and levels, and which of its values are never NULL. */
public final class Strata {
  final List<Versioning> histories = new ArrayList<>();
  final List<Levels> subtotals = new ArrayList<>();
  final Set<Integer> present = new HashSet<>();

  /** What a count of the rows counts, where that is not simply each row. */
  final List<Home> counted = new ArrayList<>();

  /** The text that a value has in every row, by its id. */
  private final Map<Integer, String> constants = new HashMap<>();

  /** Learns that the first value equals the second in every row. */
  public void equate(Datum value, Datum other) {
    other
        .outline()
        .constant()
        .filter(Marks::isConstant)
        .map(Marks::text)
        .or(() -> constant(other.id()))
        .ifPresent(text -> constants.put(value.id(), text));
  }

  Optional<String> constant(int id) {
    return Optional.ofNullable(constants.get(id));
  }

  public List<Versioning> histories() {
    return List.copyOf(histories);
  }

  public List<Home> counted() {
    return List.copyOf(counted);
  }

  public List<Levels> subtotals() {
    return List.copyOf(subtotals);
  }

  public boolean isPresent(Datum datum) {
    return present.contains(datum.id());
  }

  public void neverNull(Datum datum) {
    present.add(datum.id());
  }

  public void add(Levels levels) {
    subtotals.add(levels);
  }

  /** Whether some level marks one of the ids with that constant. */
  public boolean hasMark(Collection<Integer> ids, String constant) {
    return subtotals.stream()
        .flatMap(levels -> levels.marks().stream())
        .anyMatch(level -> ids.stream().map(level::get).anyMatch(constant::equals));
  }

  /** Gives a new value its marks, if it is computed from any that has some. */
  public void mark(
      int id, Collection<Integer> operands, Function<Map<Integer, String>, String> mark) {
    long involved = subtotals.stream().filter(levels -> levels.marksAny(operands)).count();
    subtotals.replaceAll(
        levels ->
            levels.marksAny(operands)
                ? levels.with(id, involved > 1 ? level -> Marks.ANY : mark)
                : levels);
  }

  /** Forgets the levels at which the value has one of the marks. */
  public void dropLevels(Datum datum, Set<String> marks) {
    subtotals.replaceAll(levels -> levels.without(datum.id(), marks));
  }

  /** The second value keeps the order of the first, and so can bound a version in its place. */
  public void alias(Datum known, Datum other) {
    histories.replaceAll(history -> history.alias(known.id(), other.id()));
  }

  /** From here on the rows are changes, and each of those counts. */
  public void countChanges() {
    counted.clear();
  }

  /** Takes in one side of a join, whose rows meet those that {@code otherRow} identifies. */
  void include(Strata side, Set<Integer> otherRow, boolean mayBeMissing) {
    histories.addAll(side.histories);
    subtotals.addAll(side.subtotals);
    constants.putAll(side.constants);
    side.counted.forEach(home -> counted.add(home.with(otherRow)));
    if (!mayBeMissing) {
      present.addAll(side.present);
    }
  }

  void clear() {
    Stream.of(histories, subtotals, present, counted).forEach(Collection::clear);
    constants.clear();
  }
}
