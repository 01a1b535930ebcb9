package dev.grainline.processor.run;

import dev.grainline.OnFail;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.processor.dbt.DbtNames;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.sqlmesh.AuditName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a command of dbt did with each node.
 *
 * @param notes the warnings that macros printed
 */
record DbtResults(List<Ran> nodes, List<String> notes) {
  /** A model goes by its table, and a test by its file. */
  record Ran(String name, boolean isTest, String status, int failures, String message) {}

  /** A rule, by the names that it has in an outcome under SQLMesh. */
  private record AuditOf(String table, String audit) {}

  /**
   * So that one expectation serves both tools. {@code backfills} lists the tables that were built.
   */
  Outcome asOutcome(Engine engine, List<Model> models) {
    Map<String, AuditOf> audits = audits(engine, models);
    Map<String, Map<String, Integer>> failed = new TreeMap<>();
    Map<String, Map<String, Integer>> warned = new TreeMap<>();
    Map<String, String> errors = new TreeMap<>();
    for (Ran node : nodes) {
      AuditOf of = audits.getOrDefault(node.name(), new AuditOf(node.name(), node.name()));
      if (node.status().equals("error")) {
        errors.putIfAbsent(of.table(), node.message());
      } else if (node.failures() > 0) {
        (node.status().equals("warn") ? warned : failed)
            .computeIfAbsent(of.table(), unused -> new TreeMap<>())
            .put(of.audit(), node.failures());
      }
    }
    List<String> built =
        nodes.stream().filter(node -> node.status().equals("success")).map(Ran::name).toList();
    return new Outcome(failed, warned, errors, Map.of(), built, notes);
  }

  private static Map<String, AuditOf> audits(Engine engine, List<Model> models) {
    ModelGraph graph = new ModelGraph(models);
    SqlDialect dialect = SqlDialect.of(engine.dialect());
    Map<String, AuditOf> audits = new HashMap<>();
    for (Model model : models) {
      for (String rule : List.of("files_whole", "files_complete")) {
        audits.put(DbtNames.testPath(model, rule), new AuditOf(model.name().toString(), rule));
      }
      if (model.kind().isStateful()) {
        for (Build.RuleTest test : Build.ofAccumulated(dialect, model)) {
          audits.put(
              DbtNames.testPath(model, test.rule().name()),
              new AuditOf(model.name().toString(), AuditName.of(model, test.rule()).global()));
        }
      }
      Build.of(dialect, model, rule -> graph.runsAfterwards(model, rule))
          .tests()
          .forEach(
              test ->
                  audits.put(
                      DbtNames.testPath(model, test.rule().name()),
                      new AuditOf(test.table().toString(), audit(model, test))));
    }
    return audits;
  }

  private static String audit(Model model, Build.RuleTest test) {
    Claim claim = test.rule().claim();
    List<String> grain = model.relation().grain();
    String twin = test.rule().onFail() == OnFail.WARN ? "_non_blocking" : "";
    boolean mayBeBuiltIn = !model.relation().isForeign() && !test.afterwards();
    if (mayBeBuiltIn && claim instanceof Claim.Present present) {
      return "not_null" + twin + "(" + present.column() + ")";
    }
    if (mayBeBuiltIn && claim instanceof Claim.Among among) {
      return "accepted_values" + twin + "(" + among.column() + ")";
    }
    if (mayBeBuiltIn
        && claim instanceof Claim.OnePerGrain
        && !grain.isEmpty()
        && (!(model.kind() instanceof Kind.ByTime byTime) || grain.contains(byTime.column()))) {
      return "unique_combination_of_columns(" + String.join(", ", grain) + ")";
    }
    return AuditName.of(model, test.rule()).global();
  }
}
