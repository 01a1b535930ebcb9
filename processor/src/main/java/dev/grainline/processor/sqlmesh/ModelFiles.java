package dev.grainline.processor.sqlmesh;

import static dev.grainline.processor.sqltree.Exprs.cast;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static java.util.stream.Collectors.toSet;

import dev.grainline.OnFail;
import dev.grainline.processor.dialect.PostgresDialect;
import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.lower.HeldKeys;
import dev.grainline.processor.lower.HistoryQuery;
import dev.grainline.processor.lower.ModelQuery;
import dev.grainline.processor.lower.Slice;
import dev.grainline.processor.lower.Values;
import dev.grainline.processor.lower.VersionOrder;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.MacroUses;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import dev.grainline.processor.sqltree.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All the files of one model: its own, those of its companions, and its audits. */
final class ModelFiles {
  private static final Expr THIS_MODEL = raw("@this_model");
  private static final Pattern CTE =
      Pattern.compile(
          "(?i)\\b(\\w++)\"?\\s*+(?:\\([^()]*+\\)\\s*+)?AS\\s*+(?:(?:NOT\\s+)?MATERIALIZED\\s*)?\\(");

  private final SqlDialect dialect;
  private final Model model;
  private final Options options;
  private final Map<String, String> files;
  private final Audits audits;
  private final Storage storage;
  private final List<Rule> own = new ArrayList<>();
  private final Map<Companion, List<Rule>> apart;
  private final ModelGraph graph;
  private final List<String> sourceCalls;

  ModelFiles(
      SqlDialect dialect,
      Model model,
      ModelGraph graph,
      List<String> sourceCalls,
      Map<String, String> files) {
    this.dialect = dialect;
    this.model = model;
    this.options = model.options();
    this.files = files;
    this.audits = new Audits(dialect, model, files);
    this.storage = new Storage(dialect, model);
    this.graph = graph;
    this.sourceCalls = sourceCalls;
    this.apart = Companion.checking(model, graph);
    model.rules().stream()
        .filter(rule -> rule.onFail() != OnFail.QUARANTINE && !graph.runsApart(model, rule))
        .forEach(own::add);
  }

  void add() {
    apart.forEach(this::checks);
    if (model.relation().isForeign()) {
      if (model.relation().owner() == Relation.Owner.EXTERNAL) {
        files.put(
            ExternalModels.path(model),
            ExternalModels.entry(dialect, model, audits.calls(own, host(model.name()))));
      }
      return;
    }
    if (model.quarantines()) {
      rejected();
    }
    if (model.body() instanceof Body.SeedFile seed && !seed.isPlainText()) {
      ModelFile text =
          seed(
              Companion.TEXT.of(model.home()),
              seed,
              "The text of " + seed.path() + ", for " + model.name() + ".");
      text.schedule(options, false);
      loadSeed(text);
      save(text);
    }
    main();
  }

