package dev.grainline.processor.diagnostic;

import java.util.Locale;

/**
 * Every error and warning. The tag is the constant's name in lower case with hyphens; it is stable,
 * and {@code docs/errors.md} explains it.
 */
public enum Problem {
  // Use
  NOT_A_RECORD("@%s belongs on %s."),
  GENERIC_RECORD("A table has no type parameters. Remove them."),
  MISSING_ROLE(
      "@%s has no effect here. Mark the record @Entity, @Mart, @Source, @FileSource or @Seed."),
  MISPLACED_ANNOTATION("@%s does not apply to %s. Remove it."),
  CONFLICTING_ANNOTATIONS("%s and %s exclude each other. Keep one."),
  TWO_PROJECTS(
      "A compilation has one @Project, and %s has it already. Move this one to a module of its"
          + " own."),
  BAD_SETTING("%s"),
  BAD_TEXT("SQL text can hold neither NUL nor half a surrogate pair. Remove the character."),
  MARKDOWN_JAVADOC(
      "Only some JDKs pass on /// comments, so the description would differ between machines. Use"
          + " /** */."),
  NO_COLUMNS("A table needs at least one column. Add a component."),
  UNSUPPORTED_BY_DIALECT("%s is not available on %s. %s"),
  UNSUPPORTED_BY_TARGET("%s has no meaning under dbt. %s"),
  NO_READER("@%s cannot read this record: %s."),
  LIMIT_EXCEEDED("There may be at most %s."),
  INTERNAL_ERROR("Grainline failed with %s. This is a bug; please report it with this record."),

  // Names
  UNKNOWN_COMPONENT("%s has no \"%s\".%s"),
  NO_MAPPING(
      "%s has no \"%s\" to map from.%s Name the source with @From, or compute it with @Sql."),
  NO_INPUT("The model reads nothing. Give it \"from\", or a @Query."),
  NOT_A_TABLE(
      "%s is not a table. Name a record marked @Source, @FileSource, @Seed, @Entity, @Mart or"
          + " @DateDimension."),
  BAD_SOURCE("%s"),
  BAD_PATH("%s"),
  BAD_NAME("\"%s\" cannot be the name of %s: %s."),
  NAME_COLLISION("The %s \"%s\" is taken by %s. %s"),
  NAME_TOO_LONG("%s allows %s bytes in a name, and %s. Choose a shorter one with %s."),
  BAD_FILE("\"%s\" cannot be read: %s."),
  BAD_SEED("%s %s"),
  DOUBTFUL_SEED("%s %s Or add @SuppressWarnings(\"doubtful-seed\")."),

  // Keys
  NO_GRAIN(
      "The model has no grain. Mark the components that identify a row with @Grain, or say why it"
          + " has none with @NoGrain."),
  BAD_GRAIN("%s cannot be part of a grain: %s."),
  GRAIN_DROPPED(
      "One row of %s is %s, so several can share one (%s). Add the rest to the grain, or aggregate,"
          + " @Dedupe or filter with \"where\"."),

  // Types
  UNSUPPORTED_TYPE("%s has no column type. %s"),
  BAD_SQL_TYPE(
      "\"%s\" is not a SQL type: %s. Write only the type, as in geometry or numeric(50, 10)."),
  MISSING_PRECISION("A BigDecimal needs its digits. Add @Decimal(precision = ..., scale = ...)."),
  BAD_DECIMAL(
      "DECIMAL(%s, %s) does not exist. Precision runs from 1 to 38, and scale from 0 to the"
          + " precision."),
  LOSSY_CONVERSION(
      "%s into %s can lose some of the value. Use a type that holds it, or write the conversion in"
          + " %s."),
  NO_CONVERSION("%s does not convert to %s. Use the same type, or write the conversion in @Sql."),
  NARROWED_VALUE("%s Or add @SuppressWarnings(\"narrowed-value\")."),
  MISSING_ZONE("A LocalDateTime is a point in time only in a zone. Add @InZone."),
  UNKNOWN_ZONE("\"%s\" is not a zone of the tz database.%s"),
  BAD_DATE_PATTERN("The pattern \"%s\" cannot be used: %s."),
  BAD_NUMBER_PATTERN("The pattern \"%s\" cannot be used: %s."),
  WRONG_TYPE("%s needs %s, and this is %s."),
  BAD_LITERAL("\"%s\" is not a value of %s.%s"),
  UNMATCHABLE_NULL_IF("\"%s\" never occurs, because @%s applies first. Write \"%s\"."),
  AMBIGUOUS_ENUM("\"%s\" stands for %s already. Give each text to one constant."),

  // Assertions
  EMPTY_RANGE("No value is %s and %s. Swap or correct the bounds."),
  BAD_REGEX("The regular expression cannot be used: %s."),
  DEFAULT_NOT_ALLOWED("The default \"%s\" fails this component's @%s. Change one of them."),
  BAD_ON_FAIL("%s is not possible here: %s."),

