package dev.grainline.processor.run;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows as text, one per line, with {@code |} between cells. {@code NULL} is null, and backticks
 * keep the spaces around a value.
 */
final class Grid {
  private Grid() {}

  static List<List<String>> parse(String text) {
    return text.lines()
        .map(line -> Stream.of(line.split("\\|", -1)).map(Grid::value).toList())
        .toList();
  }

  private static @Nullable String value(String cell) {
    String text = cell.strip();
    return text.equals("NULL") ? null : text.replaceAll("^`(.*)`$", "$1");
  }
}
