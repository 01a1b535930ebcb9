package dev.grainline.processor.usersql.text;

import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * DuckDB's functions that take a table or a query as text. SQLMesh would not see the table, and so
 * neither wait for it nor read the right version of it.
 */
public final class TableCalls {
  private static final String[] HIDING = {
    "query_table", "query", "histogram", "histogram_values", "json_execute_serialized_sql"
  };
  private static final Pattern TABLE =
      Pattern.compile("(?:\\w+|\"[^\"]+\")(?:\\.(?:\\w+|\"[^\"]+\")){0,2}");

  private TableCalls() {}

  /** Writes out those with a literal. The text keeps its length, and so errors their places. */
  public static Written inlined(Written sql) {
    SqlText text = new SqlText(sql);
    List<Rewrite.Splice> edits = new ArrayList<>();
    for (int at : calls(text)) {
      if (text.is(at + 3, ")") && text.code().get(at + 2).isPlainString()) {
        int start = text.code().get(at).start();
        int end = text.code().get(at + 3).end();
        Token literal = text.code().get(at + 2);
        String value = literal.value();
        boolean table = text.is(at, "query_table") && TABLE.matcher(value).matches();
        boolean query =
            text.is(at, "query")
                && Token.split(value).stream()
                    .noneMatch(token -> token.is(";") || token.text().startsWith("--"));
        if (table || query) {
          String plain =
              " ".repeat(literal.start() - start) + (query ? "(" + value + ")" : " " + value);
          edits.add(
              new Rewrite.Splice(start, end, plain + " ".repeat(end - start - plain.length())));
        }
      }
    }
    return edits.isEmpty()
        ? sql
        : new Written(new Rewrite(sql.value(), edits).result(), sql.origin());
  }

  /** The first that is left. */
  public static Optional<Finding> error(SqlText text) {
    return calls(text).stream()
        .findFirst()
        .map(text.code()::get)
        .map(
            call ->
                Finding.of(
                    Problem.SQL_ERROR,
                    text.at(call.start()),
                    "SQLMesh cannot see which tables "
                        + call.text()
                        + " reads, and would not build them first. Name them after FROM or JOIN."));
  }

  private static List<Integer> calls(SqlText text) {
    return IntStream.range(0, text.code().size())
        .filter(at -> text.is(at + 1, "(") && text.isAny(at, HIDING))
        // After a comma, histogram is the aggregate.
        .filter(
            at ->
                text.isAny(at - 1, "from", "join", "lateral")
                    || (text.is(at - 1, ",") && !text.is(at, "histogram")))
        .boxed()
        .toList();
  }
}
