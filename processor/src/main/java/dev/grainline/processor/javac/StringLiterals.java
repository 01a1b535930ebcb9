package dev.grainline.processor.javac;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a character of a string's value in the Java source that spells it. */
final class StringLiterals {
  private static final String BLOCK = "\"\"\"";
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:u+\\p{XDigit}{4}|[0-3][0-7]{2}|[0-7]{1,2}|.)");
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
  private static final Pattern JOINT = Pattern.compile("\"\\s*\\+\\s*\"(?!\"\")");

  private StringLiterals() {}

  /** The index in the source of the value's character at the offset; of the end, if past it. */
  static int position(String source, int literalStart, int offset) {
    List<Integer> positions =
        source.startsWith(BLOCK, literalStart)
            ? ofTextBlock(source, literalStart)
            : ofString(source, literalStart);
    return positions.get(Math.min(offset, positions.size() - 1));
  }

  /** The place as file, line and column, then that line with a caret under it. */
  static String excerpt(String file, String source, int position) {
    int start =
        Math.max(source.lastIndexOf('\n', position - 1), source.lastIndexOf('\r', position - 1))
            + 1;
    String line = source.substring(start).lines().findFirst().orElse("");
    String before = source.substring(start, position);
    long number = LINE_END.matcher(source.substring(0, start)).results().count() + 1;
    return file
        + ":"
        + number
        + ":"
        + (before.codePointCount(0, before.length()) + 1)
        + "\n| "
        + line.strip()
        + "\n| "
        + before.stripLeading().replaceAll("[^\t]", " ")
        + "^";
  }

  /** javac folds {@code "a" + "b"} into one literal, so the walk goes on past such a joint. */
  private static List<Integer> ofString(String source, int open) {
    List<Integer> positions = new ArrayList<>();
    int at = open + 1;
    while (at < source.length()) {
      if (source.charAt(at) != '"') {
        positions.add(at);
        at = next(source, at);
        continue;
      }
      Matcher joint = JOINT.matcher(source).region(at, source.length());
      if (!joint.lookingAt()) {
        break;
      }
      at = joint.end();
    }
    positions.add(at);
    return positions;
  }

  private static List<Integer> ofTextBlock(String source, int open) {
    int close = open + BLOCK.length();
    while (close < source.length() && !source.startsWith(BLOCK, close)) {
      close = next(source, close);
    }
    List<Integer> starts =
        LINE_END.matcher(source).region(open, close).results().map(MatchResult::end).toList();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      lines.add(
          source
              .substring(starts.get(i), i + 1 < starts.size() ? starts.get(i + 1) : close)
              .replaceFirst("\\R\\z", ""));
    }
    int indent =
        IntStream.range(0, lines.size())
            .filter(i -> !lines.get(i).isBlank() || i == lines.size() - 1)
            .map(i -> lines.get(i).length() - lines.get(i).stripLeading().length())
            .min()
            .orElse(0);
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      int end = starts.get(i) + lines.get(i).stripTrailing().length();
      boolean continued = false;
      for (int at = starts.get(i) + indent; at < end; at = next(source, at)) {
        continued = at == end - 1 && source.charAt(at) == '\\';
        if (!continued) {
          positions.add(at);
        }
      }
      // An error at the very end stands after the last word, not on the closing line.
      if (!continued && (i < lines.size() - 1 || !lines.get(i).isBlank() || positions.isEmpty())) {
        positions.add(end);
      }
    }
    return positions.isEmpty() ? List.of(open) : positions;
  }

  private static int next(String source, int at) {
    Matcher escape = ESCAPE.matcher(source).region(at, source.length());
    return source.charAt(at) == '\\' && escape.lookingAt() ? escape.end() : at + 1;
  }
}
