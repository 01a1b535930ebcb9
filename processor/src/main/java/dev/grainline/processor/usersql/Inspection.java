package dev.grainline.processor.usersql;

import static dev.grainline.internal.dialect.EngineTrait.FOLDS_BARE_NAMES;
import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.binding.Binder;
import dev.grainline.processor.usersql.binding.Engine;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.binding.Verdict;
import dev.grainline.processor.usersql.facts.Conditions;
import dev.grainline.processor.usersql.facts.Expressions;
import dev.grainline.processor.usersql.facts.Queries;
import dev.grainline.processor.usersql.facts.Result;
import dev.grainline.processor.usersql.facts.Scope;
import dev.grainline.processor.usersql.text.EngineNames;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.Shims;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one piece of SQL through parsing, analysis and binding. */
final class Inspection {
  private static final String ROW = Identifiers.HELPER_PREFIX + "row";

  private final SqlText text;
  private final Macros macros;
  private final SqlContext context;
  private final Engine engine;
  private final Dialect dialect;
  private final Settings settings;
  private final Misprints misprints;
  private final Findings findings;

  /** What turns the user's text into a statement for DuckDB. */
  private final List<Rewrite.Splice> edits;

  private boolean isExpression;

  Inspection(
      SqlText text,
      Macros macros,
      SqlContext context,
      Engine engine,
      Settings settings,
      Misprints misprints,
      Findings findings) {
    this.text = text;
    this.macros = macros;
    this.context = context;
    this.engine = engine;
    this.dialect = settings.dialect();
    this.settings = settings;
    this.misprints = misprints;
    this.findings = findings;
    this.edits = new ArrayList<>(macros.standIns());
    edits.addAll(Shims.of(text, dialect));
    edits.addAll(misprints.forParser(text, dialect));
  }

  Optional<CheckedSql> query() throws SQLException {
    Optional<Node> tree = new SelectParser(text, engine, dialect, findings).parse(edits);
    if (tree.isEmpty()) {
      return Optional.empty();
    }
    Analysis analysis = analysis(new Rows.Ids());
    Result result = new Queries(analysis).analyze(tree.get(), Scope.top(analysis.ids));
    Optional<Binder.BoundStatement> bound = bind(analysis, null);
    if (bound.isEmpty()) {
      return Optional.empty();
    }
    List<Engine.ResultColumn> types = bound.get().columns();
    boolean aligned =
        !result.open() && (types.isEmpty() || types.size() == result.columns().size());
    RowFacts facts = analysis.understood ? result.facts() : result.facts().uncertain();
    NamedRows table = result.with(aligned ? facts : RowFacts.NONE).open(analysis.ids, "the query");
    analysis.understood &= aligned;
    List<SqlValue> columns = new ArrayList<>();
    for (int i = 0; i < (aligned ? result.columns().size() : types.size()); i++) {
      Datum datum =
          aligned ? table.get(Integer.toString(i)) : unknownColumn(table.rows(), analysis);
      String name = types.isEmpty() ? result.columns().get(i).name() : types.get(i).name();
      columns.add(
          new SqlValue(
              FOLDS_BARE_NAMES.on(dialect) ? EngineNames.ofColumn(name, text) : name,
              types.isEmpty() ? "" : types.get(i).type(),
              datum));
    }
    return Optional.of(
        checked(
            analysis,
            tree.get(),
            columns,
            table.rows(),
            table::rows,
            bound.get().whole(),
            Nature.OTHER));
  }

  /** It may be any value of the query, and so one that a join repeats. */
  private static Datum unknownColumn(Rows rows, Analysis analysis) {
    Datum datum = rows.own(Family.OTHER, "row", new Trace(analysis.columnsRead, Set.of(), ""));
    return analysis.traits.contains(UserSql.Trait.JOIN)
        ? datum.with(
            datum
                .amount()
                .alsoAt(
                    List.of(new Home(Set.of(), "row of a joined table", Repetition.POSSIBLE_COPY))))
        : datum;
  }

  Optional<CheckedSql> expression(RowScope row, Purpose purpose) throws SQLException {
    Optional<Token> stray =
        text.strayBracket()
            .or(() -> text.code().stream().filter(token -> token.is(";")).findFirst());
    if (stray.isPresent()) {
      findings.add(
          Problem.SQL_SYNTAX,
          text.at(stray.get().start()),
          "Syntax error at \"" + stray.get().text() + "\". Write a single expression.");
      return Optional.empty();
    }
    isExpression = true;
    int end = text.value().length();
    edits.add(0, new Rewrite.Splice(0, 0, "SELECT ("));
    edits.add(new Rewrite.Splice(end, end, "\n)"));
    Optional<Node> tree = new SelectParser(text, engine, dialect, findings).parse(edits);
    if (tree.isEmpty()) {
      return Optional.empty();
    }
    Analysis analysis = analysis(row.ids());
    Scope scope = new Scope(null, row, Map.of(), Scope.Input.none(row.rows()));
    Expressions expressions = new Expressions(analysis, scope, List.of());
    expressions.group =
        purpose instanceof Purpose.OfGroup group ? Datum.ids(group.groups()) : Set.of();
    Node expression = tree.get().list("select_list").get(0);
    Datum datum = expressions.of(expression);

    misuse(expressions, purpose, analysis.understood)
        .ifPresent(cause -> analysis.errors.add(Finding.of(Problem.SQL_ERROR, text.at(0), cause)));
    if (purpose.equals(new Purpose.OfTest(true)) && analysis.understood) {
      Conditions.apply(expression, expressions);
    }
    if (analysis.rowUses.stream().anyMatch(use -> use.found().derivation().to().isUnknown())) {
      return Optional.empty();
    }
    supplyRow(analysis);
    Datum result =
        analysis.understood
            ? datum
            : row.rows()
                .own(datum.family(), "row", datum.trace())
                .with(datum.amount().doubted())
                .with(datum.span())
                .with(datum.unit());
    return bind(analysis, row)
        .map(
            bound ->
                checked(
                    analysis,
                    tree.get(),
                    List.of(
                        new SqlValue(
                            "",
                            bound.columns().isEmpty() ? "" : bound.columns().get(0).type(),
                            result)),
                    row.rows(),
                    () ->
                        analysis.understood
                            ? Conditions.passing(List.of(expression), expressions)
                            : row.rows(),
                    bound.whole(),
                    expressions.natureOf(expression)));
  }

