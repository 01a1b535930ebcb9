package dev.grainline.processor.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the rows of a table, in terms of its column names.
 *
 * @param keys sets of columns that no two rows share, counting NULLs as equal
 * @param reliable false after an error, when missing facts must not cause further errors
 */
public record RowFacts(
    List<List<String>> keys,
    List<Dependency> dependencies,
    Map<String, Measure> measures,
    boolean reliable) {

  public static final RowFacts NONE = new RowFacts(List.of(), List.of(), Map.of(), true);
  public static final RowFacts UNRELIABLE = new RowFacts(List.of(), List.of(), Map.of(), false);

  /**
   * Rows that agree on {@code from} agree on {@code to}.
   *
   * @param to empty if {@code from} is a key that is not certain
   * @param certain false if NULLs or rows of different loads can break it; no proof then uses it
   */
  public record Dependency(List<String> from, List<String> to, boolean certain) {}

  /**
   * How a column adds up. A column without one has a value of its own in each row.
   *
   * @param livesAt the rows that have one value each, in words
   * @param repeatedWithin if a value repeats, the columns that are the same in all its copies
   * @param notAdditive what it is, if that has no sum: "an average"
   * @param period the span of time that a truncated date stands for
   */
  public record Measure(
      String livesAt,
      @Nullable List<String> repeatedWithin,
      @Nullable String notAdditive,
      @Nullable Period period) {}
}
