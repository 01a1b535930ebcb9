package dev.grainline.processor.format;

import com.google.gson.JsonPrimitive;
import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps users' text text in YAML. */
public final class Yaml {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\u007F-\\u009F\\uFFFE\\uFFFF]");

  private Yaml() {}

  /** A JSON string is a YAML string too. */
  public static String quote(String text) {
    return UNPRINTABLE
        .matcher(new JsonPrimitive(text).toString())
        .replaceAll(
            unprintable ->
                String.format(Locale.ROOT, "\\\\u%04x", (int) unprintable.group().charAt(0)));
  }
}
