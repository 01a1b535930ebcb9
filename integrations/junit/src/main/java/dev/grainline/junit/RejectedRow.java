package dev.grainline.junit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row in quarantine.
 *
 * @param values as text by the column's name, since one may not have converted
 * @param rules the names of those that it failed, such as {@code amount_min} or {@code
 *     amount_bad_value}
 */
public record RejectedRow(Map<String, @Nullable String> values, List<String> rules) {}
