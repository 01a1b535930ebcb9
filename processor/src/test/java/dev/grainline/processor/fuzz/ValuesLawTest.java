package dev.grainline.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.runner.Needs;
import dev.grainline.processor.runner.RecordRows;
import dev.grainline.processor.runner.Sandbox;
import dev.grainline.processor.runner.Simulation;
import dev.grainline.processor.runner.Violation;
import dev.grainline.processor.uses.Spot;
import dev.grainline.processor.uses.UseGraph;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Other values in one column of an input change only what is said to use that column, however many
 * steps away. It runs the models on DuckDB; {@code -Dgrainline.projects=50 -Dgrainline.columns=20}
 * tries more.
 */
class ValuesLawTest {
  private static final int PROJECTS = Integer.getInteger("grainline.projects", 2);
  private static final int COLUMNS = Integer.getInteger("grainline.columns", 12);
  private static final int LOADS = 2;

  /**
   * What the runs left.
   *
   * @param held the values of each column, and the offenders' count of each rule
   */
  private record Left(Map<Spot, List<String>> held, boolean blocked) {}

  private record InputColumn(Table table, Column column) {}

  private final Dice dice = new Dice(Long.getLong("grainline.seed", 1));
  private int trials;
  private int changed;
  private int far;

  @Test
  void forRandomProjects() throws SQLException {
    for (int i = 0; i < PROJECTS; i++) {
      RandomProject drawn = RandomProject.draw(dice, Engine.DUCKDB, 8, LOADS);
      check(
          Accepted.of(
              drawn.without(
                  drawn.tables().stream()
                      .filter(table -> table.expected().fails())
                      .map(Table::record)
                      .collect(toSet())),
              Engine.DUCKDB));
    }
    System.out.println(
        trials
            + " trials changed "
            + changed
            + " columns and rules, "
            + far
            + " of them indirectly");
    assertThat(far).isGreaterThan(0);
  }

  private void check(Accepted accepted) throws SQLException {
    Warehouse warehouse = accepted.output().warehouse();
    UseGraph graph = new UseGraph(warehouse);
    Left before = run(accepted, null);
    assertThat(before.blocked()).isFalse();
    List<InputColumn> inputs =
        warehouse.models().stream()
            .filter(Needs::isInput)
            .map(input -> table(accepted, input))
            .flatMap(
                table -> table.columns().stream().map(column -> new InputColumn(table, column)))
            .toList();
    for (InputColumn input : dice.shuffled(inputs).stream().limit(COLUMNS).toList()) {
      Left after = run(accepted, input);
      // A model that fails holds back all that waits for it, whatever that reads.
      if (after.blocked()) {
        continue;
      }
      trials++;
      Model source =
          warehouse.models().stream()
              .filter(model -> model.relation().simpleName().equals(input.table().record()))
              .findFirst()
              .orElseThrow();
      Spot moved =
          Spot.column(
              source.name(),
              source.relation().columnAt(input.column().path()).orElseThrow().name());
      Map<Spot, Integer> steps = new HashMap<>(Map.of(moved, 0));
      graph.consequences(moved, "").forEach(each -> steps.put(each.spot(), each.steps()));
      for (Spot spot : Sets.union(before.held().keySet(), after.held().keySet())) {
        if (!Objects.equals(before.held().get(spot), after.held().get(spot))) {
          Integer away =
              steps.getOrDefault(spot, steps.get(new Spot(Spot.Species.ROWS, spot.owner(), "")));
          assertWithMessage(
                  "steps from %s to %s in\n%s",
                  moved.label(), spot.label(), accepted.project().text())
              .that(away)
              .isNotNull();
          changed++;
          far += away > 1 ? 1 : 0;
        }
      }
    }
  }

  private static Left run(Accepted accepted, @Nullable InputColumn moved) throws SQLException {
    Warehouse warehouse = accepted.output().warehouse();
    List<Model> models = warehouse.models();
    Map<Spot, List<String>> held = new HashMap<>();
    boolean blocked = false;
    try (Sandbox sandbox = Sandbox.embedded(Engine.DUCKDB.dialect())) {
      Simulation simulation =
          new Simulation(sandbox, new Needs(warehouse, warehouse.graph(), Set.of()), models);
      simulation.createTables();
      for (int load = 0; load < LOADS; load++) {
        for (Model input : models.stream().filter(Needs::isInput).toList()) {
          Table table = table(accepted, input);
          List<Row> rows = table.loads().get(load);
          sandbox.replaceRows(
              input.name(),
              Loader.values(
                  table,
                  moved != null && moved.table().record().equals(table.record())
                      ? disturbed(rows, moved.column())
                      : rows,
                  Engine.DUCKDB));
        }
        for (Violation found : simulation.run(Table.timeOf(load))) {
          blocked |= found.blocks();
          held.computeIfAbsent(
                  new Spot(Spot.Species.RULE, found.model().toString(), found.rule()),
                  unused -> new ArrayList<>())
              .add(load + ": " + found.count());
        }
      }
      for (Model model : models) {
        if (sandbox.has(model.name())) {
          var columns = model.relation().readableColumns();
          var rows = RecordRows.texts(sandbox, model.relation(), columns);
          for (int i = 0; i < columns.size(); i++) {
            int at = i;
            held.put(
                Spot.column(model.name(), columns.get(i).name()),
                rows.stream().map(row -> String.valueOf(row.get(at))).sorted().toList());
          }
        }
      }
    }
    return new Left(held, blocked);
  }

  /** Each value moves to another row, and about half of them are lost. */
  private static List<Row> disturbed(List<Row> rows, Column column) {
    return IntStream.range(0, rows.size())
        .mapToObj(
            i -> rows.get(i).with(column.path(), rows.get((i / 2 + 1) % rows.size()).get(column)))
        .toList();
  }

  private static Table table(Accepted accepted, Model input) {
    return accepted.project().tables().stream()
        .filter(table -> table.record().equals(input.relation().simpleName()))
        .findFirst()
        .orElseThrow();
  }
}
