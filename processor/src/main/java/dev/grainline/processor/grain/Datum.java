package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * A value that each row has.
 *
 * @param id equal for values that are always equal
 */
public record Datum(
    int id,
    Family family,
    Amount amount,
    Span span,
    Outline outline,
    Trace trace,
    Denomination unit) {
  Datum(int id, Family family, Amount amount, Trace trace) {
    this(id, family, amount, Span.EXACT, Outline.ANY, trace, Denomination.NONE);
  }

  public Datum with(Denomination other) {
    return new Datum(id, family, amount, span, outline, trace, other);
  }

  public Datum withFamily(Family other) {
    return new Datum(id, other, amount, span, outline, trace, unit);
  }

  public Datum with(Amount other) {
    return new Datum(id, family, other, span, outline, trace, unit);
  }

  public Datum with(Span other) {
    return new Datum(id, family, amount, other, outline, trace, unit);
  }

  public Datum with(Outline other) {
    return new Datum(id, family, amount, span, other, trace, unit);
  }

  public Datum with(Trace other) {
    return new Datum(id, family, amount, span, outline, other, unit);
  }

  public Datum truncatedTo(TimeStep step) {
    return with(span.truncatedTo(step));
  }

  public boolean isConstant() {
    return amount.isConstant();
  }

  /** The {@code schema.table.column}s that it is computed from. */
  public Set<String> lineage() {
    return trace.lineage();
  }

  public static Set<Integer> ids(Collection<Datum> data) {
    return data.stream().map(Datum::id).collect(toSet());
  }

  public static List<Amount> amounts(Collection<Datum> data) {
    return data.stream().map(Datum::amount).toList();
  }
}
