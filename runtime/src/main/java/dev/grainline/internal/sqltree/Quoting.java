package dev.grainline.internal.sqltree;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes any text safe inside a SQLMesh file. */
public final class Quoting {
  // SQLMesh scans every query as Jinja, and reads files with universal line ends.
  private static final Pattern UNSAFE = Pattern.compile("\\p{Cntrl}|(?<=\\{)(?=[{%#])");

  private Quoting() {}

  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String dotted(List<String> names) {
    StringJoiner joined = new StringJoiner(".");
    names.forEach(name -> joined.add(identifier(name)));
    return joined.toString();
  }

  /** A literal for a MODEL property, where nothing but the quote is special. */
  public static String property(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** An expression for the text, in a query. */
  public static String literal(String text) {

    List<String> pieces = new ArrayList<>();
    Matcher unsafe = UNSAFE.matcher(text);
    int from = 0;
    while (unsafe.find()) {
      if (unsafe.start() > from) {
        pieces.add(property(text.substring(from, unsafe.start())));
      }
      if (!unsafe.group().isEmpty()) {
        pieces.add("CHR(" + (int) unsafe.group().charAt(0) + ")");
      }
      from = unsafe.end();
    }
    if (from < text.length() || pieces.isEmpty()) {
      pieces.add(property(text.substring(from)));
    }
    return pieces.size() == 1 ? pieces.get(0) : "(" + String.join(" || ", pieces) + ")";
  }
}