  // Kinds
  BAD_TIME_COLUMN("\"%s\" is %s, and %s must be %s."),
  MISSING_START("A time-incremental model needs a start. Add it to @Scheduled or @Project."),
  BAD_TIME("\"%s\" %s."),
  BAD_CRON("\"%s\" is not a schedule: %s."),
  MISSING_TIME_FILTER(
      "The query of a time-incremental model must filter by the interval, as in: WHERE %s BETWEEN"
          + " %s."),
  WRONG_TIME_MACRO(
      "%s is midnight, so the rest of the last day would be lost. Compare this timestamp with %s."),
  GROUP_SPANS_INTERVALS(
      "A group could span intervals, and would then be incomplete or repeated: %s. Group by day or"
          + " finer and load by that column, or drop @IncrementalByTime."),
  ACROSS_INTERVALS("%s Or add @SuppressWarnings(\"across-intervals\")."),
  STALE_KEYS(
      "%s, and the table would keep its last row for good. %s, or add"
          + " @SuppressWarnings(\"stale-keys\")."),
  ARBITRARY_WINNER(
      "Rows of one grain can differ in \"%s\", and @Dedupe would keep the one that sorts first. Say"
          + " which counts with latestBy or earliestBy, or add"
          + " @SuppressWarnings(\"arbitrary-winner\")."),
  TEXT_ORDER(
      "\"%s\" is text, where \"9\" sorts after \"10\". Convert it in a component of this record and"
          + " name that."),

  // History
  UNSAFE_HISTORY_COLUMN(
      "SQLMesh cannot keep the history of a column named \"%s\": %s. Rename it with @Column."),
  BAD_UNTRACKED("%s"),
  HISTORY_WITHOUT_TIME("%s holds every version of a row. %s"),

  // References
  BAD_REFERENCE("%s"),
  PARTIAL_REFERENCE("A reference goes to the whole grain of %s, which is (%s). %s"),
  REFERENCE_TYPE("\"%s\" is %s, and the key \"%s\" of %s is %s. Give both one type."),
  CYCLE("These models wait for each other: %s. %s"),

  // Sums
  REPEATED_SUM(
      "%s has one value per %s, but the rows here are one per %s, so it would count several times."
          + " Aggregate a model of the first grain instead."),
  NON_ADDITIVE(
      "%s is %s, so its sum means nothing. Sum its parts and combine them here, or add"
          + " @SuppressWarnings(\"non-additive\") if it does add up."),
  NOT_DETERMINED(
      "One group of (%s) can hold several values of this. Add it to the grain, or aggregate it."),
  FAN_OUT(
      "%s takes a value that occurs once per %s, and %s. Aggregate before joining,"
          + " or add @SuppressWarnings(\"fan-out\")."),
  MAY_NOT_ADD_UP("%s. %s, or add @SuppressWarnings(\"may-not-add-up\")."),
  SUBTOTALS(
      "%s takes in subtotals together with the rows that they total. Filter for one level, group by"
          + " what tells the levels apart, or add @SuppressWarnings(\"subtotals\")."),
  ACROSS_VERSIONS(
      "%s takes in every version of a %s. Keep one, as valid_to IS NULL or @Current does, or add"
          + " @SuppressWarnings(\"across-versions\")."),

  MIXED_UNITS("%s %s, or add @SuppressWarnings(\"mixed-units\")."),
  SUMMED_BALANCE(
      "%s is a balance, and its group can hold it for several times. Group by the time, filter for"
          + " one, declare a metric, or add @SuppressWarnings(\"summed-balance\")."),

  // Metrics
  BAD_METRIC("%s"),
  UNANSWERABLE("%s"),

  // SQL
  SQL_SYNTAX("%s"),
  NOT_ONE_SELECT("%s"),
  UNKNOWN_TABLE("There is no table \"%s\".%s"),
  UNKNOWN_COLUMN("There is no column \"%s\".%s"),
  SQL_ERROR("%s"),
  UNDECLARED_VARIABLE("%s is not declared.%s Declare it in @Project(%s)."),
  MACRO_UNAVAILABLE("%s cannot be used here: %s."),
  MISSING_COLUMN("The query returns no column \"%s\".%s"),
  SURPLUS_COLUMN("The query returns %s. %s"),
  MISTYPED_COLUMN(
      "The SQL gives %s, which does not fit %s. Cast it, or change the component's type."),
  SWAPPED_COLUMNS(
      "The branches of this set operation match by position, and list the same names in another"
          + " order: (%s) and (%s)."),
  SQL_ENGINE(
      "DuckDB, which checks SQL, did not start: %s. It needs glibc Linux, macOS or Windows, and a"
          + " writable temporary folder."),

  // Layers and projects
  LAYER_RULE("%s"),
  UPSTREAM("%s");

  private final String template;

  Problem(String template) {
    this.template = template;
  }

  public String tag() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isError() {
    return switch (this) {
      case FAN_OUT,
          DOUBTFUL_SEED,
          MAY_NOT_ADD_UP,
          SUBTOTALS,
          ACROSS_VERSIONS,
          ACROSS_INTERVALS,
          STALE_KEYS,
          ARBITRARY_WINNER,
          NARROWED_VALUE ->
          false;
      default -> true;
    };
  }

  String describe(Object... arguments) {
    return String.format(Locale.ROOT, template, arguments);
  }
}
