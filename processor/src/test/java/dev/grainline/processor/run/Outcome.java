package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.Map;

/**
 * What a plan or run did. Models go by {@code schema.table}; built-in audits by name and columns,
 * as in {@code not_null(id)}.
 *
 * @param failed by model, the number of rows that each blocking audit found
 * @param warned the same for audits that only warn
 * @param errors by model, the engine's message if its query failed
 * @param changes by model: ADDED, REMOVED, or SQLMesh's category, such as NON_BREAKING
 * @param backfills the models that a plan computes
 * @param notes the warnings that SQLMesh printed
 */
public record Outcome(
    Map<String, Map<String, Integer>> failed,
    Map<String, Map<String, Integer>> warned,
    Map<String, String> errors,
    Map<String, String> changes,
    List<String> backfills,
    List<String> notes) {

  /** Asserts that every model ran and passed its blocking audits. */
  public Outcome succeeded() {
    assertWithMessage("models whose query failed").that(errors).isEmpty();
    assertWithMessage("audits that failed").that(failed).isEmpty();
    return this;
  }

  public Map<String, Integer> failed(String model) {
    return failed.getOrDefault(model, Map.of());
  }

  public Map<String, Integer> warned(String model) {
    return warned.getOrDefault(model, Map.of());
  }
}
