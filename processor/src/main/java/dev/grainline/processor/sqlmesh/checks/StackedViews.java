package dev.grainline.processor.sqlmesh.checks;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A plan replaces the new views that lead to a stateful model once more, on PostgreSQL by DROP
 * CASCADE. A view that reads one of them is lost, unless it is replaced too.
 */
final class StackedViews {
  private StackedViews() {}

  static void check(Warehouse warehouse, ModelGraph graph, Findings findings) {
    List<Model> stateful =
        warehouse.models().stream().filter(model -> model.kind().isStateful()).toList();
    Set<TableName> replaced = graph.upstreamOf(stateful);
    List<Model> views =
        warehouse.models().stream().filter(model -> model.kind() instanceof Kind.AsView).toList();
    Set<TableName> dropped =
        Set.copyOf(views.stream().map(Model::name).filter(replaced::contains).toList());
    for (Model view : views) {
      // Its quarantine is a view too, which leads nowhere.
      if (!replaced.contains(view.name()) || view.quarantines()) {
        Stream.concat(
                view.reads().stream(),
                view.quarantineRules().stream().flatMap(rule -> rule.tables().stream()))
            .filter(dropped::contains)
            .findFirst()
            .ifPresent(
                under ->
                    findings.add(
                        Problem.UNSUPPORTED_BY_DIALECT,
                        view.origin(),
                        "A view over " + under + ", a view that leads to a stateful model,",
                        EngineProfile.of(warehouse.settings().dialect()).title(),
                        "SQLMesh would drop it halfway through the plan. Remove @View from one of"
                            + " the two."));
      }
    }
  }
}
