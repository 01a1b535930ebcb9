package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Grouping;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.text.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Takes one SELECT through its clauses in the order in which SQL applies them. */
final class SelectClause {
  private final Analysis analysis;
  private final Node select;
  private final Scope.Input input;
  private final Scope scope;
  private final Expressions expressions;
  private boolean open;

  SelectClause(Analysis analysis, Node select, Scope scope) {
    this.analysis = analysis;
    this.select = select;
    this.scope = scope;
    this.input = scope.input;
    this.expressions = new Expressions(analysis, scope, select.list("select_list"));
  }

  /**
   * @param distinct whether a set operation around it merges its equal rows
   */
  Result analyze(boolean distinct) {
    Rows rows = input.rows();
    select.child("where_clause").ifPresent(where -> Conditions.apply(where, expressions));
    Rows read = rows.copy();
    group();
    List<Scope.NamedDatum> outputs = new ArrayList<>();
    select.list("select_list").forEach(item -> outputs.addAll(expand(item)));
    select.child("qualify").ifPresent(qualify -> Conditions.apply(qualify, expressions));
    List<Node> modifiers = select.list("modifiers");
    modifiers.stream()
        .filter(modifier -> modifier.is("type", "ORDER_MODIFIER"))
        .flatMap(order -> order.operands().stream())
        .filter(key -> !key.is("class", "STAR"))
        .forEach(key -> expressions.use(sortKey(key, outputs)));
    Stream.concat(select.list("select_list").stream(), modifiers.stream())
        .forEach(expressions::useSkippedSubqueries);
    if (expressions.unnested != null) {
      rows.multiply(expressions.unnested);
    }
    modifiers.forEach(modifier -> narrow(modifier, outputs));
    if (distinct) {
      mergeEqual(outputs);
    }
    return Result.of(rows, outputs, open, read);
  }

  /** GROUP BY and HAVING. */
  private void group() {
    List<Node> items = select.list("select_list");
    List<List<Datum>> written =
        select.list("group_expressions").stream().map(key -> data(byPosition(key, items))).toList();
    List<Datum> keys = new ArrayList<>(written.stream().flatMap(List::stream).toList());
    boolean byAll = select.is("aggregate_handling", "FORCE_AGGREGATES");
    if (byAll) {
      items.stream()
          .filter(
              item ->
                  !item.contains(
                      node -> expressions.isAggregate(node) || node.is("class", "WINDOW")))
          .forEach(item -> keys.addAll(data(expand(item))));
      // A bare column next to an aggregate in one item is grouped by as well.
      analysis.understood &=
          items.stream()
              .noneMatch(item -> item.contains(expressions::isAggregate) && hasBareColumn(item));
    }
    keys.forEach(expressions::use);
    List<Set<Integer>> sets =
        select.items("group_sets").stream()
            .map(
                set ->
                    Datum.ids(
                        set.getAsJsonArray().asList().stream()
                            .flatMap(index -> written.get(index.getAsInt()).stream())
                            .toList()))
            .toList();
    GroupBy groupBy = new GroupBy(expressions, keys, sets);
    expressions.group = groupBy.shared();
    List<Node> aggregates =
        Stream.of(
                items.stream(),
                select.child("having").stream(),
                select.child("qualify").stream(),
                select.list("modifiers").stream())
            .flatMap(nodes -> nodes)
            .flatMap(node -> expressions.findAggregates(node).stream())
            .toList();
    if (expressions.aggregates || byAll || !keys.isEmpty() || sets.size() > 1) {
      List<Datum> shared =
          keys.stream().filter(key -> expressions.group.contains(key.id())).toList();
      if (aggregates.isEmpty()) {
        analysis.timeline.gatherings.merge(items.get(0), shared, expressions);
      }
      for (Node call : aggregates) {
        List<Datum> earliest =
            call.function().matches("min|arg_?min|min_by")
                ? expressions.of(call.list("children"))
                : List.of();
        analysis.timeline.gatherings.gather(
            call.function().replace("_star", ""), call, shared, earliest, expressions);
      }
      groupBy.apply();
    }
    select.child("having").ifPresent(having -> Conditions.apply(having, expressions));
  }

  private boolean hasBareColumn(Node node) {
    return node.is("class", "COLUMN_REF")
        || (!expressions.isAggregate(node)
            && node.operands().stream().anyMatch(this::hasBareColumn));
  }

  private void narrow(Node modifier, List<Scope.NamedDatum> outputs) {
    if (modifier.is("type", "DISTINCT_MODIFIER")) {
      List<Node> on = modifier.list("distinct_on_targets");
      if (on.isEmpty()) {
        mergeEqual(outputs);
      } else if (!open) {
        List<Datum> keys = on.stream().map(key -> sortKey(key, outputs)).toList();
        analysis.timeline.gatherings.pick(on.get(0), keys, expressions);
        input.rows().onePer(keys);
      }
    } else if (isLimit(modifier)) {
      noteLimit(select, modifier, expressions);
      if (modifier.is("type", "LIMIT_MODIFIER")
          && modifier.child("limit").filter(limit -> limit.constant().equals("1")).isPresent()) {
        input.rows().onePer(List.of());
      }
    }
  }

  static boolean isLimit(Node modifier) {
    return modifier.text("type").startsWith("LIMIT");
  }

  /** A limit chooses among all the rows of its query, by their order. */
  static void noteLimit(Node query, Node limit, Expressions expressions) {
    Analysis analysis = expressions.analysis();
    analysis.timeline.gatherings.gather(
        "LIMIT", limit.operands().get(0), List.of(), List.of(), expressions);
    analysis.filters.add(
        query.items("modifiers").toString().replaceAll("\"query_location\":[0-9]+", ""));
  }

