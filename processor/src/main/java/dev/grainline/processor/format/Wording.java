package dev.grainline.processor.format;

import dev.grainline.processor.model.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the manifest of each version words the user's SQL in a key's recipe. */
public enum Wording {
  /** Version 1 held some parts as its release emitted them. */
  FIRST,
  /** As the user wrote it. A variable comes with its default, on which the key depends too. */
  WRITTEN;

  private static final Pattern LIKE_JINJA = Pattern.compile("(?s)'.*(\\{[{%#]|\\r).*'");
  private static final Pattern UNSAFE = Pattern.compile("\\p{Cntrl}|(?<=\\{)(?=[{%#])");

  /** A part that is no value of the row. */
  public String of(UserSql.Part part) {
    String written = part.written();
    if (part instanceof UserSql.ProjectVariable variable) {
      String value = variable.fallback().text();
      return this == WRITTEN
          ? "@" + variable.name() + "=" + value
          : "@VAR("
              + quoted(variable.name())
              + ", "
              + (variable.fallback().type().isText() ? literal(value) : value)
              + ")";
    }
    if (this == WRITTEN || part instanceof UserSql.Verbatim) {
      return written;
    }
    if (part instanceof UserSql.TablePart table) {
      return table.narrowed() ? written : table.text();
    }
    if (LIKE_JINJA.matcher(written).matches()) {
      return literal(written.substring(1, written.length() - 1).replace("''", "'"));
    }
    // The alias of a cast column.
    return part instanceof UserSql.Respelled other
            && written.isEmpty()
            && other.text().startsWith(" AS ")
        ? other.text()
        : written;
  }

  /** A whole recipe. Version 1 gave a time macro the form of what it is compared with. */
  String comparable(String recipe) {
    return this == FIRST ? recipe.replaceAll("(?i)@execution_\\w+", "@execution_ts") : recipe;
  }

  private static String literal(String text) {
    List<String> pieces = new ArrayList<>();
    Matcher unsafe = UNSAFE.matcher(text);
    int from = 0;
    while (unsafe.find()) {
      if (unsafe.start() > from) {
        pieces.add(quoted(text.substring(from, unsafe.start())));
      }
      if (!unsafe.group().isEmpty()) {
        pieces.add("CHR(" + (int) unsafe.group().charAt(0) + ")");
      }
      from = unsafe.end();
    }
    if (from < text.length() || pieces.isEmpty()) {
      pieces.add(quoted(text.substring(from)));
    }
    return pieces.size() == 1 ? pieces.get(0) : "(" + String.join(" || ", pieces) + ")";
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
