package dev.grainline.processor.sql;

import com.google.gson.JsonObject;
import dev.grainline.Dialect;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Period;
import dev.grainline.processor.model.UserSql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out, for the expressions of one SELECT, what each follows from and how it adds up. */
final class Expressions {
  private final Analysis analysis;
  private final Scope scope;
  private final Aliases aliases;
  private final Names names;
  private final IdentityHashMap<JsonObject, Datum> visited = new IdentityHashMap<>();
  private final Map<String, Datum> alike = new HashMap<>();
  private final Deque<Scope.Named> parameters = new ArrayDeque<>();
  private final List<Node> adding = new ArrayList<>();

  /** What the rows are grouped by, which aggregates need to know. */
  List<Datum> groups = List.of();

  boolean aggregates;
  boolean windows;

  /** The identity of the rows that an UNNEST in the select list makes. */
  @Nullable Integer unnested;

  Expressions(Analysis analysis, Scope scope, List<Node> selectList) {
    this.analysis = analysis;
    this.scope = scope;
    this.aliases = new Aliases(analysis, selectList, this::of);
    this.names = new Names(analysis, scope, aliases::use);
  }

  Datum of(Node node) {
    Datum datum = visited.get(node.json());
    if (datum == null) {
      datum = analyze(node);
      visited.put(node.json(), datum);
    }
    return datum;
  }

  List<Datum> of(List<Node> nodes) {
    List<Datum> data = new ArrayList<>();
    nodes.forEach(node -> data.add(of(node)));
    return data;
  }

  Datum item(Node node) {
    return aliases.item(node);
  }

  boolean isAggregate(Node node) {
    return node.is("class", "FUNCTION")
        && (analysis.engine.isAggregate(node.function())
            || Functions.OTHER_AGGREGATES.contains(node.function()));
  }

  /** Notes the aggregates, or the windows, that add up what the rows so far repeat. */
  void checkSums(String nodeClass) {
    for (Node call : adding) {
      if (call.is("class", nodeClass)) {
        Datum argument = of(call.list("children").get(0));
        boolean repeated = rows().repeats(argument);
        if (repeated || (argument.notAdditive() != null && call.function().contains("sum"))) {
          analysis.sums.add(
              new DoubtfulSum(
                  call.function(), argument, repeated, analysis.text.at(analysis.offset(call))));
        }
      }
    }
  }

  private Datum analyze(Node node) {
    return switch (node.text("class")) {
      case "COLUMN_REF" -> column(node);
      case "CONSTANT" -> pure(node, Functions.family(node.get("value").get("type")), List.of());
      case "CAST" -> cast(node);
      case "FUNCTION" -> isAggregate(node) ? aggregate(node) : function(node);
      case "WINDOW" -> window(node);
      case "SUBQUERY" -> subquery(node);
      case "CASE" -> choice(node);
      case "COMPARISON", "BETWEEN" -> comparison(node);
      case "STAR", "POSITIONAL_REFERENCE", "PARAMETER" -> opaque();
      default -> {
        List<Datum> operands = of(node.operands());
        yield pure(
            node,
            node.is("type", "OPERATOR_COALESCE") ? Functions.common(operands) : Family.OTHER,
            operands);
      }
    };
  }

  private Datum opaque() {
    analysis.understood = false;
    return own(Family.OTHER, List.of());
  }

  private Datum column(Node node) {
    List<String> name = node.texts("column_names");
    return Scope.find(List.copyOf(parameters), name.get(0))
        .orElseGet(() -> names.resolve(name, analysis.offset(node)));
  }

  private Datum cast(Node node) {
    Datum operand = of(node.get("child"));
    Family family = Functions.family(node.get("cast_type"));
    Datum cast =
        pure(node, operand.family() == Family.NULL ? Family.NULL : family, List.of(operand));
    if (family == operand.family()
        && !node.flag("try_cast")
        && Set.of(Family.TEXT, Family.WHOLE, Family.DATE, Family.UUID).contains(family)) {
      rows().determine(Set.of(cast.id()), operand.id());
    }
    boolean truncates =
        family == Family.DATE && operand.period() == null && operand.family() != Family.DATE;
    return cast.withPeriod(truncates ? Period.DAY : operand.period());
  }

