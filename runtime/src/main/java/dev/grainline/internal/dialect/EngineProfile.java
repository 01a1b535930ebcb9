package dev.grainline.internal.dialect;

import dev.grainline.Dialect;
import java.util.OptionalInt;
import java.util.Set;

/**
 * An engine's names and limits. What is only true or false of it is an {@link EngineTrait}.
 *
 * @param title its name in a message
 * @param nameBytes the most that a name may have
 * @param regexEnd what matches only at the end of the text
 * @param falseFriends its functions and operators that are easily taken for others, which have
 *     another meaning or other arguments
 */
public record EngineProfile(
    String title, OptionalInt nameBytes, String regexEnd, Set<String> falseFriends) {
  /** That of a project which names none, as in {@link dev.grainline.Project#dialect}. */
  public static final Dialect DEFAULT = Dialect.DUCKDB;

  /** The engine that checks users' SQL. Its errors and types are certain only for its own SQL. */
  public static final Dialect EMBEDDED = Dialect.DUCKDB;

  public static EngineProfile of(Dialect dialect) {
    return switch (dialect) {
      case DUCKDB ->
          new EngineProfile("DuckDB", OptionalInt.empty(), "\\z", Set.of("date_add", "reduce"));
      case POSTGRES ->
          new EngineProfile(
              "PostgreSQL",
              OptionalInt.of(63),
              "\\Z",
              Set.of("date_part", "regexp_like", "to_char", "log10", "to_hex", "^@"));
      case TRINO -> new EngineProfile("Trino", OptionalInt.empty(), "\\z", Set.of());
    };
  }
}
