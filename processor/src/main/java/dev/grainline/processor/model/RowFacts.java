package dev.grainline.processor.model;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the rows of a table, in terms of its column names. A name that is no column's
 * stands for a value that the table has left out, such as the identity of a joined row.
 *
 * @param keys sets of columns that no two rows share, counting NULLs as equal
 * @param reliable false after an error, when missing facts must not cause further errors
 */
public record RowFacts(
    List<List<String>> keys,
    List<Dependency> dependencies,
    Map<String, Measure> measures,
    StrataFacts strata,
    boolean reliable) {

  public static final RowFacts NONE = ofKeys(List.of());
  public static final RowFacts UNRELIABLE =
      new RowFacts(List.of(), List.of(), Map.of(), StrataFacts.NONE, false);

  public static RowFacts ofKeys(List<List<String>> keys) {
    return new RowFacts(keys, List.of(), Map.of(), StrataFacts.NONE, true);
  }

  /** The same, for use in no proof. */
  public RowFacts uncertain() {
    List<Dependency> likely =
        Stream.concat(
                dependencies.stream().map(known -> new Dependency(known.from(), known.to(), false)),
                keys.stream().map(key -> new Dependency(key, List.of(), false)))
            .toList();
    return new RowFacts(List.of(), likely, measures, strata.withoutPresent(), reliable);
  }

  public RowFacts withKeys(List<List<String>> others) {
    return new RowFacts(others, dependencies, measures, strata, reliable);
  }

  /**
   * Rows that agree on {@code from} agree on {@code to}.
   *
   * @param to empty if {@code from} is a key that is not certain
   * @param certain false if NULLs or rows of different loads can break it; no proof then uses it
   */
  public record Dependency(List<String> from, List<String> to, boolean certain) {}

  /**
   * What is known of a column's values. A column without one has a plain value of its own in each
   * row.
   *
   * @param repeats the ways in which what it holds can be in several rows
   * @param certain false if it may add up after all
   * @param pins for some of its values, the columns that have one value wherever it has that one
   */
  public record Measure(
      List<Repeat> repeats,
      Additivity additivity,
      boolean certain,
      Span span,
      Map<String, List<String>> pins,
      @Nullable UnitFact unit) {
    public static final Measure PLAIN =
        new Measure(List.of(), Additivity.QUANTITY, true, Span.EXACT, Map.of(), null);
  }

  /**
   * The unit of a column's values.
   *
   * @param holder the column that has it for each row, if it varies
   * @param scaled whether a factor may have converted them
   * @param clash null for a column of a table, which would not have compiled
   */
  public record UnitFact(
      String name, @Nullable String holder, boolean scaled, @Nullable Clash clash) {}

  /**
   * Something that can be in several rows.
   *
   * @param within the columns that are the same in all of those
   * @param livesAt the rows that have one such thing each, in words
   */
  public record Repeat(List<String> within, String livesAt, Repetition how) {}

  /**
   * The versions of a history, in rows that were made from it.
   *
   * @param version what tells one version from all others
   * @param starts the columns that say when it began, as {@code ends} say when it ended
   */
  public record Versions(
      List<String> key, List<String> version, List<String> starts, List<String> ends) {}

  /**
   * How the rows fall into versions and levels.
   *
   * @param counted what a count of the rows would count several times
   * @param subtotals for each set of levels, and each level in it, the columns that mark it
   * @param present columns that are never NULL
   */
  public record StrataFacts(
      List<Versions> histories,
      List<Repeat> counted,
      List<List<Map<String, String>>> subtotals,
      List<String> present) {
    public static final StrataFacts NONE =
        new StrataFacts(List.of(), List.of(), List.of(), List.of());

    StrataFacts withoutPresent() {
      return new StrataFacts(histories, counted, subtotals, List.of());
    }
  }
}
