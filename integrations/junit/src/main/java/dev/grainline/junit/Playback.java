package dev.grainline.junit;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.project.ResolvedProject;
import dev.grainline.processor.runner.Needs;
import dev.grainline.processor.runner.Sandbox;
import dev.grainline.processor.runner.Simulation;
import dev.grainline.processor.runner.Violation;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a test has done, and a simulation of it with as few models as it has needed so far. If it
 * comes to need another, the simulation starts again and goes through the same steps.
 */
final class Playback {
  private final ResolvedProject project;
  private final ModelGraph graph;
  private final List<Event> events = new ArrayList<>();
  private final Set<TableName> given = new HashSet<>();
  private final Map<TableName, Model> wanted = new LinkedHashMap<>();
  private final List<Violation> warnings = new ArrayList<>();
  private final Set<List<Object>> thrown = new HashSet<>();
  private @Nullable Connection connection;
  private @Nullable Live live;
  private int played;

  private sealed interface Event {}

  private record Given(TableName table, String values) implements Event {}

  private record Ran(LocalDateTime time) implements Event {}

  /** {@code given} as it was when the simulation began. */
  record Live(Sandbox sandbox, Simulation simulation, Set<TableName> given) {}

  Playback(ResolvedProject project) {
    this.project = project;
    this.graph = project.warehouse().graph();
  }

  void use(Connection own) {
    if (!events.isEmpty() || live != null) {
      throw new IllegalStateException("Call on(connection) before anything else.");
    }
    connection = own;
  }

  SqlDialect dialect() {
    return connection == null ? SqlDialect.embedded(engine()) : SqlDialect.of(engine());
  }

  private Dialect engine() {
    return project.warehouse().settings().dialect();
  }

  void give(TableName table, String values) {
    given.add(table);
    events.add(new Given(table, values));
  }

  void run(LocalDateTime time) {
    events.add(new Ran(time));
  }

  Optional<LocalDateTime> lastRun() {
    return events.stream()
        .filter(Ran.class::isInstance)
        .map(event -> ((Ran) event).time())
        .reduce((first, second) -> second);
  }

  /** Empty for a table of another project. */
  Optional<Model> want(TableName table) {
    Optional<Model> model = graph.model(table);
    model.ifPresent(found -> wanted.put(found.name(), found));
    return model;
  }

  void wantWhatIsFed() {
    new Needs(project.warehouse(), graph, given).fed().forEach(model -> want(model.name()));
  }

  List<Violation> warnings() {
    return warnings;
  }

  /** Catches up with the test, and throws for each broken blocking rule once. */
  Live current() throws SQLException {
    if (live == null
        || !live.given().equals(given)
        || !wanted.keySet().stream().allMatch(live.simulation()::has)) {
      close();
      Sandbox sandbox =
          connection == null ? Sandbox.embedded(engine()) : Sandbox.in(connection, engine());
      Set<TableName> fixed = Set.copyOf(given);
      live =
          new Live(
              sandbox,
              new Simulation(
                  sandbox, new Needs(project.warehouse(), graph, fixed), wanted.values()),
              fixed);
      live.simulation().createTables();
    }
    List<BrokenRule> failures = new ArrayList<>();
    while (played < events.size()) {
      for (Violation found : play(events.get(played++), live)) {
        if (!found.blocks()) {
          warnings.add(found);
        } else if (thrown.add(List.of(played, found.model(), found.rule()))) {
          failures.add(BrokenRule.of(found));
        }
      }
    }
    if (!failures.isEmpty()) {
      throw new AuditFailure(List.copyOf(failures));
    }
    return live;
  }

  void close() throws SQLException {
    Live old = live;
    live = null;
    played = 0;
    warnings.clear();
    if (old != null) {
      old.sandbox().close();
    }
  }

  private static List<Violation> play(Event event, Live live) throws SQLException {
    if (event instanceof Ran ran) {
      return live.simulation().run(ran.time());
    }
    Given rows = (Given) event;
    if (live.sandbox().has(rows.table())) {
      live.sandbox().replaceRows(rows.table(), rows.values());
    }
    return List.of();
  }
}
