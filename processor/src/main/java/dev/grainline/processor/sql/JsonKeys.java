package dev.grainline.processor.sql;

import dev.grainline.Dialect;
import dev.grainline.processor.sqltree.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * SQLGlot parses a JSON key or path that is a bare literal, and prints it with its apostrophes
 * unescaped. Inside another expression, it leaves the literal alone.
 */
final class JsonKeys {
  private static final Set<String> TAKING_PATHS =
      Set.of(
          "json_extract",
          "json_extract_string",
          "json_extract_scalar",
          "json_extract_path",
          "json_extract_path_text",
          "json_keys");

  private JsonKeys() {}

  static List<Rewrite.Edit> corrections(SqlText text, Dialect dialect) {
    List<Rewrite.Edit> edits = new ArrayList<>();
    for (int i = 0; i < text.code().size(); i++) {
      Token token = text.code().get(i);
      boolean bare = token.type() == Token.Type.STRING && !text.is(i + 1, ":");
      if (!bare || !token.text().matches("(?s)'.*''.*'")) {
        continue;
      }

      int dash = text.is(i - 2, ">") ? i - 3 : i - 2;
      boolean afterArrow = text.is(i - 1, ">") && text.is(dash, "-");
      if (afterArrow && dialect == Dialect.POSTGRES) {
        // SQLGlot would turn an arrow to a cast into a function that takes no jsonb.
        edits.add(Rewrite.Edit.of(text.code().get(dash), "#"));
        String path = "{\"" + token.value().replaceAll("[\"\\\\]", "\\\\$0") + "\"}";
        edits.add(Rewrite.Edit.of(token, Quoting.literal(path)));
      } else if (afterArrow || (text.is(i - 1, ",") && TAKING_PATHS.contains(caller(text, i)))) {
        edits.add(
            Rewrite.Edit.of(token, "CAST(" + Quoting.literal(token.value()) + " AS VARCHAR)"));
      }
    }
    return edits;
  }

  /** The word before the innermost bracket around the token, or "". */
  private static String caller(SqlText text, int index) {
    int depth = 0;
    for (int i = index - 1; i > 0; i--) {
      depth += text.is(i, ")") ? 1 : text.is(i, "(") ? -1 : 0;
      if (depth < 0) {
        return text.code().get(i - 1).text().toLowerCase(Locale.ROOT);
      }
    }
    return "";
  }
}
