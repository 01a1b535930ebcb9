package dev.grainline.processor.javagen;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a text as a Java text block that gives it back exactly. */
final class TextBlock {
  private static final String INDENT = "    ";
  private static final Pattern UNSAFE =
      Pattern.compile(
          "\\\\|\"(?=\"\"|\\z)|[\\p{Cntrl}&&[^\\n\\t]]|[\\p{javaWhitespace}&&[^\\n]](?=\\n|\\z)");

  private TextBlock() {}

  static String of(String text) {
    String escaped =
        UNSAFE
            .matcher(text)
            .replaceAll(found -> Matcher.quoteReplacement(escape(found.group().charAt(0))));
    // The closing quotes fix the margin, so they need a line of their own.
    String lines = escaped.endsWith("\n") ? escaped : escaped + "\\\n";
    return "\"\"\"\n" + lines.replaceAll("(?md)^(?=.)", INDENT) + INDENT + "\"\"\"";
  }

  private static String escape(char unsafe) {
    if (unsafe == '\\' || unsafe == '"') {
      return "\\" + unsafe;
    }
    // A line that goes on keeps a wide space, for which there is no escape.
    return unsafe == ' '
        ? "\\s"
        : unsafe > 0xFF ? unsafe + "\\\n" : String.format(Locale.ROOT, "\\%03o", (int) unsafe);
  }
}
