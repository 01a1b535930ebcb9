package dev.grainline.processor.sqlmesh.misprints;

import static dev.grainline.internal.dialect.EngineTrait.ARROWS_TAKE_PATHS;
import static dev.grainline.internal.dialect.EngineTrait.CHAINS_OPERATORS;
import static dev.grainline.internal.dialect.EngineTrait.HAS_JSONB;

import dev.grainline.Dialect;
import dev.grainline.processor.sqlmesh.misprints.Operator.Level;
import dev.grainline.processor.usersql.text.OperandSpans;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * SQLGlot binds some operators otherwise than DuckDB and PostgreSQL do, and prints what it
 * understood: {@code a > b IS NOT TRUE} becomes {@code a > NOT b IS TRUE}. This reads each
 * expression as the engine does, and brackets every operand that SQLGlot would take apart.
 */
final class MisprintedOperators {
  /**
   * An expression, from {@code start} up to {@code end} in {@link SqlText#code}.
   *
   * @param level how tightly it holds together for SQLGlot
   */
  private record Stretch(int start, int end, Level level) {
    boolean isEmpty() {
      return start == end;
    }
  }

  private final SqlText text;
  private final Dialect dialect;
  private final boolean looseArrows;
  private final OperandSpans operands;
  private final BitSet read = new BitSet();
  private final Set<Stretch> bracketed = new HashSet<>();
  private final Set<Stretch> arrows = new HashSet<>();
  private final List<Rewrite.Splice> respelled = new ArrayList<>();

  /** Where arrows are loose, the next one ends the key of this one. */
  private boolean insideKey;

  MisprintedOperators(SqlText text, Dialect dialect) {
    this.text = text;
    this.dialect = dialect;
    this.looseArrows = ARROWS_TAKE_PATHS.on(dialect);
    this.operands = new OperandSpans(text);
    int assignments = Integer.MIN_VALUE;
    for (int at = 0; CHAINS_OPERATORS.on(dialect) && at < text.code().size(); at++) {
      if (text.is(at - 1, "set")) {
        assignments = operands.enclosing(at);
      }
      boolean assigned = operands.enclosing(at) == assignments && text.isAny(at - 1, "set", ",");
      if (assigned || isParameter(at)) {
        read.set(at, operands.end(at));
      } else if (text.is(at - 1, "on") && text.is(at - 2, "distinct")) {
        read.set(at);
      } else if (!read.get(at)) {
        expression(at, Level.NOT);
      }
    }
  }

  List<Rewrite.Splice> corrections() {
    return Stream.concat(respelled.stream(), brackets(bracketed).stream()).toList();
  }

  /** Makes DuckDB's parser read the arrows as it will after {@link #corrections} and SQLGlot. */
  List<Rewrite.Splice> bracketsAroundArrows() {
    return brackets(arrows);
  }

  /** One edit for each place, since equal edits count once. */
  private List<Rewrite.Splice> brackets(Set<Stretch> terms) {
    Map<Integer, String> at = new TreeMap<>();
    for (Stretch term : terms) {
      at.merge(text.code().get(term.start()).start(), "(", String::concat);
      at.merge(text.code().get(term.end() - 1).end(), ")", (others, close) -> close + others);
    }
    return at.entrySet().stream()
        .map(entry -> new Rewrite.Splice(entry.getKey(), entry.getKey(), entry.getValue()))
        .toList();
  }

  /** What SQLGlot takes for the head of a lambda, and prints as it stands. */
  private boolean looksLikeParameter(int at) {
    return operands.startsArgument(at) && Operator.symbolAt(text, operands.skip(at)).equals("->");
  }

