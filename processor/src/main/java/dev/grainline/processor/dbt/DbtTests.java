package dev.grainline.processor.dbt;

import static dev.grainline.internal.sqltree.Exprs.table;

import dev.grainline.OnFail;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.lower.FileNeeds;
import dev.grainline.processor.lower.FilePaths;
import dev.grainline.processor.lower.LoadInterval;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import java.util.Map;
import java.util.function.Function;

/** The tests of one record: a query for each rule, which fails or warns if it finds a row. */
record DbtTests(DbtSpelling spelling, Build build) {
  void add() {
    Model model = spelling.model();
    build.tests().forEach(this::add);
    if (model.kind().isStateful()) {
      Build.ofAccumulated(spelling.nodes().dialect, model).forEach(this::add);
    }
    if (model.body() instanceof Body.FileRead file) {
      addFileTests(file);
    }
  }

  private void add(Build.RuleTest test) {
    Model model = spelling.model();
    String table = spelling.nodes().call(test.table());
    Expr rows = model.relation().isForeign() ? table(model.name()) : Jinja.code(table);
    String range = "";
    if (model.kind() instanceof Kind.ByTime byTime) {
      range = new StepConfig(spelling, build.steps().get(0)).range(table) + "\n";
      rows = LoadInterval.rows(rows, model.relation().columns(), model, byTime);
    }
    // Its query need not read the table that it is about.
    save(
        test.rule().name(),
        test.rule().onFail(),
        "-- depends_on: {{ "
            + table
            + " }}\n"
            + range
            + "\n"
            + spelling.about(rows).print(test.offenders()));
  }

  private void addFileTests(Body.FileRead file) {
    Model model = spelling.model();
    Map<String, FileNeeds.Need> needs = FileNeeds.of(model, file);
    Function<FileNeeds.Need, String> columns =
        need -> Jinja.list(needs.keySet().stream().filter(column -> needs.get(column) == need));
    String rows =
        Jinja.expression(
            spelling.printer().oneLine(new Hole.FileRows(FilePaths.of(file), file.shape())));
    MacroSource.FILES.addTo(spelling.files(), spelling.nodes().dialect);
    String call =
        "-- depends_on: {{ "
            + spelling.nodes().call(model.name())
            + " }}\n\n{{ gl_file_faults("
            + rows
            + ", "
            + columns.apply(FileNeeds.Need.REQUIRED)
            + ", "
            + columns.apply(FileNeeds.Need.NULLABLE)
            + ", ";
    save("files_whole", OnFail.BLOCK, call + "true) }}");
    if (needs.containsValue(FileNeeds.Need.NULLABLE)) {
      save("files_complete", OnFail.WARN, call + "false) }}");
    }
  }

  private void save(String rule, OnFail onFail, String text) {
    spelling
        .files()
        .put(
            DbtNames.testPath(spelling.model(), rule),
            "{{ config(severity='"
                + (onFail == OnFail.WARN ? "warn" : "error")
                + "', tags=['grainline']) }}\n"
                + text
                + "\n");
  }
}
