package dev.grainline.processor.model;

import dev.grainline.internal.types.Regex;

/**
 * A number pattern. The one group of each regular expression holds the digits and their marks.
 *
 * @param decimalMark a point or a comma; any other mark among the digits stands between groups
 */
public record NumberFormat(String pattern, Regex positive, Regex negative, char decimalMark)
    implements TextFormat {}
