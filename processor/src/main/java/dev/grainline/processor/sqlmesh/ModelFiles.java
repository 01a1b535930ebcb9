package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.raw;

import dev.grainline.internal.dialect.EngineTrait;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.lower.FileNeeds;
import dev.grainline.processor.lower.Partitions;
import dev.grainline.processor.lower.Values;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.UserSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the files of one model: its own, those of its companions, and its audits. */
final class ModelFiles {
  private final SqlMeshSpelling spelling;
  private final SqlDialect dialect;
  private final SqlPrinter printer;
  private final Model model;
  private final Options options;
  private final ModelGraph graph;
  private final List<String> sourceCalls;
  private final Audits audits;
  private final Storage storage;
  private final Build build;

  ModelFiles(SqlMeshSpelling spelling, Model model, ModelGraph graph, List<String> sourceCalls) {
    this.spelling = spelling;
    this.dialect = spelling.dialect();
    this.printer = spelling.printer();
    this.model = model;
    this.options = model.options();
    this.graph = graph;
    this.sourceCalls = sourceCalls;
    this.audits =
        new Audits(
            model.relation().isForeign()
                ? spelling.at(SqlMeshSpelling.Site.WITHOUT_MACROS)
                : spelling,
            model);
    this.storage = new Storage(dialect, model);
    this.build = Build.of(dialect, model, rule -> Companions.runsApart(model, rule, graph));
  }

  void add() {
    if (Stream.of(model.userSql(), options.before(), options.after())
        .flatMap(List::stream)
        .anyMatch(MacroUses::mayBeInLambda)) {
      MacroFile.LAMBDAS.addTo(spelling.files());
    }
    Companions.checking(model, graph).forEach(this::checks);
    if (model.relation().owner() == Relation.Owner.EXTERNAL) {
      spelling
          .files()
          .put(
              ExternalModels.path(model),
              ExternalModels.entry(dialect, model, audits.calls(tests(model.name()))));
    }
    for (Build.TableStep step : build.steps()) {
      Companion companion = step.companion();
      save(companion == null ? main(step) : companion(step, companion));
    }
  }

  private ModelFile main(Build.TableStep step) {
    ModelFile file = open(step, model.description());
    file.describe(step.columns());
    boolean byTime = step.kind() instanceof Kind.ByTime;
    file.schedule(options, byTime);
    if (byTime && !options.schedule().pastStart().equals(options.start())) {
      MacroFile.FIRST_INTERVAL.addTo(spelling.files());
    }
    file.property("grain", storage.versionKey().stream().map(Quoting::identifier).toList());
    if (dialect.hasPartitions() && !options.properties().containsKey("partitioned_by")) {
      file.property("partitioned_by", Partitions.of(model));
    }
    HistoryQuery history = new HistoryQuery(spelling, model);
    Select query = step.query();
    boolean stateful = step.kind().isStateful();
    if (query != null) {
      query = stateful ? history.select(query) : query;
      file.declare(history.columns());
    }
    HeldKeys held = new HeldKeys(spelling, model);
    List<String> awaited =
        new ArrayList<>(dependencies(tests(step.table()), stateful ? null : query));
    if (held.reopened().isPresent()) {
      awaited.add(SqlMeshSpelling.name(held.rejected()));
    }
    file.property("depends_on", withUsers("depends_on", awaited));
    List<String> calls = new ArrayList<>(stateful ? audits.ofStatefulTable() : List.of());
    calls.addAll(audits.calls(tests(step.table())));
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
    options.before().forEach(sql -> file.statement(statement(sql)));
    history.listPresent().ifPresent(file::statement);
    fill(file, query);
    history.restoreNulls().ifPresent(file::statement);
    held.reopened().ifPresent(file::statement);
    history.orderVersions().ifPresent(file::statement);
    if (model.body() instanceof Body.FileRead read) {
      file.statement(
          MacroFile.FILES.use(
              spelling.files(),
              Stream.concat(
                      Stream.of(model.name().toString()),
                      FileNeeds.of(model, read).entrySet().stream()
                          .map(
                              need -> Identifiers.lowerName(need.getValue()) + ":" + need.getKey()))
                  .toList()));
    }
    if (dialect.hasIndexes()) {
      options
          .indexes()
          .forEach(columns -> file.statement(MacroFile.INDEX.use(spelling.files(), columns)));
    }
    options.after().forEach(sql -> file.statement(statement(sql)));
    return file;
  }

