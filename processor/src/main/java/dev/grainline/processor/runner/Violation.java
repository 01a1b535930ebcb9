package dev.grainline.processor.runner;

import dev.grainline.internal.names.TableName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows that break a rule.
 *
 * @param rows the first of them, as text by column
 */
public record Violation(
    TableName model,
    String rule,
    boolean blocks,
    long count,
    List<Map<String, @Nullable String>> rows) {
  /** The rule's name where a value does not convert. Its one row has the engine's message. */
  public static final String BAD_VALUE = "bad_value";
}
