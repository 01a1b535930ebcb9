package dev.grainline.processor.sqlmesh.misprints;

import static dev.grainline.internal.dialect.EngineTrait.CASTS_CUT_CHARS;
import static dev.grainline.internal.dialect.EngineTrait.CASTS_CUT_FRACTIONS;
import static dev.grainline.internal.dialect.EngineTrait.READS_HUGE_INTEGERS;
import static dev.grainline.internal.dialect.EngineTrait.READS_INTERVALS_FROM_TEXT;

import dev.grainline.Dialect;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@link SqlGlotMisprints} of literals. */
final class MisprintedLiterals {
  private static final Pattern QUANTITY = Pattern.compile("[0-9]\\s*[A-Za-z]+");
  private static final Pattern WHOLE_UNITS =
      Pattern.compile(
          "(?i)\\s*-?[0-9]+\\s*(?:year|month|week|day|hour|minute|(?:milli|micro)?second)s?\\s*");
  private static final Pattern FINE_TIME = Pattern.compile(".*:[0-9]{2}\\.([0-9]{4,})(.*)");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\.");

  private MisprintedLiterals() {}

  static Optional<Rewrite.Splice> at(SqlText text, int index, Dialect dialect) {
    Token token = text.code().get(index);
    if (token.type() == Token.Type.STRING && token.text().matches("(?is)e'.*\\\\\\\\.*")) {
      // An escaped backslash would come out as a single one, and escape what follows it.
      String octal =
          ESCAPE
              .matcher(token.text())
              .replaceAll(escape -> escape.group().equals("\\\\") ? "\\\\134" : "$0");
      return Optional.of(Rewrite.Splice.of(token, octal));
    }
    Optional<Rewrite.Splice> huge = hugeInteger(text, index, dialect);
    if (huge.isPresent()) {
      return huge;
    }
    if (token.type() != Token.Type.WORD
        || index + 1 == text.code().size()
        || !text.code().get(index + 1).isPlainString()) {
      return Optional.empty();
    }
    Token literal = text.code().get(index + 1);
    return exactType(token.text().toUpperCase(Locale.ROOT), literal.value(), dialect)
        .map(type -> "CAST(" + Quoting.literal(literal.value()) + " AS " + type + ")")
        .map(cast -> new Rewrite.Splice(token.start(), literal.end(), cast));
  }

  /** A cast in place of a whole number that the engine's parser would refuse. */
  static Optional<Rewrite.Splice> hugeInteger(SqlText text, int index, Dialect dialect) {
    Token token = text.code().get(index);
    return !READS_HUGE_INTEGERS.on(dialect) && isPastLong(text, index)
        ? Optional.of(
            Rewrite.Splice.of(
                token, "CAST('" + token.text() + "' AS DECIMAL(" + token.text().length() + ", 0))"))
        : Optional.empty();
  }

  private static boolean isPastLong(SqlText text, int index) {
    String digits = text.code().get(index).text();
    return digits.matches("[0-9]{19,38}")
        && !text.is(index - 1, ".")
        && !text.is(index + 1, ".")
        && new BigInteger(text.is(index - 1, "-") ? "-" + digits : digits).bitLength() >= Long.SIZE;
  }

  /** For {@code type 'value'}, the type of a cast that keeps the value, if one is needed. */
  private static Optional<String> exactType(String type, String value, Dialect dialect) {
    if (type.equals("INTERVAL") && READS_INTERVALS_FROM_TEXT.on(dialect)) {
      // Of text with one number and unit, SQLGlot keeps only those two.
      boolean losesSome =
          QUANTITY.matcher(value).results().count() == 1 && !WHOLE_UNITS.matcher(value).matches();
      return Optional.of(type).filter(unused -> losesSome);
    }
    // SQLGlot makes a cast of each, in which the bare type has the engine's default size.
    if (type.equals("CHAR") && CASTS_CUT_CHARS.on(dialect) && !value.isEmpty()) {
      return Optional.of("CHAR(" + value.codePointCount(0, value.length()) + ")");
    }
    if (!CASTS_CUT_FRACTIONS.on(dialect)) {
      return Optional.empty();
    }
    if (type.equals("DECIMAL") && value.matches("[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)")) {
      BigDecimal number = new BigDecimal(value);
      int precision = Math.max(number.precision(), number.scale());
      return Optional.of("DECIMAL(" + precision + ", " + number.scale() + ")");
    }
    Matcher time = FINE_TIME.matcher(value);
    if ((type.equals("TIMESTAMP") || type.equals("TIME")) && time.matches()) {
      String zone = time.group(2).isBlank() ? "" : " WITH TIME ZONE";
      return Optional.of(type + "(" + time.group(1).length() + ")" + zone);
    }
    return Optional.empty();
  }
}
