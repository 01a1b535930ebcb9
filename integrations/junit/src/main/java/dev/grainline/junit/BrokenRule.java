package dev.grainline.junit;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.runner.Violation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A rule that some rows break.
 *
 * @param model the table, as {@code schema.table}
 * @param rule such as {@code amount_min}, or {@code bad_value} for text that does not convert
 * @param count how many rows its audit found
 * @param rows the first five of them, as text by the column's name
 */
public record BrokenRule(
    String model, String rule, long count, List<Map<String, @Nullable String>> rows) {

  static BrokenRule of(Violation found) {
    return new BrokenRule(found.model().toString(), found.rule(), found.count(), found.rows());
  }

  @Override
  public String toString() {
    return model
        + " breaks the rule "
        + rule
        + (count == 1 ? " in 1 row:" : " in " + count + " rows:")
        + rows.stream().map(row -> "\n  " + row).collect(joining());
  }
}