  private ModelFile companion(Build.TableStep step, Companion companion) {
    ModelFile file = open(step, description(companion));
    file.schedule(options, step.kind() instanceof Kind.ByTime);
    boolean isGate = companion == Companion.STAGED;
    if (isGate) {
      file.property("grain", model.loadKey().stream().map(Quoting::identifier).toList());
    }
    if (step.query() != null) {
      file.declare(step.columns());
      List<String> awaited = dependencies(tests(step.table()), step.query());
      file.property("depends_on", isGate ? withUsers("depends_on", awaited) : awaited);
      file.property("audits", audits.calls(tests(step.table())));
      sourceCalls.forEach(file::statement);
    }
    fill(file, step.query());
    return file;
  }

  private void checks(Companion companion, List<Rule> rules) {
    ModelFile file =
        new ModelFile(dialect, companion.of(model.home()), "FULL", description(companion));
    file.schedule(options, false);
    String table = SqlMeshSpelling.name(model.name());
    if (graph.precedesReaders(model, rules.get(0))) {
      file.tags(options, "grainline_guards:" + table);
    }
    sourceCalls.forEach(file::statement);
    List<Build.RuleTest> tests =
        build.tests().stream().filter(test -> rules.contains(test.rule())).toList();
    file.property(
        "depends_on", Stream.concat(Stream.of(table), dependencies(tests, null).stream()).toList());
    file.property("audits", audits.calls(tests));
    file.statement(
        printer.print(
            Select.of(
                List.of(new Select.Item(cast(raw("TRUE"), ColumnType.Scalar.BOOLEAN), "checked")),
                null)));
    save(file);
  }

  private String description(Companion companion) {
    return switch (companion) {
      case STAGED -> "Each load of " + model.name() + ", audited before it is merged.";
      case REJECTED -> "The rows that " + model.name() + " has in quarantine.";
      case CHECKS, GUARD ->
          "Runs the audits of " + model.name() + " that must wait for other models.";
      case TEXT -> "The text of " + seed().path() + ", for " + model.name() + ".";
    };
  }

  private ModelFile open(Build.TableStep step, String description) {
    if (step.query() != null) {
      return new ModelFile(dialect, step.table(), step.kind().match(storage), description);
    }
    String kind =
        ModelFile.list(
            "SEED ",
            List.of(
                "path " + Quoting.property("../../" + seed().path()),
                "csv_settings (keep_default_na = FALSE, na_values = (''))"));
    ModelFile file = new ModelFile(dialect, step.table(), kind, description);
    file.columns(step.columns());
    return file;
  }

  /** Adds the query, or what loads the seed. */
  private void fill(ModelFile file, @Nullable Select query) {
    if (query == null) {
      file.statement("@INSERT_SEED()");
      file.statement(MacroFile.SEED_TEXT.use(spelling.files(), List.of(file.name.toString())));
      return;
    }
    SqlPrinter ofQuery = spelling.at(SqlMeshSpelling.Site.QUERY).printer();
    boolean isView = model.kind() instanceof Kind.AsView;
    file.statement(
        isView && EngineTrait.KEEPS_VIEWS_AS_TEXT.on(dialect.engine())
            ? ofQuery.aliasing().print(query)
            : ofQuery.print(query));
    // SQLMesh makes such a view once, which would keep the time of that run for good.
    if (isView
        && EngineTrait.DROPS_DEPENDENT_VIEWS.on(dialect.engine())
        && model.querySql().anyMatch(MacroUses::followsClock)) {
      file.statement(
          "@IF(\n@runtime_stage = 'evaluating',\nCREATE OR REPLACE VIEW @this_model AS\n"
              + printer.print(query)
              + "\n)");
    }
  }

  private String statement(UserSql sql) {
    return printer.print(Values.of(dialect, "", "").user(sql), "").stripLeading();
  }

  private List<Build.RuleTest> tests(TableName table) {
    return build.tests().stream()
        .filter(test -> test.table().equals(table) && !test.afterwards())
        .toList();
  }

  private List<String> dependencies(List<Build.RuleTest> tests, @Nullable Select query) {
    return HiddenReads.of(model, tests, query).stream()
        .map(SqlMeshSpelling::name)
        .sorted()
        .toList();
  }

  private List<String> withUsers(String property, List<String> ours) {
    String theirs = options.properties().get(property);
    return theirs == null
        ? ours
        : Stream.concat(
                ours.stream(), Stream.of(theirs.replaceFirst("(?s)^[(\\[](.*)[)\\]]$", "$1")))
            .toList();
  }

  private Body.SeedFile seed() {
    return (Body.SeedFile) model.body();
  }

  private void save(ModelFile file) {
    spelling.files().put(Companions.pathOf(file.name), file.content());
  }
}
