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
}
