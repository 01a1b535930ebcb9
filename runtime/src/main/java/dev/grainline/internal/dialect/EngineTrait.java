package dev.grainline.internal.dialect;

import dev.grainline.Dialect;

/**
 * What is true of how some engines read SQL. Each trait answers for DuckDB, PostgreSQL and Trino,
 * in that order, so a new engine compiles only once it has an answer to all of them.
 */
public enum EngineTrait {
  /** A name keeps its case only in quotes, and is otherwise read in lower case. */
  FOLDS_BARE_NAMES(false, true, false),
  /** The alias of a table function also names its one column. */
  ALIAS_NAMES_LONE_COLUMN(false, true, false),
  /** A test may follow another, as in {@code a > b IS TRUE}, and many symbols are operators. */
  CHAINS_OPERATORS(true, true, false),
  /** {@code x.lower()} is {@code lower(x)}. */
  CHAINS_CALLS(true, false, false),
  /** {@code BETWEEN SYMMETRIC} takes its bounds in either order. */
  HAS_BETWEEN_SYMMETRIC(false, true, false),
  /** {@code DESCRIBE} lists the columns of a table. */
  HAS_DESCRIBE(true, false, true),
  /** dbt's adapter cuts SQL at semicolons, and takes a backslash before a quote for an escape. */
  IS_SPLIT_BY_DBT(false, false, true),
  /** A parameter may be written {@code %s}. */
  PERCENT_MARKS_PARAMETERS(false, true, false),
  /** Some operators start with {@code ?}, which a JDBC driver takes for a parameter. */
  HAS_QUESTION_OPERATORS(false, true, false),

  /** In GROUP BY, a table's primary key stands for its other columns. */
  GROUPS_BY_PRIMARY_KEY(false, true, false),
  /** {@code ->} and {@code ->>} look into JSON. */
  HAS_JSON_ARROWS(true, true, false),
  /** An arrow takes a whole path, and binds as loosely as the arrow of a lambda. */
  ARROWS_TAKE_PATHS(true, false, false),
  /** It has {@code jsonb}, with the operators that start with {@code #} and {@code ?}. */
  HAS_JSONB(false, true, false),
  /** Types are written {@code ARRAY(...)}, {@code MAP(...)} and {@code ROW(...)}. */
  NESTS_TYPES_IN_BRACKETS(false, false, true),
  /** A whole number may be written that does not fit 64 bits. */
  READS_HUGE_INTEGERS(true, true, false),
  /** An interval's units may stand in its text, as in {@code INTERVAL '1 day 02:00'}. */
  READS_INTERVALS_FROM_TEXT(true, true, false),
  /** A cast to a bare {@code CHAR} keeps one character. */
  CASTS_CUT_CHARS(false, true, true),
  /** A cast to a bare {@code DECIMAL} keeps no fraction, and one to a time only milliseconds. */
  CASTS_CUT_FRACTIONS(false, false, true),
  /** A string literal that is compared with a time is read as one. */
  COMPARES_TIMES_WITH_STRINGS(true, true, false),
  /** Any two values of one type can be tested for equality. */
  COMPARES_ALL_TYPES(true, false, true),
  /** Text may be compared with a number. */
  COMPARES_TEXT_WITH_NUMBERS(true, false, false),
  /** One whole number divided by another keeps its fraction. */
  DIVIDES_INTEGERS_EXACTLY(true, false, false),
  /** A date plus an interval is a date. */
  KEEPS_MOVED_DATES(false, false, true),
  /** {@code concat} takes NULL for empty text. */
  CONCAT_SKIPS_NULLS(true, true, false),
  /** In a select list, {@code generate_series} and {@code regexp_matches} give rows. */
  SERIES_MULTIPLY_ROWS(false, true, false),
  /** {@code UNNEST} after a join takes maps as well as several arrays. */
  UNNESTS_SEVERAL(false, false, true),
  /** Functions such as {@code query_table} take a table or a query as a string. */
  TAKES_TABLES_AS_TEXT(true, false, false),
  /** {@code regexp_extract} and its kin take options after their third argument. */
  REGEX_CALLS_TAKE_OPTIONS(true, false, false),
  /** A regular expression may hold {@code \p{L}} and the like. */
  HAS_UNICODE_CLASSES(true, false, true),
  /** {@code upper} gives some letters other capitals than Java gives each by itself. */
  HAS_OWN_CAPITALS(true, true, false),
  /** The same for {@code lower}. */
  HAS_OWN_SMALL_LETTERS(false, true, false),
  /** One information schema lists all catalogs, and none has its own. */
  SHARES_INFORMATION_SCHEMA(true, false, false),
  /** A view is kept as text, in which SQLMesh does not quote an alias that it adds. */
  KEEPS_VIEWS_AS_TEXT(false, false, true),
  /** A view can be dropped only with the views that read it. */
  DROPS_DEPENDENT_VIEWS(false, true, false);

  private final boolean duckDb;
  private final boolean postgres;
  private final boolean trino;

  EngineTrait(boolean duckDb, boolean postgres, boolean trino) {
    this.duckDb = duckDb;
    this.postgres = postgres;
    this.trino = trino;
  }

  public boolean on(Dialect dialect) {
    return switch (dialect) {
      case DUCKDB -> duckDb;
      case POSTGRES -> postgres;
      case TRINO -> trino;
    };
  }
}
