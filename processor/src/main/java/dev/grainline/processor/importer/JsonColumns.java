package dev.grainline.processor.importer;

import com.google.gson.Gson;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * DuckDB reads the keys {@code id} and {@code ID} as the columns {@code id} and {@code ID_1}. A
 * file's view finds both under the first, so the second is a column only if one object has both.
 */
final class JsonColumns {
  private static final Gson GSON = new Gson();

  private JsonColumns() {}

  /** Each of the key lists is a JSON array, with the keys of one object. */
  static List<String> withoutRespellings(List<String> columns, List<String> keyLists) {
    Set<String> keys = new HashSet<>();
    Set<String> twiceInOne = new HashSet<>();
    for (String json : keyLists) {
      List<String> own =
          Stream.of(GSON.fromJson(json, String[].class)).map(JsonColumns::fold).toList();
      Set<String> seen = new HashSet<>();
      own.stream().filter(key -> !seen.add(key)).forEach(twiceInOne::add);
      keys.addAll(own);
    }
    return columns.stream()
        .filter(
            column -> {
              String key = fold(column).replaceFirst("_[0-9]+$", "");
              return keys.contains(fold(column)) || !keys.contains(key) || twiceInOne.contains(key);
            })
        .toList();
  }

  private static String fold(String key) {
    return key.toLowerCase(Locale.ROOT);
  }
}
