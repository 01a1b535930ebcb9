package dev.grainline.processor.model;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Moment;
import java.util.List;
import java.util.Set;

/**
 * SQL that the user wrote, cut where the renderer has something to fill in.
 *
 * @param tables the tables that it names
 * @param checked how far the compiler could check it
 */
public record UserSql(
    List<Part> parts,
    List<TableName> tables,
    ColumnsRead columns,
    Checked checked,
    Set<Trait> traits) {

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
  public sealed interface Part {
    /** As the user wrote it, which is all that stored files may hold. */
    String written();
  }

  /** Text to pass on. It holds a line end only inside a literal. */
  public record Verbatim(String written) implements Part {}

  /** Text to pass on in another spelling, which means to the engine what the user's means. */
  public record Respelled(String written, String text) implements Part {}

  /** A line end, after which the renderer may indent. */
  public record LineBreak() implements Part {
    @Override
    public String written() {
      return "\n";
    }
  }

  /**
   * The name of a table.
   *
   * @param text by which the engine knows it
   * @param narrowed whether the parts around it select its declared columns
   */
  public record TablePart(String written, String text, TableName table, boolean narrowed)
      implements Part {}

  /** The table that the SQL belongs to. */
  public record ThisModel(String written) implements Part {}

  /** A time that only a run knows. */
  public record Time(String written, Moment moment) implements Part {}

  /** A variable of the project, with its default. */
  public record ProjectVariable(String written, String name, Literal fallback) implements Part {}

  /** The name of a macro that only the target can expand. Its arguments follow as other parts. */
  public record MacroName(String written, String name) implements Part {}

  /** A value of the row that an expression is evaluated on. */
  public record Use(String written, Derivation derivation) implements Part {}

  public List<Use> uses() {
    return parts.stream().filter(Use.class::isInstance).map(Use.class::cast).toList();
  }

  public String written() {
    return parts.stream().map(Part::written).collect(joining());
  }

  /** Whether the whole text is one {@code CAST} to the type of that name. */
  public boolean isCastTo(String type) {
    List<String> words = parts.stream().map(Part::written).filter(word -> !word.isBlank()).toList();
    if (words.size() < 2 || !words.get(0).equalsIgnoreCase("cast")) {
      return false;
    }
    int depth = 0;
    int as = 0;
    for (int at = 1; at < words.size() - 1; at++) {
      depth += words.get(at).equals("(") ? 1 : words.get(at).equals(")") ? -1 : 0;
      if (depth == 0) {
        return false;
      }
      as = depth == 1 && words.get(at).equalsIgnoreCase("as") ? at : as;
    }
    return String.join("", words.subList(as + 1, words.size()))
        .equalsIgnoreCase(type.replace(" ", "") + ")");
  }
}