  private void main() {
    Body.SeedFile seed =
        model.body() instanceof Body.SeedFile file && file.isPlainText() ? file : null;
    ModelFile file =
        seed != null
            ? seed(model.name(), seed, model.description())
            : new ModelFile(dialect, model.name(), storage.kind(), model.description());
    file.describe(model.relation().columns());
    boolean byTime = model.kind() instanceof Kind.ByTime;
    file.schedule(options, byTime);
    if (byTime && !options.schedule().pastStart().equals(options.start())) {
      MacroFile.FIRST_INTERVAL.addTo(files);
    }
    List<String> grain = new ArrayList<>(model.relation().grain());
    if (model.relation().history()) {
      grain.add(Relation.VALID_FROM.name());
    }
    file.property("grain", grain.stream().map(Quoting::identifier).toList());
    if (dialect.hasPartitions() && !options.properties().containsKey("partitioned_by")) {
      file.property("partitioned_by", storage.partitions());
    }

    boolean stateful = model.kind().isStateful();
    List<Rule> here = own.stream().filter(rule -> !stateful || needsAccumulatedRows(rule)).toList();
    if (stateful) {
      gate(own.stream().filter(rule -> !here.contains(rule)).toList());
    }
    List<String> calls = new ArrayList<>(stateful ? audits.ofStatefulTable() : List.of());
    calls.addAll(audits.calls(here, host(model.name())));
    HistoryQuery history = new HistoryQuery(dialect, model);
    String sql =
        seed != null ? "" : declared(file, stateful ? history.select() : select(Slice.KEPT));
    HeldKeys held = new HeldKeys(dialect, model);
    List<String> awaited = new ArrayList<>(dependencies(here, sql));
    if (held.reopened().isPresent()) {
      awaited.add(SqlPrinter.print(Values.table(held.rejected()), ""));
    }
    file.property("depends_on", withUsers("depends_on", awaited));
    file.property("audits", withUsers("audits", calls));
    options
        .properties()
        .forEach(
            (key, value) -> {
              if (!Set.of("depends_on", "audits").contains(key)) {
                file.property(key, value);
              }
            });

    sourceCalls.forEach(file::statement);
    options.before().forEach(file::statement);

    if (seed != null) {
      loadSeed(file);
    } else {
      file.statement(sql);
    }
    history.restoreNulls().ifPresent(file::statement);
    held.reopened().ifPresent(file::statement);
    if (model.relation().history()) {
      file.statement(new VersionOrder(dialect, model).repair());
    }
    renewView(file, sql);
    if (model.body() instanceof Body.FileRead read) {
      FileReaders.addTo(files, dialect.files().orElseThrow());
      file.statement(MacroFile.FILES.use(files, FileNeeds.of(model, read)));
    }
    if (dialect.hasIndexes()) {
      options.indexes().forEach(columns -> file.statement(MacroFile.INDEX.use(files, columns)));
    }
    options.after().forEach(file::statement);
    save(file);
  }

  /** SQLMesh makes a PostgreSQL view once, which would keep the time of that run for good. */
  private void renewView(ModelFile file, String sql) {
    if (model.kind() instanceof Kind.AsView
        && dialect instanceof PostgresDialect
        && model.withRules(model.quarantineRules()).userSql().stream()
            .anyMatch(MacroUses::followsClock)) {
      file.statement(
          "@IF(\n@runtime_stage = 'evaluating',\nCREATE OR REPLACE VIEW @this_model AS\n"
              + sql
              + "\n)");
    }
  }

  private boolean needsAccumulatedRows(Rule rule) {
    return rule.tables().contains(model.name())
        || (rule.claim() instanceof Claim.FindsNothing audit && audit.readsValidity());
  }

  private void gate(List<Rule> rules) {
    TableName name = Companion.STAGED.of(model.home());
    ModelFile file =
        new ModelFile(
            dialect,
            name,
            "FULL",
            "Each load of " + model.name() + ", audited before it is merged.");
    file.schedule(options, false);
    file.property("grain", model.relation().grain().stream().map(Quoting::identifier).toList());
    String sql = declared(file, select(Slice.KEPT));
    file.property("depends_on", withUsers("depends_on", dependencies(rules, sql)));
    file.property("audits", audits.calls(rules, host(name)));
    sourceCalls.forEach(file::statement);
    file.statement(sql);
    save(file);
  }

  private void rejected() {
    String kind =
        Rejected.timeColumn(model) != null || model.kind() instanceof Kind.AsView
            ? storage.kind()
            : "FULL";
    ModelFile file =
        new ModelFile(
            dialect,
            Companion.REJECTED.of(model.home()),
            kind,
            "The rows that " + model.name() + " has in quarantine.");
    file.schedule(options, Rejected.timeColumn(model) != null);
    String sql = declared(file, select(Slice.REJECTED));
    file.property("depends_on", dependencies(List.of(), sql));
    sourceCalls.forEach(file::statement);
    file.statement(sql);
    renewView(file, sql);
    save(file);
  }

