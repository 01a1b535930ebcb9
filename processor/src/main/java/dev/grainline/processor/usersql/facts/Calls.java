package dev.grainline.processor.usersql.facts;

import static dev.grainline.internal.dialect.EngineTrait.CHAINS_CALLS;
import static dev.grainline.internal.dialect.EngineTrait.CONCAT_SKIPS_NULLS;
import static dev.grainline.internal.dialect.EngineTrait.SERIES_MULTIPLY_ROWS;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Outline;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.intervals.DateParts;
import dev.grainline.processor.usersql.intervals.Spans;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the calls of scalar functions, and the lambdas that they take. */
final class Calls {
  private final Expressions expressions;
  private final Analysis analysis;
  private final Names names;
  private final DateParts dateParts;
  private final Deque<Scope.NamedDatum> parameters = new ArrayDeque<>();

  Calls(Expressions expressions, Names names, DateParts dateParts) {
    this.expressions = expressions;
    this.analysis = expressions.analysis();
    this.names = names;
    this.dateParts = dateParts;
  }

  /** That of a lambda which the walk is in. */
  Optional<Datum> parameter(String name) {
    return Scope.find(List.copyOf(parameters), name);
  }

  Datum of(Node node) {
    String name = node.function();
    List<Datum> arguments = arguments(node);
    if (Functions.MULTIPLY_ROWS.contains(name) || returnsSet(name)) {
      int position = expressions.unnested == null ? analysis.ids.fresh() : expressions.unnested;
      expressions.unnested = position;
      return expressions
          .rows()
          .element(
              Functions.common(arguments).element(),
              expressions.rows().derive(Family.OTHER, arguments),
              position,
              "element");
    }
    if (Functions.VOLATILE.contains(name)) {
      return expressions.own(arguments);
    }
    // An unknown function may aggregate, return a set, or differ from call to call.
    analysis.understood &= analysis.engine.knows(name);
    return expressions.pure(
        node,
        Functions.family(node, arguments),
        arguments,
        result -> called(node, arguments, result));
  }

  private Datum called(Node call, List<Datum> arguments, Datum result) {
    String name = call.function();
    if (Spans.step(call).isPresent()) {
      expressions.rows().strata().alias(arguments.get(arguments.size() - 1), result);
    }
    dateParts.ofCall(call, arguments, result);
    if (Functions.KEEP_APART.contains(name)) {
      arguments.forEach(
          part -> expressions.rows().determine(Set.of(result.id()), part.id(), false));
    }
    boolean joinsText = name.matches("concat|\\|\\|") && !arguments.isEmpty();
    return result
        .with(new Arithmetic(expressions).of(call, arguments, result))
        .with(Spans.ofCall(call, arguments))
        .with(
            joinsText
                ? Outlines.ofJoinedText(
                    arguments,
                    result,
                    name.equals("concat") && CONCAT_SKIPS_NULLS.on(analysis.dialect),
                    expressions.rows())
                : Outline.ANY);
  }

  private boolean returnsSet(String function) {
    return SERIES_MULTIPLY_ROWS.on(analysis.dialect)
        && Set.of("generate_series", "regexp_matches").contains(function);
  }

  private List<Datum> arguments(Node call) {
    List<Datum> arguments = new ArrayList<>();
    String receiver = call.text("schema");
    if (CHAINS_CALLS.on(analysis.dialect)
        && !receiver.isEmpty()
        && !Set.of("main", "pg_catalog").contains(receiver)) {
      // x.lower() is lower(x).
      arguments.add(
          names.resolve(
              Stream.of(call.text("catalog"), receiver).filter(part -> !part.isEmpty()).toList(),
              analysis.offset(call)));
    }
    for (Node argument : call.operands()) {
      // "a -> 'b'" parses as a lambda too, but is the JSON operator.
      boolean lambda =
          argument.is("class", "LAMBDA")
              && !call.flag("is_operator")
              && !argument.get("expr").is("class", "CONSTANT");
      arguments.add(lambda ? lambda(argument) : expressions.of(argument));
    }
    return arguments;
  }

  private Datum lambda(Node node) {
    Node head = node.get("lhs");
    List<Node> declared =
        (head.is("class", "COLUMN_REF") ? List.of(head) : head.operands())
            .stream().filter(parameter -> parameter.is("class", "COLUMN_REF")).toList();
    declared.forEach(
        parameter ->
            parameters.push(
                new Scope.NamedDatum(
                    parameter.texts("column_names").get(0),
                    expressions.rows().derive(Family.OTHER, List.of()))));
    Datum body = expressions.of(node.get("expr"));
    declared.forEach(parameter -> parameters.pop());
    return body;
  }
}
