package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.text;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.sqltree.Expr;
import java.util.List;

/** JSONPath text for a list of keys. */
final class JsonPaths {
  private JsonPaths() {}

  /** {@code quoted} formats a key that is not a plain word. */
  static Expr of(List<String> keys, String quoted) {
    return text(
        "$"
            + keys.stream()
                .map(
                    key ->
                        key.matches("[A-Za-z_][A-Za-z0-9_]*")
                            ? "." + key
                            : quoted.replace("KEY", key))
                .collect(joining()));
  }
}