  private void mergeEqual(List<Scope.NamedDatum> outputs) {
    if (!open) {
      analysis.timeline.gatherings.merge(
          select.list("select_list").get(0), data(outputs), expressions);
      Set<Integer> merged = Grouping.merge(input.rows(), data(outputs), analysis.keyedTables());
      outputs.replaceAll(
          output -> new Scope.NamedDatum(output.name(), Grouping.after(output.datum(), merged)));
    }
  }

  private static List<Datum> data(List<Scope.NamedDatum> columns) {
    return columns.stream().map(Scope.NamedDatum::datum).toList();
  }

  /** In ORDER BY and DISTINCT ON, an output's name hides a column of that name. */
  private Datum sortKey(Node key, List<Scope.NamedDatum> outputs) {
    OptionalInt position = position(key, outputs.size());
    if (position.isPresent()) {
      return outputs.get(position.getAsInt()).datum();
    }
    List<String> name = key.texts("column_names");
    return (name.size() == 1 ? Scope.find(outputs, name.get(0)) : Optional.<Datum>empty())
        .orElseGet(() -> expressions.of(key));
  }

  private List<Scope.NamedDatum> byPosition(Node key, List<Node> items) {
    if (!key.constant().matches("[0-9]+")) {
      return List.of(new Scope.NamedDatum("", expressions.of(key)));
    }
    analysis.understood &= items.stream().noneMatch(item -> item.is("class", "STAR"));
    OptionalInt position = position(key, items.size());
    return position.isPresent() ? expand(items.get(position.getAsInt())) : List.of();
  }

  private static OptionalInt position(Node key, int count) {
    boolean number =
        key.constant().matches("[1-9][0-9]{0,5}")
            && Functions.family(key.get("value").get("type")) == Family.WHOLE;
    return number && Integer.parseInt(key.constant()) <= count
        ? OptionalInt.of(Integer.parseInt(key.constant()) - 1)
        : OptionalInt.empty();
  }

  private List<Scope.NamedDatum> expand(Node item) {
    if (item.is("class", "STAR")) {
      return star(item);
    }
    open |= item.contains(node -> node.flag("columns"));
    int unknownBefore = analysis.unknown.size();
    Scope.NamedDatum output = new Scope.NamedDatum(nameOf(item), expressions.item(item));
    // A misspelt column also misnames the output, which must not be an error of its readers.
    open |= analysis.unknown.size() > unknownBefore && item.text("alias").isEmpty();
    return List.of(output);
  }

  /** SQLMesh calls {@code x::INT} x and DuckDB does not, so such an item gets that alias. */
  private String nameOf(Node item) {
    Node bare = item.withoutCasts();
    if (!item.text("alias").isEmpty() || !bare.is("class", "COLUMN_REF")) {
      return item.text("alias");
    }
    List<String> name = bare.texts("column_names");
    if (item.is("class", "CAST")) {
      int start = analysis.offset(bare);
      for (Node cast = item; cast.is("class", "CAST"); cast = cast.get("child")) {
        // DuckDB gives no position to the cast that it makes of date(x).
        start = cast.position() < 0 ? start : Math.min(start, analysis.offset(cast));
      }
      int end = analysis.text.projectionEnd(start);
      analysis.aliases.add(
          new Rewrite.Splice(
              end,
              end,
              " AS " + analysis.text.namePart(analysis.offset(bare), name.size() - 1).text()));
    }
    return name.get(name.size() - 1);
  }

  private List<Scope.NamedDatum> star(Node star) {
    String table = star.text("relation_name");
    Optional<Scope.Source> source = scope.source(table);
    if (star.flag("columns")
        || star.child("expr").isPresent()
        || !star.items("qualified_exclude_list").isEmpty()
        || (!table.isEmpty() && source.isEmpty())) {
      if (!table.isEmpty()
          && source.isEmpty()
          && !input.open()
          && Scope.find(input.star(), table).isEmpty()) {
        analysis.unknown(
            Problem.UNKNOWN_TABLE,
            table,
            analysis.offset(star),
            input.sources().stream().map(Scope.Source::alias).toList());
      }
      open = true;
      analysis.understood = false;
      return List.of();
    }
    boolean incomplete = table.isEmpty() ? input.open() : source.orElseThrow().open();
    open |= incomplete;
    List<Scope.NamedDatum> columns =
        new ArrayList<>(table.isEmpty() ? input.star() : source.orElseThrow().columns());
    List<String> all = Scope.names(columns);

    for (String name : star.texts("exclude_list")) {
      require(
          columns.removeIf(column -> column.name().equalsIgnoreCase(name)) || incomplete,
          name,
          star,
          all);
    }
    for (Node replacement : star.list("replace_list")) {
      String name = replacement.text("key");
      Datum value = expressions.of(replacement.get("value"));
      require(Scope.find(columns, name).isPresent() || incomplete, name, star, all);
      columns.replaceAll(
          column ->
              column.name().equalsIgnoreCase(name) ? new Scope.NamedDatum(name, value) : column);
    }
    for (Node rename : star.list("rename_list")) {
      columns.replaceAll(
          column ->
              column.name().equalsIgnoreCase(rename.get("key").text("column"))
                  ? new Scope.NamedDatum(rename.text("value"), column.datum())
                  : column);
    }
    columns.forEach(column -> analysis.columnsRead.addAll(column.datum().lineage()));
    return columns.stream()
        .map(column -> new Scope.NamedDatum(column.name(), expressions.regrouped(column.datum())))
        .toList();
  }

  private void require(boolean found, String name, Node star, List<String> candidates) {
    if (!found) {
      analysis.unknown(
          Problem.UNKNOWN_COLUMN,
          name,
          analysis.text.find(name, analysis.offset(star)),
          candidates);
    }
  }
}
