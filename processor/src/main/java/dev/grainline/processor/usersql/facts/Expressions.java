package dev.grainline.processor.usersql.facts;

import static dev.grainline.internal.dialect.EngineTrait.COMPARES_TEXT_WITH_NUMBERS;

import com.google.gson.JsonObject;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.intervals.DateParts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Works out, for the expressions of one SELECT, what each follows from and how it adds up. */
public final class Expressions {
  private final Analysis analysis;
  private final Scope scope;
  private final Aliases aliases;
  private final Names names;
  private final Casts casts;
  private final Calls calls;
  private final IdentityHashMap<JsonObject, Datum> visited = new IdentityHashMap<>();
  private final Map<String, Datum> alike = new HashMap<>();
  private UnaryOperator<Datum> regrouping = UnaryOperator.identity();
  private @Nullable Rows ungrouped;

  /** Most SQL meets none, and is spared the search. */
  private boolean hasUnits;

  /** What the rows of each group have in common, which aggregates need to know. */
  public Set<Integer> group = Set.of();

  /** Gives the value of a GROUPING(...), once the rows have levels. */
  @Nullable GroupBy levels;

  public boolean aggregates;
  public boolean windows;

  /** The identity of the rows that an UNNEST in the select list makes. */
  public @Nullable Integer unnested;

  public Expressions(Analysis analysis, Scope scope, List<Node> selectList) {
    this.analysis = analysis;
    this.scope = scope;
    DateParts dateParts = new DateParts(scope.input.rows(), analysis.ids);
    this.aliases = new Aliases(analysis, selectList, this::of);
    this.names = new Names(analysis, scope, aliases::use);
    this.casts = new Casts(this, dateParts);
    this.calls = new Calls(this, names, dateParts);
  }

  public Datum of(Node node) {
    Datum datum = visited.get(node.json());
    if (datum == null) {
      datum = analyze(node);
      if (!isAggregate(node)
          && !node.is("type", "WINDOW_AGGREGATE")
          && !node.is("class", "SUBQUERY")
          && hasUnits) {
        datum =
            new Units(analysis, rows())
                .of(node, datum, operand -> Optional.ofNullable(visited.get(operand.json())));
      }
      hasUnits |= !datum.unit().isNone();
      visited.put(node.json(), datum);
    }
    return regrouping.apply(datum);
  }

