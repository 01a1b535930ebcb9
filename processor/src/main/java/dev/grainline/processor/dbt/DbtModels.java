package dev.grainline.processor.dbt;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static java.util.stream.Collectors.joining;

import dev.grainline.OnFail;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.lower.HistoryMerge;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The models that fill the tables of one record. */
record DbtModels(DbtSpelling spelling, Build build) {
  void add() {
    Model model = spelling.model();
    for (Build.TableStep step : build.steps()) {
      StepConfig config = new StepConfig(spelling, step);
      spelling
          .files()
          .put(
              DbtNames.path(step.table(), ".sql"),
              config.block()
                  + awaited(step)
                      .map(table -> "-- depends_on: {{ " + spelling.nodes().call(table) + " }}\n")
                      .collect(joining())
                  + "\n"
                  + body(step, config)
                  + "\n");
      if (step.kind() instanceof Kind.ByTime) {
        TableName loaded = step.table().withSuffix(DbtNames.LOADED);
        spelling
            .files()
            .put(
                DbtNames.path(loaded, ".sql"),
                StepConfig.block(loaded, model.options(), Map.of("materialized", "'table'"))
                    + "\n-- How far "
                    + step.table()
                    + " is loaded. It is built only once that has passed its tests.\n"
                    + config.range(spelling.nodes().call(step.table()))
                    + "\n{{ gl_loaded("
                    + spelling.nodes().call(step.table())
                    + ", "
                    + DbtSpelling.RANGE
                    + ", "
                    + config.columns(step.columns())
                    + ") }}\n");
      }
    }
    if (!build.steps().isEmpty()) {
      spelling
          .files()
          .put(
              DbtNames.path(model.name(), ".yaml"),
              DbtYaml.model(spelling.nodes().settings.dialect(), model));
    }
  }

  /**
   * A failed test stops only what is built from all the tables that it reads, so a table waits for
   * those of its tests, and of its sources'.
   */
  private Stream<TableName> awaited(Build.TableStep step) {
    Model model = spelling.model();
    ModelGraph graph = spelling.nodes().graph;
    Stream<Rule> own =
        build.tests().stream()
            .filter(test -> test.table().equals(step.table()) && !test.afterwards())
            .map(Build.RuleTest::rule);
    boolean readsInputs = step.companion() != null || !model.kind().isStateful();
    Stream<Rule> ofSources =
        model.reads().stream()
            .filter(table -> readsInputs)
            .flatMap(table -> graph.model(table).stream())
            .filter(source -> source.relation().isForeign())
            .flatMap(
                source ->
                    source.rules().stream()
                        .filter(
                            rule ->
                                rule.onFail() == OnFail.BLOCK
                                    && !graph.runsAfterwards(source, rule)));
    return Stream.concat(own, ofSources)
        .flatMap(rule -> rule.tables().stream())
        .filter(table -> !table.equals(model.name()))
        .distinct()
        .sorted(Comparator.comparing(TableName::toString));
  }

  private String body(Build.TableStep step, StepConfig config) {
    Model model = spelling.model();
    Select query = step.query();
    if (query == null) {
      MacroSource.SEED.addTo(spelling.files(), spelling.nodes().dialect);
      return "{{ gl_seed("
          + Jinja.string(((Body.SeedFile) model.body()).path())
          + ", "
          + Jinja.list(step.columns().stream().map(Column::name))
          + ") }}";
    }
    if (step.kind() instanceof Kind.History history) {
      HistoryMerge merge = new HistoryMerge(spelling.nodes().dialect, model, history);
      DbtSpelling ofStored = spelling.with(model.name(), Jinja.code("stored"));
      // Only the later loads read the quarantine, and dbt must see that from the first.
      String quarantine =
          model.quarantines()
              ? "-- depends_on: {{ "
                  + spelling.nodes().call(Companion.REJECTED.of(model.home()))
                  + " }}\n"
              : "";
      return quarantine
          + "{{ gl_keeps_rows() }}{% if is_incremental() %}\n{% set stored = gl_stored("
          + config.columns(model.relation().readableColumns())
          + ") %}\n"
          + ofStored.print(merge.of(query, false))
          + "\n{% else %}\n"
          + spelling.print(merge.first(query))
          + "\n{% endif %}";
    }
    // A reference to its own table would be a cycle. The quarantine sees that table as the last run
    // left it.
    Expr itself =
        Jinja.code(
            step.companion() == null
                ? "this"
                : "gl_earlier("
                    + Jinja.string(model.name().table())
                    + ", "
                    + config.columns(model.relation().columns())
                    + ")");
    String sql = spelling.with(model.name(), itself).print(typed(query, step.columns()));
    return step.kind() instanceof Kind.ByTime byTime
        ? config.loading(byTime) + config.range("this") + "\n" + sql
        : sql;
  }

  /** The table takes its types from its query. */
  private static Select typed(Select query, List<Column> columns) {
    return query.selecting(
        IntStream.range(0, columns.size())
            .mapToObj(
                at ->
                    new Select.Item(
                        cast(query.items().get(at).value(), columns.get(at).type()),
                        columns.get(at).name()))
            .toList());
  }
}
