package dev.grainline.processor.usersql.binding;

import static dev.grainline.internal.dialect.EngineTrait.GROUPS_BY_PRIMARY_KEY;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.usersql.Analysis;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which of DuckDB's errors PostgreSQL and Trino raise too. */
record ForeignErrors(Analysis analysis, StandIns standIns, Node tree) {
  private static final Pattern MISPLACED =
      Pattern.compile(
          "(?s)(WHERE|GROUP BY|JOIN|HAVING) clause cannot contain (aggregates|window functions).*"
              + "|aggregate function calls cannot (be nested|contain window).*"
              + "|window function calls cannot be nested.*|(ORDER|GROUP BY) term out of range.*");
  private static final Pattern CALL =
      Pattern.compile("([^(]+)\\((\\w+)(?:\\([^)]*\\))?[^,]*(?:, (\\w+))?.*");
  private static final Pattern OF_NUMBERS =
      Pattern.compile(
          "[-+*/]|abs|round|floor|ceil|ceiling|sqrt|ln|exp|pow|power|mod|stddev\\w*|var_\\w+|variance|corr");
  private static final Pattern OF_TEXT =
      Pattern.compile(
          "lower|upper|[lr]?trim|length|substr|substring|replace|[lr]pad|strpos|!?~~\\*?");
  private static final Pattern OF_TIMES = Pattern.compile("date_trunc|date_part");
  private static final Pattern NO_TEXT =
      Pattern.compile(
          "(SMALL|BIG|HUGE)INT|INTEGER|DECIMAL|FLOAT|DOUBLE|BOOLEAN|DATE|TIMESTAMP|UUID");

  static boolean isUngrouped(Node error) {
    return error.text("exception_message").contains("must appear in the GROUP BY clause");
  }

  /** The message, if the error is certain. */
  Optional<String> certain(Node error, Optional<Node> place) {
    String message = error.text("exception_message");
    if (isUngrouped(error)) {
      // A source may have a primary key.
      boolean keyed =
          GROUPS_BY_PRIMARY_KEY.on(analysis.dialect)
              && analysis.tables.stream().anyMatch(use -> use.relation().isForeign());
      return place
          .filter(column -> !keyed && !standIns.open && !standIns.mayBeAggregated(column))
          .map(
              column ->
                  "The column \"%s\" is neither in GROUP BY nor in an aggregate function. Put it in one of them."
                      .formatted(String.join(".", column.texts("column_names"))));
    }
    if (MISPLACED.matcher(message).matches()
        || (!standIns.open && Verdict.isTheSameOnEveryEngine(message))) {
      return Optional.of(Verdict.explain(error));
    }
    Matcher call = CALL.matcher(error.text("call"));
    return place
        .filter(
            node ->
                call.matches()
                    && refuses(node, call.group(1), call.group(2), String.valueOf(call.group(3))))
        .map(
            node ->
                "%s has no %s. Cast the argument to the type that you mean."
                    .formatted(
                        EngineProfile.of(analysis.dialect).title(),
                        asWritten(node, error.text("call"))));
  }

  /** Only the families of types that have these functions on neither engine. */
  private boolean refuses(Node call, String function, String first, String second) {
    if (OF_TIMES.matcher(function).matches()) {
      return second.equals("VARCHAR");
    }
    if (OF_TEXT.matcher(function).matches()) {
      return NO_TEXT.matcher(first).matches();
    }
    if (call.list("children").size() == 1 && function.equals("-")) {
      return first.matches("VARCHAR|BOOLEAN|DATE|TIMESTAMP|UUID|JSON");
    }
    // PostgreSQL takes a key from jsonb with a minus, and two that are joined look like text here.
    boolean mayBeJson =
        function.equals("-")
            && (!second.matches("INTEGER_LITERAL|" + NO_TEXT)
                || !call.list("children").get(0).is("class", "COLUMN_REF"));
    return OF_NUMBERS.matcher(function).matches()
        && !mayBeJson
        && Stream.of(first, second).anyMatch(type -> type.matches("VARCHAR|BOOLEAN"));
  }

  /** The minus in {@code sum(-x)} may be a stand-in, which has the position of the sum. */
  private String asWritten(Node node, String call) {
    String name =
        tree.tree().stream()
            .filter(
                other -> other.position() == node.position() && other.function().matches("sum|avg"))
            .map(Node::function)
            .findFirst()
            .orElse(node.function().replaceFirst("^!?~~\\*?$", "LIKE"));
    return name
        + call.substring(call.indexOf('('))
            .replace("STRING_LITERAL", "VARCHAR")
            .replace("_LITERAL", "");
  }
}