  private Datum function(Node node) {
    String name = node.function();
    List<Datum> arguments = arguments(node);
    if (Functions.MULTIPLY_ROWS.contains(name) || returnsSet(name)) {
      int part = unnested == null ? analysis.ids.fresh() : unnested;
      unnested = part;
      int id = analysis.ids.fresh();
      rows().determine(Set.of(part), id);
      return new Datum(
          id,
          Functions.common(arguments).element(),
          Set.of(part),
          "element",
          null,
          null,
          Datum.lineageOf(arguments));
    }
    if (Functions.VOLATILE.contains(name)) {
      return own(Family.OTHER, arguments);
    }
    // An unknown function may aggregate, return a set, or differ from call to call.
    analysis.understood &= analysis.engine.knows(name);
    Datum result = pure(node, Functions.family(node, arguments), arguments);
    if (arguments.size() == 2 && name.equals("/") && isRatio(arguments.get(0), arguments.get(1))) {
      return result.asNotAdditive("a ratio");
    }
    if (name.equals("+") || name.equals("-")) {
      return term(result, arguments);
    }
    return result.withPeriod(Functions.period(node).orElse(null));
  }

  private boolean returnsSet(String function) {
    return analysis.dialect == Dialect.POSTGRES
        && Set.of("generate_series", "regexp_matches").contains(function);
  }

  /** Dividing by a coarser value, such as a rate or a total, keeps a sum meaningful. */
  private boolean isRatio(Datum numerator, Datum denominator) {
    return !denominator.isConstant() && rows().determines(denominator.home(), numerator.home());
  }