  private static Optional<String> misuse(
      Expressions expressions, Purpose purpose, boolean understood) {
    if (expressions.unnested != null) {
      return Optional.of("This expression would multiply rows. Use @Unnest, or a @Query.");
    }
    if (purpose instanceof Purpose.OfGroup) {
      return expressions.aggregates || !understood
          ? Optional.empty()
          : Optional.of(
              "@Aggregate needs an aggregate function. Use @Sql for a value of each row.");
    }
    if (expressions.aggregates) {
      return Optional.of(
          "An aggregate function cannot stand here. Use @Aggregate, @Audit or a @Query.");
    }
    return purpose instanceof Purpose.OfTest && expressions.windows
        ? Optional.of(
            "A window function cannot stand in a predicate. Compute it in a component with @Sql, or"
                + " use a @Query.")
        : Optional.empty();
  }

  /** Binds the row's values as the columns of a subquery. */
  private void supplyRow(Analysis analysis) {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    for (Analysis.RowUse use : analysis.rowUses) {
      String column =
          Quoting.identifier(
              text.value().substring(use.start(), use.end()).toLowerCase(Locale.ROOT));
      columns.put(column, use.found().derivation().to());
      edits.add(new Rewrite.Splice(use.start(), use.end(), ROW + "." + column));
    }
    String row =
        columns.entrySet().stream()
            .map(
                column ->
                    ", CAST(NULL AS " + engine.type(column.getValue()) + ") AS " + column.getKey())
            .collect(joining());
    edits.add(
        new Rewrite.Splice(
            text.value().length(), text.value().length(), " FROM (SELECT 1" + row + ") AS " + ROW));
  }

  private Analysis analysis(Rows.Ids ids) {
    return new Analysis(text, new Rewrite(text.value(), edits), context, engine, dialect, ids);
  }

  /** Empty after an error. */
  private Optional<Binder.BoundStatement> bind(Analysis analysis, @Nullable RowScope row)
      throws SQLException {
    if (analysis.tables.stream().anyMatch(use -> use.relation().hasUnknownColumns())) {
      return Optional.empty();
    }
    if (analysis.aliasUses > Limit.SQL_ALIASES.most()) {
      findings.add(Limit.SQL_ALIASES.exceededAt(text.at(0)));
      return Optional.empty();
    }
    edits.addAll(analysis.aliases);
    edits.addAll(new Qualifiers(text, analysis.tables).declareIn(engine));
    Rewrite statement = new Rewrite(text.value(), edits);
    Engine.Binding binding = engine.bind(statement.result());
    List<Finding> errors = new Verdict(analysis, macros, row).errors(binding.error(), statement);
    if (!errors.isEmpty()) {
      errors.forEach(findings::add);
      return Optional.empty();
    }
    Binder.BoundStatement bound = new Binder(engine, analysis).bind(statement, binding);
    bound.error().ifPresent(findings::add);
    return bound.error().isEmpty() ? Optional.of(bound) : Optional.empty();
  }

  private CheckedSql checked(
      Analysis analysis,
      Node tree,
      List<SqlValue> columns,
      Rows rows,
      Supplier<Rows> passing,
      boolean bound,
      Nature nature) {
    List<Rewrite.Splice> output = new ArrayList<>(macros.output());
    output.addAll(analysis.aliases);
    output.addAll(TimeMacros.corrections(analysis, macros));
    List<Analysis.TableUse> named =
        analysis.tables.stream()
            .filter(use -> !use.written().schema().equals(Analysis.THIS_SCHEMA))
            .toList();

    output.addAll(new Qualifiers(text, named).prefixesOfColumns());
    List<Rewrite.Splice> respellings = misprints.corrections(text, dialect);
    DeclaredColumns declared = new DeclaredColumns(analysis, tree, settings);
    List<Emission.TableText> tables =
        named.stream().map(use -> declared.around(use, Emission.TableText.of(text, use))).toList();
    List<Relation> relations = named.stream().map(Analysis.TableUse::relation).distinct().toList();
    List<UserSql.Part> parts =
        Emission.parts(text, settings, output, respellings, analysis.rowUses, tables);
    UserSql sql =
        new UserSql(
            isExpression ? Emission.asOperand(text, parts) : parts,
            relations.stream().map(Relation::name).toList(),
            new ColumnSearch(analysis, tree).read(parts, declared.listed),
            bound ? UserSql.Checked.FULLY : UserSql.Checked.PARTLY,
            analysis.traits);
    return new CheckedSql(
        sql,
        columns,
        rows,
        passing,
        relations,
        analysis.columnsRead,
        analysis.doubtsAbout(columns.stream().map(SqlValue::datum).toList()),
        nature);
  }
}
