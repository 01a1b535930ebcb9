package dev.grainline.processor.model;

import java.util.regex.Pattern;

/** The names of generated files and folders. */
public final class FileNames {
  /** No table's name ends in it, so a marked name is nobody else's. */
  public static final String MARK = "-";

  private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)[0-9]");

  private FileNames() {}

  /** Marks a name that Windows keeps for a device, whatever extension follows it. */
  public static String portable(String name) {
    return DEVICE.matcher(name).matches() ? name + MARK : name;
  }
}
