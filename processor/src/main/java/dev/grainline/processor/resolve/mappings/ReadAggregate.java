package dev.grainline.processor.resolve.mappings;

import dev.grainline.internal.metrics.Nature;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Objection;
import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.usersql.facts.Doubt;
import java.util.List;

/**
 * A component's aggregate, as far as it could be read.
 *
 * @param isExact whether its type holds it without rounding
 * @param argument what a message calls the value that it takes in
 */
public record ReadAggregate(
    Aggregation aggregation,
    Datum datum,
    Nature nature,
    boolean isExact,
    List<Doubt> doubts,
    String argument) {
  public boolean sumsBalance() {
    return doubts.stream()
        .flatMap(doubt -> doubt.objections().stream())
        .anyMatch(ReadAggregate::isOfBalance);
  }

  /** For a reader that takes one row of each key. */
  public ReadAggregate takingLast() {
    return new ReadAggregate(
        aggregation,
        datum,
        nature,
        isExact,
        doubts.stream()
            .map(
                doubt ->
                    new Doubt(
                        doubt.function(),
                        doubt.objections().stream()
                            .filter(objection -> !isOfBalance(objection))
                            .toList(),
                        doubt.plainSum(),
                        doubt.origin()))
            .toList(),
        argument);
  }

  private static boolean isOfBalance(Objection objection) {
    return objection.ground() == Objection.Ground.BALANCE;
  }
}