  public List<Datum> of(List<Node> nodes) {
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

  /** What kind of aggregate the whole expression is. */
  public Nature natureOf(Node node) {
    return isAggregate(node) ? AggregateFunctions.nature(node) : Nature.OTHER;
  }

  /** Works out the aggregates in an expression, which must happen before the rows are grouped. */
  List<Node> findAggregates(Node node) {
    if (isAggregate(node)) {
      of(node);
      return List.of(node);
    }
    return node.operands().stream().flatMap(operand -> findAggregates(operand).stream()).toList();
  }

  /** From here on the rows are groups, and each value is what the change makes of it. */
  void regroup(Rows before, UnaryOperator<Datum> change) {
    ungrouped = before;
    regrouping = change;
  }

  Datum regrouped(Datum datum) {
    return regrouping.apply(datum);
  }

  public Rows rows() {
    return scope.input.rows();
  }

  Rows ungrouped() {
    return ungrouped == null ? rows() : ungrouped;
  }

  Analysis analysis() {
    return analysis;
  }

  /** All that the rows have. */
  public List<Datum> columns() {
    return scope.input.sources().stream()
        .flatMap(source -> source.columns().stream())
        .map(Scope.NamedDatum::datum)
        .toList();
  }

  /** The value decides which rows there are, so the doubts about it matter. */
  void use(Datum datum) {
    analysis.used.addAll(datum.trace().notes());
    analysis.decisive.addAll(datum.lineage());
  }

  /** Walks the subqueries in the node that nothing has yet, so that their tables are known. */
  void useSkippedSubqueries(Node node) {
    if (!node.is("class", "SUBQUERY")) {
      node.operands().forEach(this::useSkippedSubqueries);
    } else if (!visited.containsKey(node.json())) {
      use(of(node));
    }
  }

  private Datum analyze(Node node) {
    return switch (node.text("class")) {
      case "COLUMN_REF" -> column(node);
      case "CONSTANT" -> constant(node);
      case "CAST" -> casts.of(node);
      case "FUNCTION" -> isAggregate(node) ? aggregate(node) : calls.of(node);
      case "WINDOW" -> window(node);
      case "SUBQUERY" -> Subqueries.value(node, of(node.operands()), analysis, scope);
      case "CASE" -> choice(node);
      case "COMPARISON", "BETWEEN" -> comparison(node);
      case "STAR", "POSITIONAL_REFERENCE", "PARAMETER" -> opaque();
      default -> operator(node, of(node.operands()));
    };
  }

  private Datum opaque() {
    analysis.understood = false;
    // It may be any column.
    Datum any =
        own(
            scope.input.star().stream()
                .map(Scope.NamedDatum::datum)
                .filter(column -> column.family().isNumber())
                .toList());
    return any.with(Trace.NONE);
  }

  private Datum column(Node node) {
    List<String> name = node.texts("column_names");
    analysis.resolvedNames.add(analysis.offset(node));
    return calls.parameter(name.get(0)).orElseGet(() -> names.resolve(name, analysis.offset(node)));
  }

  private Datum constant(Node node) {
    Family family = Functions.family(node.get("value").get("type"));
    // What stands in for a macro is not its value.
    boolean literal = analysis.macroAt(node).isEmpty();
    return pure(
        node,
        family,
        List.of(),
        datum -> literal ? datum.with(Outlines.ofConstant(node, family)) : datum);
  }

  private Datum operator(Node node, List<Datum> operands) {
    if (node.is("type", "GROUPING_FUNCTION") && levels != null) {
      return levels.grouping(operands);
    }
    if (node.is("type", "OPERATOR_COALESCE")) {
      return pure(
          node, Functions.common(operands), operands, result -> coalesced(result, operands));
    }
    boolean test =
        node.is("class", "CONJUNCTION")
            || node.text("type").matches("OPERATOR_(NOT|IS_.*)|COMPARE_.*");
    return test
        ? test(node, Family.OTHER, operands)
        : pure(node, Family.OTHER, operands, UnaryOperator.identity());
  }

  private Datum coalesced(Datum result, List<Datum> operands) {
    Datum first = operands.get(0);
    JoinClause.noteEither(rows(), operands, result);
    if (!operands.stream().skip(1).allMatch(Datum::isConstant)) {
      return result;
    }
    // The end of a version stays one when that of the current version is filled in.
    if (rows().strata().histories().stream()
        .anyMatch(history -> history.ends().contains(first.id()))) {
      rows().strata().alias(first, result);
      rows().determine(Set.of(result.id()), first.id(), false);
    }
    return result.with(first.span());
  }

  private Datum test(Node node, Family family, List<Datum> operands) {
    return pure(
        node,
        family,
        operands,
        test ->
            test.with(Outlines.ofTest(node, operands))
                .with(Span.EXACT)
                .with(Amount.joint(Datum.amounts(operands)).as(Additivity.FLAG)));
  }

  private Datum aggregate(Node node) {
    aggregates = true;
    analysis.traits.add(UserSql.Trait.AGGREGATE);
    return new Aggregations(analysis, this).aggregate(node, group);
  }

  private Datum window(Node node) {
    windows = true;
    analysis.timeline.gatherings.window(node, this);
    return new Aggregations(analysis, this).window(node);
  }

  private Datum choice(Node node) {
    analysis.traits.add(UserSql.Trait.CASE);
    return pure(
        node,
        Functions.common(of(Choices.results(node))),
        of(node.operands()),
        choice -> new Choices(this).refine(node, choice));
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
    return test(node, Family.BOOLEAN, of(sides));
  }

  private void noteComparison(Node comparison, Node value, Node other) {
    Node bare = other.withoutCasts();
    if (bare.is("class", "CONSTANT")) {
      analysis.comparisons.add(
          new Analysis.ComparedValue(
              of(value), analysis.offset(bare), analysis.offset(other) != analysis.offset(bare)));
    }
    if (!COMPARES_TEXT_WITH_NUMBERS.on(analysis.dialect)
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
  Datum pure(Node node, Family family, List<Datum> operands, UnaryOperator<Datum> refine) {
    String macro = analysis.macroAt(node).orElse("");
    String key = operands.stream().map(Datum::id).toList() + node.signature() + macro;
    Datum known = alike.get(key);
    if (known != null) {
      return known;
    }
    String operation =
        node.is("class", "CONSTANT")
            ? node.constant() + macro
            : node.is("class", "FUNCTION") ? node.function() : node.text("type");
    Datum datum = rows().derive(family, operands).with(Trace.of(operation, operands));
    rows()
        .strata()
        .mark(datum.id(), Datum.ids(operands), new Markings(node, operands, rows().strata())::at);
    Datum refined = refine.apply(datum);
    analysis.timeline.computed(node, operands, refined);
    alike.put(key, refined);
    return refined;
  }

  /** A value that follows from nothing, and may pass on any of the others. */
  Datum own(List<Datum> arguments) {
    Datum own = rows().own(Family.OTHER, "row", Trace.of("", arguments));
    return own.with(own.amount().alsoAt(Amount.sum(Datum.amounts(arguments)).doubted().homes()));
  }
}
