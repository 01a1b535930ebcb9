package dev.grainline.processor.sql;

import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Table;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.model.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Opens the tables of a FROM clause and joins them. */
final class FromClause {
  private final Analysis analysis;
  private final Queries queries;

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
    Scope.Cte cte = schema.isEmpty() ? outer.ctes.get(name.toLowerCase(Locale.ROOT)) : null;
    if (cte != null) {
      queries.noteUse(cte);
      return open(cte.result, table, name);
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
    Table opened = Table.of(relation, analysis.ids);
    List<String> renames = table.texts("column_name_alias");
    List<Scope.Named> columns = new ArrayList<>();
    opened
        .columns()
        .forEach(
            (column, datum) ->
                columns.add(
                    new Scope.Named(
                        columns.size() < renames.size() ? renames.get(columns.size()) : column,
                        datum)));
    Scope.Source source =
        new Scope.Source(alias(table, name), columns, relation.hasUnknownColumns());
    List<Scope.Versions> versions =
        relation.history()
            ? List.of(
                new Scope.Versions(
                    Datum.ids(opened.get(relation.grain())),
                    opened.get(Relation.VALID_FROM.name()).id(),
                    opened.get(Relation.VALID_TO.name()).id(),
                    opened.rows().row()))
            : List.of();
    return new Scope.Input(opened.rows(), List.of(source), columns, versions);
  }

  /** A table function or a VALUES list. */
  private Scope.Input generated(Node table, Scope outer) {
    Expressions expressions = new Expressions(analysis, outer.inner(singleRow()), List.of());
    Optional<Node> function = table.child("function");
    List<Datum> arguments = expressions.of(function.map(Node::operands).orElseGet(table::operands));
    Result result =
        function
            .map(
                call -> GeneratedRows.ofFunction(call, arguments, table.texts("column_name_alias")))
            .orElseGet(() -> GeneratedRows.ofValues(table, Datum.lineageOf(arguments)));
    return open(result, table, function.map(Node::function).orElse(""));
  }

  private Scope.Input open(Result result, Node table, String defaultAlias) {
    Result named = result.renamed(table.texts("column_name_alias"));
    String alias = alias(table, defaultAlias);
    Table opened =
        named.open(analysis.ids, defaultAlias.equals("a subquery") ? alias : defaultAlias);
    List<Scope.Named> columns = new ArrayList<>();
    opened
        .columns()
        .values()
        .forEach(
            datum ->
                columns.add(new Scope.Named(named.columns().get(columns.size()).name(), datum)));
    return Scope.Input.of(opened.rows(), new Scope.Source(alias, columns, named.open()));
  }

  private static String alias(Node table, String otherwise) {
    return table.text("alias").isEmpty() ? otherwise : table.text("alias");
  }

  private Scope.Input join(Node join, Scope outer) {
    Scope.Input left = read(join.get("left"), outer);
    Scope beside = outer.inner(left);
    Scope.Input right = read(join.get("right"), beside);
    boolean lateral = beside.reachedFromInside;
    String type = join.text("join_type");
    if (!join.get("right").is("type", "TABLE_FUNCTION")) {
      analysis.traits.add(UserSql.Trait.JOIN);
    }

    Rows matched = Rows.product(left.rows(), right.rows());
    List<Datum> compared = new ArrayList<>();
    List<Scope.Named> star = merge(join, left, right, matched, compared);
    Scope.Input both =
        new Scope.Input(
            matched,
            concat(left.sources(), right.sources()),
            star,
            concat(left.versions(), right.versions()));
    Optional<Node> condition = join.child("condition");
    Expressions expressions = new Expressions(analysis, outer.inner(both), List.of());
    condition.ifPresent(on -> Conditions.apply(on, expressions, both));
    condition.ifPresent(
        on ->
            on.contains(
                node -> node.is("class", "COLUMN_REF") && !compared.add(expressions.of(node))));
    if (join.is("ref_type", "ASOF")) {
      matched.determine(Set.of(left.rows().row()), right.rows().row());
    }
    if (lateral) {
      matched.determine(Set.of(right.rows().row()), left.rows().row(), false);
    }
    analysis.understood &=
        !join.is("ref_type", "POSITIONAL") && !(join.is("ref_type", "ASOF") && condition.isEmpty());

    boolean byValues =
        !lateral
            && condition
                .filter(
                    on ->
                        on.contains(
                            node ->
                                node.is("class", "SUBQUERY")
                                    || node.is("class", "LAMBDA")
                                    || Functions.VOLATILE.contains(node.function())))
                .isEmpty();
    Optional<Set<Integer>> read = byValues ? Optional.of(Datum.ids(compared)) : Optional.empty();
    if (type.equals("SEMI") || type.equals("ANTI")) {
      return left;
    }
    // What holds inside a lateral subquery holds per left row only, as after a left join.
    Rows rows =
        switch (lateral && type.equals("INNER") ? "LEFT" : type) {
          case "INNER" -> matched;
          case "LEFT" -> Rows.leftJoin(left.rows(), right.rows(), matched, read);
          case "RIGHT" -> Rows.leftJoin(right.rows(), left.rows(), matched, read);
          default -> Rows.fullJoin(left.rows(), right.rows(), matched);
        };
    return new Scope.Input(
        rows, both.sources(), star, type.equals("INNER") ? both.versions() : List.of());
  }

  /** The columns of {@code *}. Those of USING and NATURAL are equated, and appear once. */
  private List<Scope.Named> merge(
      Node join, Scope.Input left, Scope.Input right, Rows matched, List<Datum> compared) {
    List<String> using =
        join.is("ref_type", "NATURAL")
            ? Scope.names(left.star()).stream()
                .filter(name -> Scope.find(right.star(), name).isPresent())
                .toList()
            : join.texts("using_columns");
    List<Scope.Named> star = new ArrayList<>(left.star());
    List<Scope.Named> rest = new ArrayList<>(right.star());
    for (String name : using) {
      Optional<Datum> ours = Scope.find(left.star(), name);
      Optional<Datum> theirs = Scope.find(right.star(), name);
      if (ours.isEmpty() || theirs.isEmpty()) {
        Scope.Input lacking = ours.isEmpty() ? left : right;
        if (!lacking.open()) {
          analysis.unknown(
              Problem.UNKNOWN_COLUMN,
              name,
              analysis.text.find(name, analysis.offset(join)),
              Scope.names(lacking.star()));
        }
        continue;
      }
      Conditions.equate(matched, ours.get(), theirs.get());
      compared.addAll(List.of(ours.get(), theirs.get()));
      Datum merged =
          switch (join.text("join_type")) {
            case "RIGHT" -> theirs.get();
            case "FULL", "OUTER" ->
                matched.derive(ours.get().family(), List.of(ours.get(), theirs.get()));
            default -> ours.get();
          };
      star.replaceAll(
          column ->
              column.name().equalsIgnoreCase(name)
                  ? new Scope.Named(column.name(), merged)
                  : column);
      rest.removeIf(column -> column.name().equalsIgnoreCase(name));
    }
    return concat(star, rest);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
