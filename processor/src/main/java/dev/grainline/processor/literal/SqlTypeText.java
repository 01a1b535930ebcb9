package dev.grainline.processor.literal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the text of {@code @SqlType}. It goes into statements, templates and YAML as it is, so only
 * the grammar of a type passes.
 */
public final class SqlTypeText {
  private static final int LONGEST = 10_000;
  private static final int DEEPEST = 20;

  /** The characters that a macro, a template or an escape starts with are left out. */
  private static final String INSIDE = "[^'\"\\\\@{}%$#<>\\p{Cntrl}\\u0085\\u2028\\u2029\\p{Cs}]";

  private static final String QUOTED = "\"" + INSIDE + "++\"";
  private static final String WORD = "(?:[A-Za-z_][A-Za-z0-9_]*+|" + QUOTED + ")";
  private static final String UNIT = "(?:year|month|day|hour|minute|second)\\b";

  private static final Pattern NAME =
      token(
          "double\\s+precision\\b|(?:character|bit)\\s+varying\\b|interval\\s+%1$s(?:\\s+to\\s+%1$s)?|%2$s(?:\\.%2$s){0,2}"
              .formatted(UNIT, WORD));
  private static final Pattern MEMBER =
      token(WORD + "(?=\\s+[A-Za-z_\"])(?!\\s+(?:precision|varying|with|without|" + UNIT + ")\\b)");
  private static final Pattern CONSTANT = token("-?[0-9]{1,9}|'" + INSIDE + "*+'");
  private static final Pattern ZONE = token("with(?:out)?\\s+time\\s+zone\\b");
  private static final Pattern ARRAY = token("\\[[0-9]{0,9}]");
  private static final Pattern OPEN = token("\\(");
  private static final Pattern COMMA = token(",");
  private static final Pattern CLOSE = token("\\)");
  private static final String NO_TYPES =
      "select|from|where|as|and|or|not|null|true|false|case|cast|default|check|unique|primary|references|collate|constraint|table|(small|big)?serial[248]?";

  private final String text;
  private int at;

  private SqlTypeText(String text) {
    this.text = text;
  }

  /** The type with single spaces, and the names of types in lower case. */
  public static String canonical(String text) throws Unusable {
    if (text.length() > LONGEST) {
      throw new Unusable("it is longer than " + LONGEST + " characters");
    }
    SqlTypeText reader = new SqlTypeText(text.strip());
    String type = reader.type(0);
    if (reader.at < reader.text.length()) {
      throw reader.unexpected();
    }
    return type;
  }

  private String type(int depth) throws Unusable {
    String name = take(NAME);
    if (name.isEmpty()) {
      throw unexpected();
    }
    // SQLGlot does not read the longer name.
    name = name.contains("\"") ? name : folded(name).replace("bit varying", "varbit");
    if (name.matches(NO_TYPES)) {
      throw new Unusable(name + " is not the name of a type");
    }
    StringBuilder type = new StringBuilder(name);
    if (!take(OPEN).isEmpty()) {
      if (name.startsWith("interval") || depth == DEEPEST) {
        throw new Unusable(
            depth == DEEPEST
                ? "it is nested too deeply"
                : "SQLMesh misreads an interval's precision");
      }
      type.append('(').append(arguments(name, depth + 1)).append(')');
    }
    String zone = name.matches("time|timestamp") ? take(ZONE) : "";
    type.append(zone.isEmpty() ? "" : " " + folded(zone));
    for (String array = take(ARRAY); !array.isEmpty(); array = take(ARRAY)) {
      type.append(array);
    }
    return type.toString();
  }

  private String arguments(String of, int depth) throws Unusable {
    List<String> arguments = new ArrayList<>();
    do {
      String member = of.matches("struct|row|union") ? take(MEMBER) : "";
      String constant = member.isEmpty() ? take(CONSTANT) : "";
      arguments.add(constant.isEmpty() ? (member + " " + type(depth)).strip() : constant);
    } while (!take(COMMA).isEmpty());
    if (take(CLOSE).isEmpty()) {
      throw unexpected();
    }
    return String.join(", ", arguments);
  }

  /** Empty if the text does not go on so. */
  private String take(Pattern token) {
    Matcher found = token.matcher(text).region(at, text.length());
    if (!found.lookingAt()) {
      return "";
    }
    at = found.end();
    return found.group(1);
  }

  private Unusable unexpected() {
    String rest = text.substring(at).strip();
    return new Unusable(
        rest.isEmpty()
            ? "it ends too early"
            : rest.matches("(?s)['\"].*")
                ? "text in quotes cannot hold a quote, a control character or any of \\ @ { } % $ #"
                    + " < >"
                : "a type cannot go on with \"" + rest + "\"");
  }

  private static String folded(String words) {
    return words.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
  }

  private static Pattern token(String regex) {
    return Pattern.compile("\\s*+(" + regex + ")", Pattern.CASE_INSENSITIVE);
  }
}
