package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A small CSV file that is kept with the generated project and loaded as a seed.
 *
 * <pre>{@code
 * @Seed("seeds/countries.csv")
 * record Country(@Grain String code, String name) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Seed {
  /** The file's path, relative to the generated project. */
  String value();

  /**
   * {@code table}, {@code schema.table} or {@code catalog.schema.table}, in place of the name
   * derived from the record.
   */
  String name() default "";
}
