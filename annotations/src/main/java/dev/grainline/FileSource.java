package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * CSV, JSON, JSON Lines or Parquet files, read in place through a DuckDB view. Columns match by
 * name.
 *
 * <pre>{@code
 * @FileSource("landing/planes/*.csv")
 * record PlaneFile(String tailnum, @NullIf("NA") Integer year) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface FileSource {
  /** A path or glob; its extension gives the format. It may hold project variables. */
  String value();

  /** {@code table} or {@code schema.table}, in place of the name derived from the record. */
  String name() default "";

  /**
   * Of CSV files, if not UTF-8: {@code latin-1}, {@code utf-16}, or another that DuckDB has loaded.
   */
  String encoding() default "";

  /**
   * Between cells. By default, whichever of comma, semicolon, tab and bar each file's header has.
   */
  String delimiter() default "";

  /**
   * Around a cell that holds a delimiter or a line end, or {@code none}. By default a double quote,
   * and the run fails if one joins lines that each look like a row.
   */
  String quote() default "";

  /** Lines to leave out at the top of each file. Titles narrower than the header need no option. */
  int skipTop() default 0;

  /** Lines to leave out at the end of each file, such as totals. Empty ones do not count. */
  int skipBottom() default 0;

  /** Whether a row may end before its last cells, which are then NULL. */
  boolean shortRows() default false;
}
