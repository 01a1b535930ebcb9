package dev.grainline.processor.dbt;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineTrait;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps an adapter that cuts SQL into statements from losing track of which parts are text. */
final class Backslashes {
  /** Our own Jinja, a comment, a quoted name, or a text with what stands before its quote. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\x00[^\\x00]*+\\x00|--[^\\n]*+|(?s:/\\*.*?\\*/)|\"[^\"]*+\"|([uU]&)?((?:'[^']*+')++)");

  private Backslashes() {}

  /** dbt itself puts a description into quotes, so only the text can give way. */
  static String spaced(Dialect dialect, String description) {
    return EngineTrait.IS_SPLIT_BY_DBT.on(dialect)
        ? description.replaceAll("\\\\(?='|\\z)", "$0 ")
        : description;
  }

  /** Spells each text that has a backslash before a quote with Unicode escapes. */
  static String hidden(Dialect dialect, String sql) {
    if (!EngineTrait.IS_SPLIT_BY_DBT.on(dialect) || !sql.contains("\\'")) {
      return sql;
    }
    return TOKEN
        .matcher(sql)
        .replaceAll(
            token ->
                Matcher.quoteReplacement(
                    token.group(2) != null
                            && token.group(1) == null
                            && token.group().contains("\\'")
                        ? " U&" + token.group().replace("\\", "\\005C")
                        : token.group()));
  }
}
