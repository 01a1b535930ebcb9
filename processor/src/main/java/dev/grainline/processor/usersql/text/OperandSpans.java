package dev.grainline.processor.usersql.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds where the operands of SQL's operators end. Places are indexes of {@link SqlText#code}. */
public final class OperandSpans {
  /** Words that may stand right before an operand, and never start one. */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("select distinct all from where by having qualify on using as when then else end and or"
                  + " not in is like between escape limit offset returning set for leading trailing"
                  + " both placing default")
              .split(" "));

  private static final Pattern UNIT =
      Pattern.compile("(?i)(year|quarter|month|week|day|hour|minute|(milli|micro)?second)s?");

  private final SqlText text;
  private final int size;
  private final int[] closing;
  private final int[] enclosing;

  public OperandSpans(SqlText text) {
    this.text = text;
    this.size = text.code().size();
    this.closing = new int[size];
    this.enclosing = new int[size];
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = 0; at < size; at++) {
      enclosing[at] = open.isEmpty() ? -1 : open.getFirst();
      boolean keyword = !text.is(at - 1, ".") && !text.is(at - 1, "as");
      if (text.isAny(at, "(", "[", "{") || (keyword && text.is(at, "case"))) {
        open.push(at);
      } else if (!open.isEmpty()
          && (text.is(open.getFirst(), "case")
              ? keyword && text.is(at, "end")
              : text.isAny(at, ")", "]", "}"))) {
        closing[open.pop()] = at;
      }
    }
  }

  /** Whether a bracket or CASE opens here, and is closed. */
  public boolean isGroup(int at) {
    return at < size && closing[at] > 0;
  }

  /** The place after the token, or after the group that it opens. */
  public int skip(int at) {
    return isGroup(at) ? closing[at] + 1 : at + 1;
  }

  /** Where the innermost group around the place opens, or -1. */
  public int enclosing(int at) {
    return enclosing[at];
  }

  /** Whether an argument of a function starts here. */
  public boolean startsArgument(int at) {
    int open = enclosing[at];
    return text.isAny(at - 1, "(", ",")
        && text.is(open, "(")
        && isName(open - 1)
        && !text.isAny(open - 1, "cast", "try_cast");
  }

  /** The place after the operand that starts here; the same place if none does. */
  public int end(int start) {
    int atom = atom(start);
    return atom == start ? start : afterSuffixes(atom);
  }

  /** The place after the casts, indexes and the like that start here. */
  public int afterSuffixes(int start) {
    int at = start;
    for (int next = suffix(at); next > at; next = suffix(at)) {
      at = next;
    }
    return at;
  }

  private int atom(int at) {
    if (isGroup(at) || isString(at)) {
      return skip(at);
    }
    if (text.is(at, ".") && isNumber(at + 1)) {
      return at + 2;
    }
    if (!isName(at)) {
      return at;
    }
    if (text.is(at, "interval") && (isString(at + 1) || isNumber(at + 1) || isGroup(at + 1))) {
      int end = skip(at + 1);
      while (isUnit(end) || (text.is(end, "to") && isUnit(end + 1))) {
        end++;
      }
      return end;
    }
    int afterType = type(at);
    return isString(afterType) && !isNumber(at) ? afterType + 1 : call(at + 1);
  }

  private int call(int at) {
    return text.is(at, "(") && isGroup(at) ? skip(at) : at;
  }

  private int suffix(int at) {
    if (text.is(at, "[") && isGroup(at)) {
      return skip(at);
    }
    if (text.is(at, ".")) {
      boolean touches =
          at + 1 < size && text.code().get(at + 1).start() == text.code().get(at).end();
      return isNumber(at - 1) && !(touches && isNumber(at + 1))
          ? at + 1
          : Math.min(size, call(at + 2));
    }
    if (text.is(at, ":") && text.is(at + 1, ":") && at + 2 < size) {
      return type(at + 2);
    }
    if ((text.is(at, "over") || text.is(at, "collate")) && (isName(at + 1) || isGroup(at + 1))) {
      return skip(at + 1);
    }
    if (text.is(at, "filter") && isGroup(at + 1)) {
      return skip(at + 1);
    }
    if (text.is(at, "within") && isGroup(at + 2)) {
      return skip(at + 2);
    }
    if (text.isAny(at, "ignore", "respect") && text.is(at + 1, "nulls")) {
      return at + 2;
    }
    return text.is(at, "at") && text.is(at + 1, "time") && text.is(at + 2, "zone")
        ? end(at + 3)
        : at;
  }

  private int type(int start) {
    int at = call(text.isAny(start + 1, "precision", "varying") ? start + 2 : start + 1);
    return text.isAny(at, "with", "without") && text.is(at + 1, "time") && text.is(at + 2, "zone")
        ? at + 3
        : at;
  }

  private boolean isName(int at) {
    return is(at, Token.Type.QUOTED)
        || is(at, Token.Type.MACRO)
        || (is(at, Token.Type.WORD)
            && !KEYWORDS.contains(text.code().get(at).text().toLowerCase(Locale.ROOT)));
  }

  private boolean isString(int at) {
    return is(at, Token.Type.STRING);
  }

  private boolean isNumber(int at) {
    return is(at, Token.Type.WORD) && Character.isDigit(text.code().get(at).text().charAt(0));
  }

  private boolean isUnit(int at) {
    return is(at, Token.Type.WORD) && UNIT.matcher(text.code().get(at).text()).matches();
  }

  private boolean is(int at, Token.Type type) {
    return at >= 0 && at < size && text.code().get(at).type() == type;
  }
}