  private void checks(Companion companion, List<Rule> rules) {
    TableName name = companion.of(model.home());
    ModelFile file =
        new ModelFile(
            dialect,
            name,
            "FULL",
            "Runs the audits of " + model.name() + " that must wait for other models.");
    file.schedule(options, false);
    Expr table = Values.table(model.name());
    if (graph.precedesReaders(model, rules.get(0))) {
      file.tags(options, "grainline_guards:" + SqlPrinter.print(table, ""));
    }
    sourceCalls.forEach(file::statement);
    file.property(
        "depends_on",
        Stream.concat(Stream.of(SqlPrinter.print(table, "")), dependencies(rules, "").stream())
            .toList());
    file.property(
        "audits",
        audits.calls(rules, new Audits.Host(name, table, table, model.relation().history())));
    file.statement(
        SqlPrinter.print(
            Select.of(List.of(new Select.Item(cast(raw("TRUE"), "BOOLEAN"), "checked")), null)));
    save(file);
  }

  private Audits.Host host(TableName table) {
    // In the audits of a time-incremental model, @this_model is only the range just loaded.
    return new Audits.Host(
        table,
        THIS_MODEL,
        model.kind() instanceof Kind.ByTime ? Values.table(table) : THIS_MODEL,
        model.relation().history() && table.equals(model.name()));
  }

  private static String declared(ModelFile file, Select query) {
    file.declare(query);
    return SqlPrinter.print(query);
  }

  private Select select(Slice slice) {
    return new ModelQuery(dialect, model).select(slice);
  }

  /**
   * The tables that SQLMesh does not find by itself: those that an audit names, and those of the
   * query that share their name with one of its CTEs.
   */
  private List<String> dependencies(List<Rule> audited, String query) {
    Set<String> ctes =
        CTE.matcher(query.toUpperCase(Locale.ROOT).contains("WITH") ? query : "")
            .results()
            .map(cte -> cte.group(1).toLowerCase(Locale.ROOT))
            .collect(toSet());
    Stream<TableName> shadowed =
        Stream.concat(model.reads().stream(), tables(model.quarantineRules()))
            .filter(table -> ctes.contains(table.table().toLowerCase(Locale.ROOT)));
    return Stream.concat(tables(audited), shadowed)
        .filter(table -> !table.equals(model.name()))
        .map(table -> SqlPrinter.print(Values.table(table), ""))
        .distinct()
        .sorted()
        .toList();
  }

  private static Stream<TableName> tables(List<Rule> rules) {
    return rules.stream().flatMap(rule -> rule.tables().stream());
  }

  private List<String> withUsers(String property, List<String> ours) {
    String theirs = options.properties().get(property);
    return theirs == null
        ? ours
        : Stream.concat(
                ours.stream(), Stream.of(theirs.replaceFirst("(?s)^[(\\[](.*)[)\\]]$", "$1")))
            .toList();
  }

  private ModelFile seed(TableName name, Body.SeedFile seed, String description) {
    String kind =
        ModelFile.list(
            "SEED ",
            List.of(
                "path " + Quoting.property("../../" + seed.path()),
                "csv_settings (keep_default_na = FALSE, na_values = (''))"));
    ModelFile file = new ModelFile(dialect, name, kind, description);
    file.property(
        "columns",
        seed.fields().stream()
            .map(
                field ->
                    Quoting.identifier(field.name()) + " " + dialect.type(ColumnType.Scalar.TEXT))
            .toList());
    return file;
  }

  private void loadSeed(ModelFile file) {
    file.statement("@INSERT_SEED()");
    file.statement(MacroFile.SEED_TEXT.use(files, List.of(file.name.toString())));
  }

  private void save(ModelFile file) {
    files.put(Output.pathOf(file.name), file.content());
  }
}
