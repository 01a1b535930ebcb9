package dev.grainline.processor.model;

import java.util.List;
import java.util.Set;

/**
 * SQL that the user wrote, cut where the renderer has something to fill in.
 *
 * @param tables the tables that it names
 * @param checked how far the compiler could check it
 */
public record UserSql(
    List<Part> parts, List<TableName> tables, Checked checked, Set<Trait> traits) {

  /** What the SQL does, as far as the rules on layers and loads care. */
  public enum Trait {
    JOIN,
    AGGREGATE,
    CASE,
    /** It takes the range that it is given for a single interval. */
    STEPWISE
  }

  /** How far SQL was checked, best first. */
  public enum Checked {
    FULLY,
    /** Names, but not types: it uses something that DuckDB does not know. */
    PARTLY,
    NOT
  }

  /** A piece of the text. */
  public sealed interface Part {}

  /** Text to pass on. It holds a line end only inside a literal. */
  public record Verbatim(String text) implements Part {}

  /** Text to pass on in another spelling, which means to the engine what the user's means. */
  public record Respelled(String written, String text) implements Part {}

  /** A line end, after which the renderer may indent. */
  public record LineBreak() implements Part {}

  /** {@code @this_model}. */
  public record ThisModel() implements Part {}

  /** A value of the row that an expression is evaluated on. */
  public record Use(String written, Derivation derivation) implements Part {}

  public List<Use> uses() {
    return parts.stream().filter(Use.class::isInstance).map(Use.class::cast).toList();
  }
}
