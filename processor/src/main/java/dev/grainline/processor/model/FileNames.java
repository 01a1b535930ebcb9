package dev.grainline.processor.model;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.TableName;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The names of generated files and folders. */
public final class FileNames {
  /** No table's name ends in it, so a marked name is nobody else's. */
  public static final String MARK = "-";

  private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)[0-9]");

  private static final Pattern PLAIN = Pattern.compile("\\w{1,100}");

  private FileNames() {}

  /** A path without an extension. A source can have any name, and a file cannot. */
  public static String of(TableName table, Supplier<String> otherwise) {
    return table.parts().stream().allMatch(PLAIN.asMatchPredicate())
        ? table.parts().stream()
            .map(part -> portable(part.toLowerCase(Locale.ROOT)))
            .collect(joining("/"))
        : otherwise.get();
  }

  /** Marks a name that Windows keeps for a device, whatever extension follows it. */
  public static String portable(String name) {
    return DEVICE.matcher(name).matches() ? name + MARK : name;
  }
}