  /** Not so in {@code f(doc->'a'->>'b')}. */
  private boolean isParameter(int at) {
    int body = operands.skip(at) + 2;
    if (!looksLikeParameter(at)) {
      return false;
    }
    // On PostgreSQL, only SQLMesh's macros take lambdas.
    return looseArrows
        ? !(isConstant(body) && Operator.symbolAt(text, body + 1).startsWith("->"))
        : !isConstant(body)
            && text.code().get(operands.enclosing(at) - 1).type() == Token.Type.MACRO;
  }

  private Stretch expression(int start, Level least) {
    Stretch left = operand(start);
    while (!left.isEmpty()) {
      Operator operator = Operator.at(text, left.end()).map(this::inContext).orElse(null);
      if (operator == null
          || operator.engine().isBelow(least)
          || (operator.isArrow() && insideKey)) {
        break;
      }
      read.set(left.end(), operator.end());
      left = withSuffixes(apply(left, operator));
    }
    return left;
  }

  /**
   * DuckDB gives an arrow all that stands on its left, even {@code a AND doc}. That is JSON only if
   * it is text that a literal completes. Otherwise the arrow goes with the operand beside it, which
   * is what SQLGlot prints.
   */
  private Operator inContext(Operator operator) {
    if (!looseArrows || !operator.isArrow()) {
      return operator;
    }
    int before = operator.end() - operator.name().length() - 1;
    Token last = text.code().get(before);
    boolean completes =
        text.is(before - 1, "|")
            && last.isPlainString()
            && !last.value().matches("(?s)\\s*[\\[{].*");
    return operator.withLevels(completes ? Level.OTHER : Level.ARROW, Level.ARROW);
  }

  private Stretch apply(Stretch left, Operator written) {
    Operator operator = written;
    int end = operator.end();
    if (operator.name().equals("in")) {
      read.set(end);
      end = operands.isGroup(end) ? operands.skip(end) : plain(end).end();
    } else if (!operator.isTest()) {
      Stretch right = right(operator);
      if (right.isEmpty()) {
        return new Stretch(left.start(), Math.min(end, text.code().size()), left.level());
      }
      operator = respell(left, operator, right);
      end = bracketBelow(operator.sqlglot().above(), right).end();
      boolean pattern = operator.name().matches("i?like|similar");
      if (operator.name().equals("between")
          ? text.is(end, "and")
          : pattern && text.is(end, "escape")) {
        Stretch last = expression(end + 1, Level.OTHER);
        end = last.isEmpty() ? end : bracketBelow(Level.OTHER, last).end();
      }
    }
    // SQLGlot lets no test or range follow another.
    bracketBelow(operator.sqlglot() == Level.RANGE ? Level.OTHER : operator.sqlglot(), left);
    boolean lambda = looksLikeParameter(left.start()) && left.end() == operands.skip(left.start());
    Stretch term =
        new Stretch(
            left.start(), end, operator.negated() || lambda ? Level.NOT : operator.sqlglot());
    if (looseArrows && operator.isArrow()) {
      arrows.add(term);
    }
    return term;
  }

  /** As in {@code x IS NULL::INT}, where the cast is of the whole test. */
  private Stretch withSuffixes(Stretch term) {
    if (!text.is(term.end(), ":") || !text.is(term.end() + 1, ":")) {
      return term;
    }
    bracketed.add(term);
    return markRead(term.start(), operands.afterSuffixes(term.end()));
  }

  private Stretch right(Operator operator) {
    if (looseArrows && operator.isArrow()) {
      insideKey = true;
      Stretch key =
          expression(operator.end(), operator.name().equals("->") ? Level.OTHER : Level.SUM);
      insideKey = false;
      return key;
    }
    boolean quantified =
        text.isAny(operator.end(), "any", "all", "some") && operands.isGroup(operator.end() + 1);
    if (quantified) {
      read.set(operator.end(), operator.end() + 2);
      return new Stretch(operator.end(), operands.skip(operator.end() + 1), Level.OPERAND);
    }
    return expression(
        operator.end(), operator.name().equals("between") ? Level.IS : operator.engine().above());
  }

