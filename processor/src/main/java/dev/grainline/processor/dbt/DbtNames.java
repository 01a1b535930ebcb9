package dev.grainline.processor.dbt;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What dbt calls things. A model's name must be unique in its project, whatever its schema. */
public final class DbtNames {
  /** Ends the name of the table that remembers how far a time-incremental model is loaded. */
  static final String LOADED = "__loaded";

  private static final int LONGEST = 180;
  private static final Pattern UNSAFE = Pattern.compile("[^a-z0-9_]|^(?=[0-9])");

  private DbtNames() {}

  static String project(String name) {
    return name.replaceAll("\\W", "_").replaceFirst("^(?=[0-9])", "_");
  }

  /** By the first, a selector tells our nodes from the user's. */
  static Stream<String> tags(Options options) {
    return Stream.concat(Stream.of("grainline"), options.tags().stream()).distinct();
  }

  static String model(TableName table) {
    return String.join("__", table.parts());
  }

  public static String path(TableName table, String extension) {
    return "models/" + FileNames.portable(table.schema()) + "/" + model(table) + extension;
  }

  static String source(TableName table) {
    return plain(String.join("__", table.parts().subList(0, table.parts().size() - 1)));
  }

  static String sourcePath(TableName table) {
    return "models/_sources/" + source(table) + "__" + plain(table.table()) + ".yaml";
  }

  static String test(Model model, String rule) {
    return plain(String.join("__", model.name().parts()) + "__" + rule);
  }

  public static String testPath(Model model, String rule) {
    return "tests/" + FileNames.portable(source(model.name())) + "/" + test(model, rule) + ".sql";
  }

  /** A name that dbt and every file system take, and that still tells different texts apart. */
  static String plain(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    String safe = UNSAFE.matcher(lower).replaceAll("_");
    return safe.equals(lower) && safe.length() <= LONGEST
        ? safe
        : safe.substring(0, Math.min(safe.length(), LONGEST))
            + "_"
            + Fingerprint.sha256(lower).substring(0, 8);
  }
}
