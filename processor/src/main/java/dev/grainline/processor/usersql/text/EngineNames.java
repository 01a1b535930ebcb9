package dev.grainline.processor.usersql.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** How an engine reads the names in a query, where DuckDB reads them otherwise. */
public final class EngineNames {
  private EngineNames() {}

  /**
   * The first name that is too long.
   *
   * @param aliasesOnly for an expression, whose other names may be JSON fields
   */
  public static Optional<Finding> tooLong(SqlText text, boolean aliasesOnly, EngineProfile engine) {
    int limit = engine.nameBytes().orElse(Integer.MAX_VALUE);
    return IntStream.range(0, text.code().size())
        .filter(at -> !aliasesOnly || text.is(at - 1, "as"))
        .mapToObj(text.code()::get)
        .filter(token -> isName(token) && bytes(token) > limit)
        .findFirst()
        .map(
            name ->
                Finding.of(
                    Problem.NAME_TOO_LONG,
                    text.at(name.start()),
                    engine.title(),
                    limit,
                    name.text() + " has " + bytes(name),
                    "AS"));
  }

  /** For an engine that folds a bare alias, whose case DuckDB keeps. */
  public static String ofColumn(String name, SqlText text) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.equals(name)) {
      return name;
    }
    OperandSpans operands = new OperandSpans(text);
    // The outermost alias decides, as in "ID" AS ID.
    return IntStream.range(0, text.code().size())
        .boxed()
        .filter(at -> isName(text.code().get(at)) && text.code().get(at).name().equals(name))
        .min(
            Comparator.<Integer>comparingLong(
                    at -> IntStream.iterate(at, place -> place >= 0, operands::enclosing).count())
                .thenComparing(at -> !isAlias(text, at)))
        .filter(at -> text.code().get(at).type() == Token.Type.WORD)
        .map(at -> lower)
        .orElse(name);
  }

  private static boolean isAlias(SqlText text, int at) {
    return text.isAny(at - 1, "as", ")", "end")
        || (at > 0 && text.code().get(at - 1).type() == Token.Type.QUOTED);
  }

  private static boolean isName(Token token) {
    return token.type() == Token.Type.QUOTED
        || (token.type() == Token.Type.WORD && !Character.isDigit(token.text().charAt(0)));
  }

  private static int bytes(Token name) {
    return name.name().getBytes(UTF_8).length;
  }
}