  private Operator respell(Stretch left, Operator operator, Stretch right) {
    if (operator.sqlglot() == Level.ARROW && hasSuffixOfItsOwn(right)) {
      bracketed.add(right);
    }
    if (operator.name().equals("<@")) {
      // It is turned round.
      bracketBelow(Level.OPERAND, left);
    }
    // An arrow with such a key would become a function that takes no jsonb.
    boolean arrow =
        HAS_JSONB.on(dialect)
            && operator.isArrow()
            && (right.level() != Level.OPERAND
                || bracketed.contains(right)
                || !text.code().get(right.start()).text().matches("'[^']+'|[0-9]+"));
    // These would become IS NOT DISTINCT FROM, and a power.
    if (!arrow
        && !operator.name().equals("<=>")
        && !(operator.name().equals("^@") && SqlGlotMisprints.isMistaken("^@", dialect))) {
      return operator;
    }
    respelled.add(
        new Rewrite.Splice(
            text.code().get(left.end()).start(),
            text.code().get(operator.end() - 1).end(),
            " OPERATOR(" + (arrow ? "pg_catalog." : "") + operator.name() + ")"));
    return operator.withLevels(operator.engine(), Level.RANGE);
  }

  /**
   * SQLGlot applies a cast or an index behind a key to the arrow's result. That stays so in {@code
   * doc->>'n'::INT}, which can mean nothing else.
   */
  private boolean hasSuffixOfItsOwn(Stretch key) {
    int at = key.start();
    while (at < key.end() && !text.is(at, ":") && !(at > key.start() && text.is(at, "["))) {
      at = operands.skip(at);
    }
    Token first = text.code().get(key.start());
    boolean castsResult =
        text.is(at, ":")
            && first.isPlainString()
            && !first.value().matches("-?[0-9]+|\\{.*")
            && !text.isAny(at + 2, "text", "varchar");
    return key.level() == Level.OPERAND && at < key.end() && !castsResult;
  }

  private Stretch operand(int start) {
    String symbol = Operator.symbolAt(text, start);
    boolean not = text.is(start, "not");
    boolean sign = symbol.equals("-") || symbol.equals("+");
    if (!not && !sign && !Set.of("~", "@", "|/", "||/").contains(symbol)) {
      return plain(start);
    }
    int next = not ? start + 1 : start + symbol.length();
    read.set(start, next);
    Stretch inner = expression(next, not ? Level.NOT : sign ? Level.SIGN : Level.SUM);
    if (inner.isEmpty()) {
      return new Stretch(start, start, Level.OPERAND);
    }
    if (symbol.equals("@")) {
      // SQLMesh would take it for a macro.
      respelled.add(Rewrite.Splice.of(text.code().get(start), " ABS"));
      if (!text.is(next, "(") || operands.skip(next) != inner.end()) {
        bracketed.add(inner);
      }
      return new Stretch(start, inner.end(), Level.OPERAND);
    }
    // A sign and a tilde would be printed with no space, and make one operator.
    boolean merges = symbol.equals("~") || text.is(next, "~");
    bracketBelow(not ? Level.NOT : merges ? Level.ARROW : Level.SIGN, inner);
    return new Stretch(start, inner.end(), not ? Level.NOT : Level.SIGN);
  }

  /** What its brackets hold is read later, on its own. */
  private Stretch plain(int start) {
    return markRead(start, operands.end(start));
  }

  private Stretch markRead(int start, int end) {
    for (int at = start; at < end; at = operands.skip(at)) {
      read.set(at);
    }
    return new Stretch(start, end, Level.OPERAND);
  }

  private Stretch bracketBelow(Level least, Stretch term) {
    if (term.level().isBelow(least)) {
      bracketed.add(term);
    }
    return term;
  }

  private boolean isConstant(int at) {
    return at < text.code().size() && text.code().get(at).text().matches("(?s)'.*|[0-9]+");
  }
}
