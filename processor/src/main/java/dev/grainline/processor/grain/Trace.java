package dev.grainline.processor.grain;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Where a value comes from.
 *
 * @param lineage the {@code schema.table.column}s that it is computed from
 * @param notes the numbers of remarks that matter only if the value is used
 * @param formula equal for values that are computed alike from the same columns
 */
public record Trace(Set<String> lineage, Set<Integer> notes, String formula) {
  public static final Trace NONE = new Trace(Set.of(), Set.of(), "");

  private static final int LONGEST_FORMULA = 200;

  public static Trace ofColumn(String qualifiedName) {
    return new Trace(Set.of(qualifiedName), Set.of(), qualifiedName);
  }

  public static Trace of(String operation, Collection<Datum> arguments) {
    return combining(operation, arguments.stream().map(Datum::trace).toList());
  }

  public static Trace combining(String operation, List<Trace> parts) {
    String formula = parts.stream().map(Trace::formula).collect(joining(",", operation + "(", ")"));
    return new Trace(
        parts.stream().flatMap(part -> part.lineage.stream()).collect(toSet()),
        parts.stream().flatMap(part -> part.notes.stream()).collect(toSet()),
        formula.length() > LONGEST_FORMULA ? Integer.toHexString(formula.hashCode()) : formula);
  }

  public Trace noting(int note) {
    return new Trace(
        lineage, Stream.concat(notes.stream(), Stream.of(note)).collect(toSet()), formula);
  }

  public Trace withFormula(String other) {
    return new Trace(lineage, notes, other);
  }

  /** The tables of the lineage. */
  public Set<String> tables() {
    return lineage.stream()
        .map(column -> column.substring(0, column.lastIndexOf('.')))
        .collect(toSet());
  }
}