  /** A sum of terms counts several times if any term does. */
  private Datum term(Datum result, List<Datum> terms) {
    if (terms.stream()
        .anyMatch(term -> !term.family().isNumber() && term.family() != Family.OTHER)) {
      return result;
    }
    Datum marked =
        result.asNotAdditive(
            terms.stream()
                .map(Datum::notAdditive)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null));
    return terms.stream()
        .filter(rows()::repeats)
        .findFirst()
        .map(term -> marked.withHome(term.home(), term.livesAt()))
        .orElse(marked);
  }

  private List<Datum> arguments(Node call) {
    List<Datum> arguments = new ArrayList<>();
    String receiver = call.text("schema");
    if (analysis.dialect == Dialect.DUCKDB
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
      arguments.add(lambda ? lambda(argument) : of(argument));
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
                new Scope.Named(
                    parameter.texts("column_names").get(0),
                    rows().derive(Family.OTHER, List.of()))));
    Datum body = of(node.get("expr"));
    declared.forEach(parameter -> parameters.pop());
    return body;
  }

  private Datum aggregate(Node node) {
    aggregates = true;
    analysis.traits.add(UserSql.Trait.AGGREGATE);
    List<Datum> arguments = noteSum(node);
    Datum result =
        own(Functions.family(node, of(node.list("children"))), arguments)
            .asNotAdditive(Functions.notAdditive(node));
    if (arguments.isEmpty() || !Functions.PICKING.contains(node.function())) {
      return result;
    }
    Datum picked = arguments.get(0);
    Datum kept = result.asNotAdditive(picked.notAdditive());
    return !picked.isConstant() && rows().determines(Datum.ids(groups), picked.home())
        ? kept.withHome(picked.home(), picked.livesAt())
        : kept;
  }

  private Datum window(Node node) {
    windows = true;
    List<Datum> arguments = noteSum(node);
    List<Datum> partition = of(node.list("partitions"));
    Datum result =
        own(Functions.family(node, of(node.list("children"))), arguments)
            .asNotAdditive(Functions.notAdditive(node));
    if (node.is("type", "WINDOW_ROW_NUMBER")) {
      rows().onePer(Stream.concat(partition.stream(), Stream.of(result)).toList());
    }
    if (node.is("type", "WINDOW_AGGREGATE") && node.list("orders").isEmpty()) {
      int whole = analysis.ids.fresh();
      rows().determine(Datum.ids(partition), whole);
      partition.forEach(key -> rows().determine(Set.of(whole), key.id()));
      return result.withHome(Set.of(whole), "partition of its window");
    }
    return result;
  }

  private List<Datum> noteSum(Node call) {
    List<Node> children = call.list("children");
    if (Functions.ADDING.contains(call.function())
        && !call.flag("distinct")
        && children.size() == 1) {
      adding.add(call);
    }
    return of(call.operands());
  }

  private Datum subquery(Node node) {
    Result result = new Queries(analysis).analyze(node.get("subquery").get("node"), scope);
    Set<String> lineage = new HashSet<>(Datum.lineageOf(of(node.operands())));
    result.columns().forEach(column -> lineage.addAll(column.lineage()));
    boolean scalar = node.is("subquery_type", "SCALAR") && result.columns().size() == 1;
    return rows().own(scalar ? result.columns().get(0).family() : Family.OTHER, "row", lineage);
  }

  private Datum choice(Node node) {
    analysis.traits.add(UserSql.Trait.CASE);
    List<Datum> results =
        new ArrayList<>(
            of(node.list("case_checks").stream().map(check -> check.get("then_expr")).toList()));
    results.add(of(node.get("else_expr")));
    Datum choice = pure(node, Functions.common(results), of(node.operands()));
    List<Datum> varying = results.stream().filter(result -> !result.isConstant()).toList();
    if (varying.isEmpty()) {
      // A flag per row, whose sum counts rows.
      return choice.withHome(Set.of(rows().row()), "row").asNotAdditive(null);
    }
    return choice.asNotAdditive(
        varying.stream().map(Datum::notAdditive).filter(Objects::nonNull).findFirst().orElse(null));
  }

  private Datum comparison(Node node) {
    List<Node> sides =
        node.is("class", "BETWEEN")
            ? List.of(node.get("input"), node.get("lower"), node.get("upper"))
            : List.of(node.get("left"), node.get("right"));
    for (Node other : sides.subList(1, sides.size())) {
      noteComparison(node, sides.get(0), other);
      noteComparison(node, other, sides.get(0));
    }
    return pure(node, Family.BOOLEAN, of(sides));
  }

  private void noteComparison(Node comparison, Node value, Node other) {
    Node bare = other.withoutCasts();
    if (bare.is("class", "CONSTANT")) {
      analysis.comparisons.add(
          new Analysis.Comparison(
              of(value), analysis.offset(bare), analysis.offset(other) != analysis.offset(bare)));
    }
    if (analysis.dialect != Dialect.DUCKDB
        && !value.is("class", "CONSTANT")
        && of(value).family() == Family.TEXT
        && of(other).family().isNumber()) {
      analysis.error(
          Problem.SQL_ERROR,
          comparison,
          "This compares text with a number, which the engine refuses. Cast one side.");
    }
  }

  /** Equal expressions over equal values are one value, so GROUP BY matches the select list. */
  private Datum pure(Node node, Family family, List<Datum> operands) {
    StringBuilder key = new StringBuilder(operands.stream().map(Datum::id).toList().toString());
    node.json()
        .asMap()
        .forEach(
            (property, value) -> {
              boolean describes =
                  value.isJsonPrimitive()
                      || property.equals("value")
                      || property.equals("cast_type");
              if (describes && !property.equals("alias") && !property.equals("query_location")) {
                key.append(value);
              }
            });
    // The names of named arguments and struct fields are their aliases.
    node.operands().forEach(operand -> key.append(operand.text("alias")).append(','));
    return alike.computeIfAbsent(key.toString(), unused -> rows().derive(family, operands));
  }

  private Datum own(Family family, List<Datum> arguments) {
    return rows().own(family, "row", Datum.lineageOf(arguments));
  }

  private Rows rows() {
    return scope.input.rows();
  }
}
