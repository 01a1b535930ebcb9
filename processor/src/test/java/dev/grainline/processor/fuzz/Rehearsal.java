package dev.grainline.processor.fuzz;

import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import dev.grainline.processor.runner.Needs;
import dev.grainline.processor.runner.RecordRows;
import dev.grainline.processor.runner.Sandbox;
import dev.grainline.processor.runner.Simulation;
import dev.grainline.processor.runner.Violation;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Takes a project through its loads once more, as a model test would, and holds that against
 * SQLMesh.
 */
record Rehearsal(Accepted accepted, Engine engine, int loads) {

  /** On DuckDB it runs in the embedded database, and on PostgreSQL in one beside SQLMesh's. */
  List<String> differences(LiveProject live, Outcome last) throws SQLException {
    String url = live.releaseToJdbc();
    try (Connection theirs = DriverManager.getConnection(url);
        Sandbox real = Sandbox.in(theirs, engine.dialect())) {
      if (engine == Engine.DUCKDB) {
        real.execute("SET file_search_path = " + Quotes.sql(live.folder().toString()));
        try (Sandbox own = Sandbox.embedded(engine.dialect())) {
          return differences(own, real, last);
        }
      }
      String beside = theirs.getCatalog() + "_rehearsal";
      real.execute("CREATE DATABASE " + beside);
      try (Connection ours =
          DriverManager.getConnection(url.replace(theirs.getCatalog(), beside))) {
        List<String> found;
        try (Sandbox own = Sandbox.in(ours, engine.dialect())) {
          found = differences(own, real, last);
        }
        compare(
            "what is left",
            List.of("public"),
            Sandbox.in(ours, engine.dialect())
                .query(
                    "SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_)'",
                    row -> row.getString(1)),
            found);
        return found;
      } finally {
        real.execute("DROP DATABASE " + beside);
      }
    }
  }

  private List<String> differences(Sandbox own, Sandbox real, Outcome last) throws SQLException {
    Warehouse warehouse = accepted.output().warehouse();
    List<Model> models = warehouse.models();
    Simulation simulation =
        new Simulation(own, new Needs(warehouse, warehouse.graph(), Set.of()), models);
    simulation.createTables();
    List<Violation> violations = List.of();
    for (int load = 0; load < loads; load++) {
      for (Model input : models.stream().filter(Needs::isInput).toList()) {
        own.replaceRows(input.name(), values(input, load));
      }
      violations = simulation.run(Table.timeOf(load));
    }
    List<String> found = new ArrayList<>();
    simulation.anyObstacle().ifPresent(found::add);
    compare("failures", counts(last.failed()).keySet(), counts(violations, true).keySet(), found);
    compare("warnings", counts(last.warned()), counts(violations, false), found);
    for (Model model : models.stream().filter(model -> !Needs.isInput(model)).toList()) {
      for (Relation table :
          model.quarantines()
              ? List.of(model.relation(), Rejected.relation(model))
              : List.of(model.relation())) {
        compare(table.name().toString(), rows(real, table), rows(own, table), found);
      }
    }
    return found;
  }

  private String values(Model input, int load) {
    Table table =
        accepted.project().tables().stream()
            .filter(any -> input.relation().simpleName().equals(any.record()))
            .findFirst()
            .orElseThrow();
    return Loader.values(table, table.loads().get(load), engine);
  }

  private static List<String> rows(Sandbox sandbox, Relation table) throws SQLException {
    return RecordRows.texts(sandbox, table, table.columns()).stream()
        .map(Object::toString)
        .sorted()
        .toList();
  }

  private static Map<String, Long> counts(Map<String, Map<String, Integer>> byTable) {
    Map<String, Long> counts = new TreeMap<>();
    byTable.forEach(
        (table, audits) ->
            audits
                .values()
                .forEach(
                    count ->
                        counts.merge(
                            table.replaceFirst("__(staged|checks)$", ""),
                            (long) count,
                            Long::sum)));
    return counts;
  }

  private static Map<String, Long> counts(List<Violation> violations, boolean blocking) {
    Map<String, Long> counts = new TreeMap<>();
    violations.stream()
        .filter(found -> found.blocks() == blocking)
        .forEach(found -> counts.merge(found.model().toString(), found.count(), Long::sum));
    return counts;
  }

  private static void compare(String what, Object expected, Object rehearsed, List<String> found) {
    if (!expected.equals(rehearsed)) {
      found.add(
          "In a model test, " + what + " is\n  " + rehearsed + "\nand should be\n  " + expected);
    }
  }
}
