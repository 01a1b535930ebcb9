package dev.grainline.processor.sqlmesh.checks;

import static dev.grainline.internal.dialect.EngineTrait.DROPS_DEPENDENT_VIEWS;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;

/** Runs every rule of this package. */
public final class SqlMeshChecks {
  private SqlMeshChecks() {}

  public static void run(Warehouse warehouse, Findings findings) {
    Dialect dialect = warehouse.settings().dialect();
    EngineProfile engine = EngineProfile.of(dialect);
    ModelGraph graph = warehouse.graph();
    TableNames.check(warehouse, graph, findings);
    AuditNames.check(warehouse, findings);
    if (DROPS_DEPENDENT_VIEWS.on(dialect)) {
      StackedViews.check(warehouse, graph, findings);
    }
    for (Model model : warehouse.models()) {
      HistoryColumns.check(model, findings);
      MisreadColumns.check(model, dialect, findings);
      engine
          .nameBytes()
          .ifPresent(limit -> NameLengths.check(model, graph, engine.title(), limit, findings));
    }
  }
}
