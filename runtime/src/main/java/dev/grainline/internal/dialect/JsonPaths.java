package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.template;
import static dev.grainline.internal.sqltree.Exprs.text;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.sqltree.Expr;
import java.util.List;

/** JSONPath text for a list of keys. */
final class JsonPaths {
  private JsonPaths() {}

  /** {@code quoted} formats a key that is not a plain word. */
  static Expr of(List<String> keys, String quoted) {
    String path =
        "$"
            + keys.stream()
                .map(
                    key ->
                        key.matches("[A-Za-z_][A-Za-z0-9_]*")
                            ? "." + key
                            : quoted.replace("KEY", key))
                .collect(joining());
    // SQLGlot parses a path that is a bare literal, and prints it with its apostrophes unescaped.
    return path.contains("'") ? template("CAST({} AS VARCHAR)", text(path)) : text(path);
  }
}
