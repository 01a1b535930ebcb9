package dev.grainline.processor.sqlmesh.misprints;

import static dev.grainline.internal.dialect.EngineTrait.ARROWS_TAKE_PATHS;
import static dev.grainline.internal.dialect.EngineTrait.HAS_JSON_ARROWS;
import static dev.grainline.internal.dialect.EngineTrait.REGEX_CALLS_TAKE_OPTIONS;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.usersql.Misprints;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * SQLMesh parses all SQL with SQLGlot and prints it again, and some of it comes out with another
 * meaning. These edits respell that in forms that SQLGlot leaves alone.
 */
public final class SqlGlotMisprints implements Misprints {
  private static final String AS_WRITTEN = ") /* sqlglot.anonymous */";
  private static final String PLAIN_PATH =
      "'(?:[A-Za-z_]\\w*|\\$(?:\\.[A-Za-z_]\\w*|\\[[0-9*]+])*+)'";

  @Override
  public List<Rewrite.Splice> forParser(SqlText text, Dialect dialect) {
    return new MisprintedOperators(text, dialect).bracketsAroundArrows();
  }

  @Override
  public List<Rewrite.Splice> corrections(SqlText text, Dialect dialect) {
    Stream<Rewrite.Splice> ofTokens =
        IntStream.range(0, text.code().size())
            .boxed()
            .flatMap(
                at ->
                    Stream.of(
                        call(text, at, dialect),
                        arrow(text, at, dialect),
                        MisprintedLiterals.at(text, at, dialect)))
            .flatMap(Optional::stream);
    return Stream.concat(ofTokens, new MisprintedOperators(text, dialect).corrections().stream())
        .toList();
  }

  private static Optional<Rewrite.Splice> call(SqlText text, int at, Dialect dialect) {
    Token name = text.code().get(at);
    boolean isCall =
        text.is(at + 1, "(")
            && (name.type() == Token.Type.WORD || name.type() == Token.Type.QUOTED)
            && !text.is(at - 1, ".");
    int close = isCall ? text.closing(at + 1) : -1;
    String function = name.name().toLowerCase(Locale.ROOT);
    if (close > 0 && function.equals("date_part") && isMistaken(function, dialect)) {
      // It would become EXTRACT, which gives another type and takes no column as the unit.
      return Optional.of(Rewrite.Splice.of(name, "pg_catalog.date_part"));
    }
    return close > at + 2 && isMisprinted(function, text.arguments(at + 1), dialect)
        ? Optional.of(Rewrite.Splice.of(text.code().get(close), AS_WRITTEN))
        : Optional.empty();
  }

  private static boolean isMisprinted(
      String function, List<List<Token>> arguments, Dialect dialect) {
    List<Token> last = arguments.get(arguments.size() - 1);
    return switch (function) {
      // These become operators, without the brackets that a call stands for.
      case "mod", "list_has_any", "array_has_all", "jsonb_contains" -> true;
      case "json_extract", "json_extract_string", "json_extract_path", "json_extract_path_text" ->
          HAS_JSON_ARROWS.on(dialect) || hasApostrophe(last);
      case "json_extract_scalar", "json_keys" -> hasApostrophe(last);
      case "date_add" -> isMistaken(function, dialect) || !isString(arguments.get(0));
      // A unit in a column is taken for its name, and PostgreSQL's time zone is dropped.
      case "date_diff", "datediff" -> !isString(arguments.get(0));
      case "date_trunc", "datetrunc" -> !isString(arguments.get(0)) || arguments.size() > 2;
      // These lose their last argument.
      case "regexp_replace", "regexp_extract", "regexp_extract_all" ->
          REGEX_CALLS_TAKE_OPTIONS.on(dialect) && arguments.size() > 3 && !isString(last);
      case "jaro_winkler_similarity" -> arguments.size() > 2;
      case "list_reverse_sort", "array_reverse_sort" -> arguments.size() > 1;
      default -> isMistaken(function, dialect);
    };
  }

  /** Whether it gets another format or name. */
  static boolean isMistaken(String name, Dialect dialect) {
    return EngineProfile.of(dialect).falseFriends().contains(name);
  }

  /** The key behind {@code ->} or {@code ->>}, which SQLGlot reads as a path of its own kind. */
  private static Optional<Rewrite.Splice> arrow(SqlText text, int at, Dialect dialect) {
    int keyAt = text.is(at + 2, ">") ? at + 3 : at + 2;
    boolean isArrow = text.is(at, "-") && text.is(at + 1, ">") && !text.is(at - 1, "<");
    if (!isArrow || keyAt >= text.code().size()) {
      return Optional.empty();
    }
    Token key = text.code().get(keyAt);

    return ARROWS_TAKE_PATHS.on(dialect) && key.isPlainString() && !key.text().matches(PLAIN_PATH)
        ? Optional.of(
            Rewrite.Splice.of(key, "CAST(" + Quoting.literal(key.value()) + " AS VARCHAR)"))
        : Optional.empty();
  }

  private static boolean isString(List<Token> argument) {
    return argument.size() == 1 && argument.get(0).type() == Token.Type.STRING;
  }

  /** In a path, it would be printed unescaped. */
  private static boolean hasApostrophe(List<Token> argument) {
    return argument.stream()
        .anyMatch(token -> token.isPlainString() && token.value().contains("'"));
  }
}
