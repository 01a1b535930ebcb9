package dev.grainline.processor.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * SQLGlot prints the NOT of a negated test in front of it, without brackets, so that {@code a > b
 * IS NOT TRUE} becomes {@code a > NOT b IS TRUE}. Where tests follow each other, these edits drop
 * the NOT and test for FALSE instead, which needs no knowledge of where the operand starts.
 */
final class MisprintedNegations {
  /** What has been seen of the operand so far, at one depth of brackets. */
  private static final class Operand {
    boolean compared;
    boolean awaitsUpperBound;
    @Nullable Token negation;
  }

  private final SqlText text;
  private final List<Rewrite.Edit> edits = new ArrayList<>();
  private final Deque<Operand> outer = new ArrayDeque<>();
  private Operand operand = new Operand();

  private MisprintedNegations(SqlText text) {
    this.text = text;
  }

  static List<Rewrite.Edit> of(SqlText text) {
    MisprintedNegations negations = new MisprintedNegations(text);
    for (int at = 0; at < text.code().size(); at++) {
      negations.read(at);
    }
    return negations.edits;
  }

  private void read(int at) {
    if (isQualifiedName(at)) {
      return;
    }
    if (isAny(at, "(", "[", "{", "case")) {
      outer.push(operand);
      operand = new Operand();
    } else if (isAny(at, ")", "]", "}", "end") && !outer.isEmpty()) {
      operand = outer.pop();
    } else if (text.is(at, "between") || (text.is(at, "and") && operand.awaitsUpperBound)) {
      operand.awaitsUpperBound = text.is(at, "between");
    } else if (isAny(at, ",", ";", "and", "or", "when", "then", "else", "for", "if")
        || isAny(at, "select", "from", "on", "where", "by", "having", "qualify", "returning")) {
      operand = new Operand();
    } else if (isComparison(at)) {
      operand.compared = true;
    } else if ((text.is(at, "not") && isAny(at + 1, "in", "between", "similar"))
        || (text.is(at, "!") && text.is(at + 1, "~"))) {
      operand.negation = text.code().get(at);
    } else if (isTest(at)) {
      test(at);
    }
  }

  private void test(int at) {
    Token first = text.code().get(at);
    String before = "";
    // Comparisons do not chain, so there is no room for a second one.
    if (operand.negation != null && !operand.compared) {
      edits.add(Rewrite.Edit.of(operand.negation, ""));
      before = "= FALSE ";
      operand.compared = true;
    }
    operand.negation = null;
    boolean negated = text.is(at + 1, "not") && isAny(at + 2, "null", "true", "false", "unknown");
    if (first.is("notnull") && isChained(at + 1)) {
      edits.add(Rewrite.Edit.of(first, before + "IS NULL " + testForFalse(at + 1)));
    } else if (negated && isChained(at + 3)) {
      Token last = text.code().get(at + 2);
      String positive = before + "IS " + last.text() + " " + testForFalse(at + 3);
      edits.add(new Rewrite.Edit(first.start(), last.end(), positive));
    } else if (!before.isEmpty()) {
      edits.add(Rewrite.Edit.of(first, before + first.text()));
    }
  }

  /** SQLGlot reads no three tests in a row. */
  private String testForFalse(int next) {
    operand.compared |= isTest(next);
    return isTest(next) ? "= FALSE" : "IS FALSE";
  }

  private boolean isQualifiedName(int at) {
    Token token = text.code().get(at);
    return token.type() == Token.Type.WORD && text.value().startsWith(".", token.start() - 1);
  }

  private boolean isChained(int next) {
    return operand.compared || isTest(next) || isComparison(next);
  }

  private boolean isTest(int at) {
    return isAny(at, "is", "isnull", "notnull");
  }

  /** Not the end of an arrow, nor the sign of a named argument. */
  private boolean isComparison(int at) {
    return text.is(at, "<")
        || (text.is(at, ">") && !isAny(at - 1, "-", ">", "#", "="))
        || (text.is(at, "=") && !text.is(at - 1, ":") && !text.is(at + 1, ">"));
  }

  private boolean isAny(int at, String... words) {
    return Stream.of(words).anyMatch(word -> text.is(at, word));
  }
}
