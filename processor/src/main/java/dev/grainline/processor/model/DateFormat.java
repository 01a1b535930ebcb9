package dev.grainline.processor.model;

import dev.grainline.internal.types.Regex;
import java.util.List;

/**
 * A date pattern, as a regular expression with one group per field.
 *
 * @param fields in the order of the groups
 */
public record DateFormat(String pattern, Regex regex, List<DateField> fields)
    implements TextFormat {

  /** What a group holds. */
  public enum DateField {
    YEAR,
    YEAR_OF_CENTURY,
    MONTH,
    MONTH_NAME,
    DAY,
    HOUR,
    CLOCK_HOUR,
    HALF_DAY,
    MINUTE,
    SECOND,
    FRACTION,
    OFFSET
  }
}
