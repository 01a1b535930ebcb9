package dev.grainline.processor.usersql.text;

import java.util.Comparator;
import java.util.List;

/** The user's text with spans replaced, and the way back from a position in the result. */
public final class Rewrite {
  private final String result;
  private final List<Splice> edits;

  /** Replaces {@code [start, end)}; an empty span is an insertion. */
  public record Splice(int start, int end, String replacement) {
    public static Splice of(Token token, String replacement) {
      return new Splice(token.start(), token.end(), replacement);
    }
  }

  public Rewrite(String original, List<Splice> unordered) {
    this.edits =
        unordered.stream()
            .distinct()
            .sorted(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end))
            .toList();
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (Splice edit : edits) {
      text.append(original, from, Math.max(from, edit.start())).append(edit.replacement());
      from = Math.max(from, edit.end());
    }
    this.result = text.append(original, from, original.length()).toString();
  }

  public String result() {
    return result;
  }

  /** For DuckDB's syntax errors, which count code points. */
  public int fromCodePoints(int position) {
    return original(
        result.offsetByCodePoints(
            0, Math.min(position, result.codePointCount(0, result.length()))));
  }

  /** For DuckDB's syntax trees and binder errors, which count UTF-8 bytes. */
  public int fromBytes(int position) {
    int bytes = 0;
    int index = 0;
    while (bytes < position && index < result.length()) {
      char unit = result.charAt(index++);
      bytes += unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate(unit) ? 2 : 3;
    }
    return original(index);
  }

  /** A position inside a replacement maps to the start of what it replaced. */
  private int original(int index) {
    int shift = 0;
    for (Splice edit : edits) {
      if (index < edit.start() + shift) {
        break;
      }
      if (index < edit.start() + shift + edit.replacement().length()) {
        return edit.start();
      }
      shift += edit.replacement().length() - (edit.end() - edit.start());
    }
    return index - shift;
  }
}
