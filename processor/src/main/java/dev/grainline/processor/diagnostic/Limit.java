package dev.grainline.processor.diagnostic;

import java.util.Locale;

/** The sizes past which a project is refused. {@code docs/limits.md} gives the reasons. */
public enum Limit {
  TABLES(20_000, "tables in one project. Split it into several, each in a module of its own"),
  CHAIN(2_000, "models in one chain, each read by the next. Merge some of the steps"),
  COLUMNS(1_000, "columns in one table. Take single attributes by path, or split the table"),
  PATH(64, "steps in one path. Take part of the way in another model"),
  SQL_LENGTH(65_535, "characters in one piece of SQL. Split it into several models"),
  SQL_NESTING(24, "levels of brackets and CASE in SQL. Move inner parts into CTEs or other models"),
  SQL_OPERATORS(100, "operators or joins in a row. Bracket them in groups, or split the query"),
  SQL_ALIASES(
      10_000,
      "uses of aliases in one SELECT, counting those behind each alias. Move the earlier ones into"
          + " a CTE");

  private final int most;
  private final String words;

  Limit(int most, String words) {
    this.most = most;
    this.words = words;
  }

  public int most() {
    return most;
  }

  public Finding exceededAt(Origin origin) {
    return Finding.of(
        Problem.LIMIT_EXCEEDED, origin, String.format(Locale.ROOT, "%,d %s", most, words));
  }
}
