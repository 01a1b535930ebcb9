package dev.grainline.processor.usersql.text;

import static dev.grainline.internal.dialect.EngineTrait.HAS_BETWEEN_SYMMETRIC;
import static dev.grainline.internal.dialect.EngineTrait.HAS_JSONB;
import static dev.grainline.internal.dialect.EngineTrait.NESTS_TYPES_IN_BRACKETS;
import static dev.grainline.internal.dialect.EngineTrait.UNNESTS_SEVERAL;

import dev.grainline.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Respells, for DuckDB's parser only, what another dialect writes in a way that it refuses. */
public final class Shims {
  private static final Set<String> TYPE_CONSTRUCTORS = Set.of("array", "map", "row");

  private Shims() {}

  public static List<Rewrite.Splice> of(SqlText text, Dialect dialect) {
    List<Rewrite.Splice> edits = new ArrayList<>();
    List<Token> code = text.code();
    for (int i = 0; i < code.size(); i++) {
      Token token = code.get(i);
      if (HAS_JSONB.on(dialect) && (token.is("#") || token.is("?"))) {
        // #>, #>> and the ? family: any unknown operator leaves the query partly checked.
        edits.add(Rewrite.Splice.of(token, "~~~^"));
      } else if (HAS_BETWEEN_SYMMETRIC.on(dialect)
          && token.is("symmetric")
          && text.is(i - 1, "between")) {
        edits.add(Rewrite.Splice.of(token, ""));
      } else if (HAS_JSONB.on(dialect)
          && token.is("jsonb")
          && (text.is(i - 1, ":") || text.is(i - 1, "as"))) {
        edits.add(Rewrite.Splice.of(token, "JSON"));
      } else if (NESTS_TYPES_IN_BRACKETS.on(dialect)
          && TYPE_CONSTRUCTORS.contains(token.text().toLowerCase(Locale.ROOT))
          && text.is(i - 1, "as")
          && text.is(i + 1, "(")
          && text.closing(i + 1) > 0) {
        i = text.closing(i + 1);
        edits.add(new Rewrite.Splice(token.start(), code.get(i).end(), "unknown_type"));
      } else if (UNNESTS_SEVERAL.on(dialect)
          && token.is("unnest")
          && text.is(i + 1, "(")
          && text.is(i - 1, "join")) {
        // Its columns are known from the alias alone.
        edits.add(Rewrite.Splice.of(token, "unknown_function"));
      }
    }
    return edits;
  }
}
