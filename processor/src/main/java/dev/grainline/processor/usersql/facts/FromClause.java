package dev.grainline.processor.usersql.facts;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Joining;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Opens the tables of a FROM clause and joins them. */
final class FromClause {
  private final Analysis analysis;
  private final Queries queries;

  /** For the columns of subqueries, where their values live over all runs. */
  private final Map<Integer, List<Home>> outside = new HashMap<>();

  FromClause(Analysis analysis, Queries queries) {
    this.analysis = analysis;
    this.queries = queries;
  }

  Scope.Input read(Node table, Scope outer) {
    Scope.Input input =
        switch (table.text("type")) {
          case "EMPTY" -> singleRow();
          case "BASE_TABLE" -> named(table, outer);
          case "SUBQUERY" ->
              open(queries.analyze(table.get("subquery").get("node"), outer), table, "a subquery");
          case "JOIN" -> join(table, outer);
          case "TABLE_FUNCTION", "EXPRESSION_LIST" -> generated(table, outer);
          case "PIVOT" ->
              open(
                  new Pivots(analysis, table, outer.inner(read(table.get("source"), outer)))
                      .analyze(),
                  table,
                  "");
          default -> open(Result.UNKNOWN, table, "");
        };
    analysis.understood &= !input.open();
    return input;
  }

  private Scope.Input singleRow() {
    Rows rows = new Rows(analysis.ids);
    rows.onePer(List.of());
    return Scope.Input.none(rows);
  }

  private Scope.Input named(Node table, Scope outer) {
    String name = table.text("table_name");
    String schema = table.text("schema_name");
    Scope.VisibleCte cte = schema.isEmpty() ? outer.ctes.get(name.toLowerCase(Locale.ROOT)) : null;
    if (cte != null) {
      queries.noteUse(cte);
      analysis.filters.addAll(cte.filters);
      return open(analysis.timeline.reread(cte.result, cte.cuts, cte.readings++ > 0), table, name);
    }
    int offset = analysis.offset(table);
    TableName written =
        new TableName(
            table.text("catalog_name").isEmpty() ? null : table.text("catalog_name"), schema, name);
    Optional<Relation> found =
        schema.equals(Analysis.THIS_SCHEMA)
            ? analysis.context.thisModel()
            : analysis.context.catalog().find(written, analysis.text.at(offset));
    if (found.isEmpty()) {
      List<String> tables = analysis.context.catalog().names();
      List<String> sameTable =
          tables.stream()
              .filter(known -> known.endsWith("." + name.toLowerCase(Locale.ROOT)))
              .toList();
      List<String> candidates =
          sameTable.isEmpty()
              ? Stream.concat(outer.ctes.keySet().stream().sorted(), tables.stream()).toList()
              : sameTable;
      analysis.unknown.add(
          new Analysis.Unknown(
              Problem.UNKNOWN_TABLE,
              schema.isEmpty() ? name : written.toString(),
              offset,
              candidates,
              true));
      return open(Result.UNKNOWN, table, name);
    }
    Relation relation = found.get();
    analysis.tables.add(new Analysis.TableUse(written, relation, offset));
    NamedRows opened = NamedRows.of(relation, analysis.ids);
    analysis.timeline.read(opened, analysis.text.at(offset));
    List<String> renames = table.texts("column_name_alias");
    List<Scope.NamedDatum> columns = new ArrayList<>();
    opened
        .columns()
        .forEach(
            (column, datum) ->
                columns.add(
                    new Scope.NamedDatum(
                        columns.size() < renames.size() ? renames.get(columns.size()) : column,
                        datum)));
    List<String> qualifiers = Scope.qualifiersOf(written.parts());
    Scope.Source source =
        new Scope.Source(qualifiers, alias(table, name), columns, relation.hasUnknownColumns());
    return Scope.Input.of(opened.rows(), source);
  }

  /** A table function or a VALUES list. */
  private Scope.Input generated(Node table, Scope outer) {
    Expressions expressions = new Expressions(analysis, outer.inner(singleRow()), List.of());
    Optional<Node> function = table.child("function");
    List<Datum> arguments =
        expressions.of(function.map(FromClause::arguments).orElseGet(table::operands));
    Result result =
        function
            .map(
                call -> GeneratedRows.ofFunction(call, arguments, table.texts("column_name_alias")))
            .orElseGet(() -> GeneratedRows.ofValues(table, expressions));
    return open(result, table, function.map(Node::function).orElse(""));
  }

  /** In a table function, {@code header = true} names a parameter, and no column. */
  private static List<Node> arguments(Node call) {
    return call.operands().stream()
        .map(
            argument ->
                argument.is("type", "COMPARE_EQUAL")
                        && argument.get("left").is("class", "COLUMN_REF")
                    ? argument.get("right")
                    : argument)
        .toList();
  }

  private Scope.Input open(Result result, Node table, String defaultAlias) {
    Result named = result.renamed(table.texts("column_name_alias"));
    String alias = alias(table, defaultAlias);
    NamedRows opened =
        named.open(analysis, defaultAlias.equals("a subquery") ? alias : defaultAlias);
    List<Scope.NamedDatum> columns = new ArrayList<>();
    opened
        .columns()
        .values()
        .forEach(
            datum -> {
              Result.ResultValue output = named.columns().get(columns.size());
              outside.put(datum.id(), output.outside());
              columns.add(new Scope.NamedDatum(output.name(), datum));
            });
    return Scope.Input.of(opened.rows(), new Scope.Source(List.of(), alias, columns, named.open()));
  }

  private static String alias(Node table, String otherwise) {
    return table.text("alias").isEmpty() ? otherwise : table.text("alias");
  }

  private Scope.Input join(Node join, Scope outer) {
    Scope.Input left = read(join.get("left"), outer);
    Scope beside = outer.inner(left);
    int before = outer.reached.size();
    Scope.Input right = read(join.get("right"), beside);
    // What comes from further out is the same in all runs.
    Set<Integer> given = new HashSet<>(Datum.ids(beside.reached));
    given.removeAll(Datum.ids(outer.reached.subList(before, outer.reached.size())));
    if (!join.get("right").is("type", "TABLE_FUNCTION")) {
      analysis.traits.add(UserSql.Trait.JOIN);
    }
    return new JoinClause(analysis, join, outer)
        .of(
            left,
            given.isEmpty() ? right : overAllRuns(right, left.rows().row(), given),
            !given.isEmpty());
  }

  /** A lateral subquery runs once for each left row, and may find the same things each time. */
  private Scope.Input overAllRuns(Scope.Input run, int leftRow, Set<Integer> given) {
    return run.over(Joining.overAllRuns(run.rows(), leftRow, given))
        .map(
            datum -> {
              List<Home> seen = outside.getOrDefault(datum.id(), List.of());
              List<Home> homes = new ArrayList<>();
              for (Home within : datum.amount().homes()) {
                homes.add(within.with(Set.of(leftRow)));
                seen.forEach(home -> homes.add(home.doubted().with(within.ids())));
              }
              return datum.with(datum.amount().withHomes(homes));
            });
  }
}
