package dev.grainline.processor.literal;

import static dev.grainline.internal.dialect.EngineTrait.HAS_UNICODE_CLASSES;
import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.types.Regex;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Respells a Java regular expression so that every engine reads it as Java does. */
public final class PortableRegex {
  private static final int MAX_COUNT = 255;
  private static final int MAX_NESTED_COUNT = 1000;
  // RE2 compiles each repetition anew, and gives up near 700,000 instructions. These are rounded
  // up.
  private static final int MAX_SIZE = 500_000;
  private static final int CLASS_SIZE = 50;
  private static final int UNICODE_CLASS_SIZE = 1500;
  private static final Pattern COUNT = Pattern.compile("\\{([0-9]{1,9})(?:,([0-9]{0,9}))?}");
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u(\\p{XDigit}{4})|x(\\p{XDigit}{2})|x\\{(\\p{XDigit}+)}|[pP](\\{[^}]*}|.)|(.))",
          Pattern.DOTALL);
  private static final Pattern GROUP =
      Pattern.compile("\\((?:\\?:|\\?<[A-Za-z][A-Za-z0-9]*>|(?!\\?))");
  private static final Map<String, String> CLASSES =
      Map.of(
          "d",
          "0-9",
          "w",
          "A-Za-z0-9_",
          "s",
          " \\t-\\r",
          "D",
          "\\u0001-/:-",
          "W",
          "\\u0001-/:-@\\[-\\^`\\{-",
          "S",
          "\\u0001-\\u0008\\u000E-\\u001F!-");
  private static final Map<String, String> POSIX =
      Map.of(
          "Lower",
          "a-z",
          "Upper",
          "A-Z",
          "Alpha",
          "A-Za-z",
          "Digit",
          "0-9",
          "Alnum",
          "A-Za-z0-9",
          "XDigit",
          "0-9a-fA-F",
          "Punct",
          "!-/:-@\\[-`\\{-~",
          "Space",
          " \\t-\\r");

  private static final Pattern FLAGS = Pattern.compile("(?:\\(\\?[is]+\\))*+");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[Az]");
  private static final List<String> BREAKS = List.of("\n", "\r", "\u0085", "\u2028", "\u2029");

  private final String flags;
  private final String source;
  private final Dialect dialect;
  private final boolean ignoreCase;
  private final StringBuilder out = new StringBuilder();
  private int at;
  private long size;

  private PortableRegex(String source, Dialect dialect) {
    this.flags = FLAGS.matcher(source).results().findFirst().orElseThrow().group();
    this.ignoreCase = flags.contains("i");
    this.source =
        Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|$)|\\\\.")
            .matcher(source.substring(flags.length()))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1) == null ? found.group() : quote(found.group(1))));
    this.dialect = dialect;
  }

  public static Regex of(String java, Dialect dialect) throws Unusable {
    try {
      Pattern.compile(java);
    } catch (PatternSyntaxException e) {
      throw new Unusable(
          e.getDescription() + (e.getIndex() < 0 ? "" : " near character " + (e.getIndex() + 1)));
    }
    PortableRegex regex = new PortableRegex(java, dialect);
    if (regex.alternatives(true).overruns()) {
      throw new Unusable(
          "engines differ on a $ that a line break can follow. Write \\z for the end of the value");
    }
    return new Regex(regex.out.toString());
  }

  /** A regular expression for exactly the text. */
  static String quote(String text) {
    return text.codePoints().mapToObj(PortableRegex::literal).collect(joining());
  }

  /** Reads up to the closing bracket. */
  private Reach alternatives(boolean outermost) throws Unusable {
    Reach reach = sequence(outermost);
    while (source.startsWith("|", at)) {
      out.append(source.charAt(at++));
      reach = reach.or(sequence(outermost));
    }
    if (reach.count() > MAX_NESTED_COUNT) {
      throw new Unusable("nested counts may multiply to " + MAX_NESTED_COUNT + " at most");
    }
    return reach;
  }

  private Reach sequence(boolean outermost) throws Unusable {
    int first = at;
    Reach reach = Reach.NOTHING;
    while (!sequenceEnds()) {
      Matcher anchor = ANCHOR.matcher(source).region(at, source.length());
      if (anchor.lookingAt()) {
        at = anchor.end();
        boolean starts = anchor.group().equals("^") || anchor.group().equals("\\A");
        // The whole value is matched anyway, so an anchor at its edge says nothing.
        if (!outermost || !(starts ? anchor.start() == first : sequenceEnds())) {
          out.append(starts ? "\\A" : EngineProfile.of(dialect).regexEnd());
        }
        reach =
            reach.then(
                starts ? Reach.START : anchor.group().equals("$") ? Reach.LINE_END : Reach.NOTHING);
      } else {
        long before = size;
        Reach part = quantified(atom(), before);
        reach = reach.then(part);
        if (size > MAX_SIZE && reach.count() <= MAX_NESTED_COUNT) {
          throw new Unusable(
              "it is too large for the engine. Use + together with @Length, in place of counts");
        }
      }
    }
    return reach;
  }

  private boolean sequenceEnds() {
    return at == source.length() || "|)".indexOf(source.charAt(at)) >= 0;
  }

  private Reach atom() throws Unusable {
    int first = at;
    char next = source.charAt(at);
    if (next == '(') {
      Matcher group = GROUP.matcher(source).region(at, source.length());
      if (!group.lookingAt()) {
        throw new Unusable(
            "engines differ on look-around, atomic groups and flags other than a leading (?i) or"
                + " (?s). Use plain groups, or a @Check");
      }
      at = group.end();
      out.append("(?:");
      Reach inner = alternatives(false);
      out.append(')');
      at++;
      return inner;
    }
    size += "[.\\".indexOf(next) >= 0 ? CLASS_SIZE : 4;
    if (next == '[') {
      characterClass();
    } else if (next == '.') {
      at++;
      out.append(
          flags.contains("s")
              ? "[\\u0001-" + Character.toString(Character.MAX_CODE_POINT) + "]"
              : "[^\\n\\r\\u0085\\u2028\\u2029]");
    } else if ("*+?{".indexOf(next) >= 0) {
      throw new Unusable(
          "engines differ on a quantifier that follows another or an anchor, such as the possessive"
              + " ones. Use a single one");
    } else {
      Member member = member();
      String items = member.items() + otherCase(member.point(), member.point());
      out.append(member.point() >= 0 && items.equals(member.items()) ? items : "[" + items + "]");
    }
    return Reach.ofCharacter(
        BREAKS.stream()
            .anyMatch(Pattern.compile(flags + source.substring(first, at)).asMatchPredicate()));
  }

  private Reach quantified(Reach atom, long sizeBefore) throws Unusable {
    Matcher count = COUNT.matcher(source).region(at, source.length());
    long times = 1;
    boolean optional;
    boolean loops;
    if (count.lookingAt()) {
      times =
          Long.parseLong(
              count.group(2) == null || count.group(2).isEmpty() ? count.group(1) : count.group(2));
      if (times > MAX_COUNT) {
        throw new Unusable("a count may be " + MAX_COUNT + " at most. Use + together with @Length");
      }
      long least = Long.parseLong(count.group(1));
      // Java ends a repetition at a turn that matches nothing, though the count is not reached.
      if (least > 1 && atom.empty() && atom.starts()) {
        throw new Unusable(
            "engines differ on a ^ in a counted group that can be empty. Move it before the group");
      }
      optional = least == 0;
      loops = times > 1 || "".equals(count.group(2));
      // RE2 takes a count with a leading zero for text.
      out.append(count.group().replaceAll("(?<![0-9])0+(?=[0-9])", ""));
      at = count.end();
    } else if (at < source.length() && "*+?".indexOf(source.charAt(at)) >= 0) {
      optional = source.charAt(at) != '+';
      loops = source.charAt(at) != '?';
      out.append(source.charAt(at++));
    } else {
      return atom;
    }
    // Reluctance changes which match is found, not whether the whole value matches.
    at += source.startsWith("?", at) ? 1 : 0;
    size = sizeBefore + (size - sizeBefore) * Math.max(1, times);
    return atom.repeated(optional, loops, Math.max(1, times));
  }

  private void characterClass() throws Unusable {
    int open = source.startsWith("[^", at) ? 2 : 1;
    out.append(source, at, at + open);
    at += open;
    do {
      if (source.startsWith("[", at) || source.startsWith("&&", at)) {
        throw new Unusable("engines differ on nested classes and &&. List the characters");
      }
      Member first = member();
      Member last = first;
      out.append(first.items());
      if (first.point() >= 0
          && source.startsWith("-", at)
          && !source.startsWith("-]", at)
          && !source.startsWith("-[", at)) {
        at++;
        last = member();
        out.append('-').append(last.items());
      }
      out.append(otherCase(first.point(), last.point()));
    } while (source.charAt(at) != ']');
    out.append(']');
    at++;
  }

  /** One character, or with a negative point a class of them; {@code items} go inside brackets. */
  private record Member(int point, String items) {
    Member(int point) {
      this(point, literal(point));
    }
  }

  private Member member() throws Unusable {
    Matcher escape = ESCAPE.matcher(source).region(at, source.length());
    if (!escape.lookingAt()) {
      int point = source.codePointAt(at);
      at += Character.charCount(point);
      return character(point);
    }
    at = escape.end();
    for (int group = 1; group <= 3; group++) {
      if (escape.group(group) != null) {
        return character(Integer.parseInt(escape.group(group), 16));
      }
    }
    if (escape.group(4) != null) {
      return new Member(-1, property(escape.group(), escape.group(4).replaceAll("[{}]", "")));
    }
    String letter = escape.group(5);
    String items = CLASSES.get(letter);
    if (items != null) {
      return new Member(
          -1, items.endsWith("-") ? items + Character.toString(Character.MAX_CODE_POINT) : items);
    }
    int control = "tnrfae".indexOf(letter);
    if (control < 0 && letter.matches("[A-Za-z0-9]")) {
      throw new Unusable(
          letter.matches("[1-9k]")
              ? "not every engine has back-references. Use a @Check"
              : "engines differ on \\" + letter + ". Spell out the characters, or leave it out");
    }
    return character(control >= 0 ? "\t\n\r\f\u0007\u001b".charAt(control) : letter.codePointAt(0));
  }

  private static Member character(int point) throws Unusable {
    if (point == 0 || Character.getType(point) == Character.SURROGATE) {
      throw new Unusable(
          "SQL text holds neither NUL nor half a surrogate pair. Start a range at \\x01, and write"
              + " other characters as they are");
    }
    return new Member(point);
  }

  private String property(String written, String name) throws Unusable {
    String posix = POSIX.get(name);
    if (posix != null && written.startsWith("\\p") && !ignoreCase) {
      return posix;
    }
    if (!HAS_UNICODE_CLASSES.on(dialect)
        || !name.matches("[LMNPSZ][a-z]?")
        || (ignoreCase && name.length() == 2)) {
      throw new Unusable(
          "the engine does not read " + written + " as Java does. List the characters");
    }
    size += UNICODE_CLASS_SIZE;
    return written.substring(0, 2) + "{" + name + "}";
  }

  /** Java's (?i) covers ASCII letters only. */
  private String otherCase(int first, int last) {
    StringBuilder items = new StringBuilder();
    for (char a : new char[] {'a', 'A'}) {
      int from = Math.max(first, a);
      int to = Math.min(last, a + 25);
      if (ignoreCase && first >= 0 && from <= to) {
        items.append((char) (from ^ ' ')).append(from == to ? "" : "-" + (char) (to ^ ' '));
      }
    }
    return items.toString();
  }

  private static String literal(int point) {
    if (Character.isISOControl(point) || (point > ' ' && Character.isSpaceChar(point))) {
      return String.format(Locale.ROOT, "\\u%04X", point);
    }
    return ("\\.[]{}()*+?^$|-&".indexOf(point) >= 0 ? "\\" : "") + Character.toString(point);
  }
}
