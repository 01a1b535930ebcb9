package dev.grainline.internal.metrics;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Goes through the words of a formula or a condition. */
public final class Words {
  /** Keeps the parsers' recursion shallow. */
  private static final int MOST = 500;

  private static final Pattern WORD =
      Pattern.compile(
          "'(?:[^']++|'')*+'|[0-9]+(?:\\.[0-9]+)?|\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*|[<>!]=|<>|\\S");

  private final List<MatchResult> words;
  private final int end;
  private int at;

  public Words(String text) throws Misread {
    words = WORD.matcher(text).results().toList();
    end = text.length();
    if (words.size() > MOST) {
      throw new Misread(
          words.get(MOST).start(), "There may be at most " + MOST + " words and signs.");
    }
  }

  public int offset() {
    return at < words.size() ? words.get(at).start() : end;
  }

  private String next() {
    return at < words.size() ? words.get(at).group() : "";
  }

  public boolean isAt(String word) {
    return next().equalsIgnoreCase(word);
  }

  public boolean isAtNumber() {
    return next().matches("[0-9].*");
  }

  public boolean isAtText() {
    return next().startsWith("'") && next().length() > 1;
  }

  public String take() {
    return words.get(at++).group();
  }

  /** Takes the word, if it is next. */
  public boolean skip(String word) {
    boolean found = isAt(word);
    at += found ? 1 : 0;
    return found;
  }

  public String name(String wanted) throws Misread {
    if (next().isEmpty() || !Character.isJavaIdentifierStart(next().codePointAt(0))) {
      throw lacking(wanted);
    }
    return take();
  }

  public void expect(String word) throws Misread {
    if (!skip(word)) {
      throw lacking("\"" + word + "\"");
    }
  }

  public void expectEnd(String otherwise) throws Misread {
    if (at < words.size()) {
      throw lacking(otherwise);
    }
  }

  public Misread lacking(String wanted) {
    return new Misread(
        offset(),
        "Expected " + wanted + (next().isEmpty() ? " at the end." : " at \"" + next() + "\"."));
  }
}
