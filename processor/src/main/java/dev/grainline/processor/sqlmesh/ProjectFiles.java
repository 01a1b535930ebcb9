package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestV2;
import dev.grainline.processor.format.MetricFiles;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Renders a whole project, and remembers the files of each model for the next time. */
public final class ProjectFiles {
  /** All that a model's files depend on besides the model. */
  private record Context(
      Settings settings, List<String> sourceCalls, List<List<Boolean>> placesOfRules) {}

  private record Rendered(Context context, Map<String, String> files) {}

  /** By identity, since a model that was not resolved again is the same object. */
  private IdentityHashMap<Model, Rendered> earlier = new IdentityHashMap<>();

  public static Output render(Warehouse warehouse) {
    return new ProjectFiles().update(warehouse);
  }

  public synchronized Output update(Warehouse warehouse) {
    SqlDialect dialect = SqlDialect.of(warehouse.settings().dialect());
    ModelGraph graph = warehouse.graph();
    NavigableMap<String, String> files = new TreeMap<>();
    MacroFile.ALWAYS.forEach(macro -> macro.addTo(files));
    ProjectMacros macros = new ProjectMacros();
    SourceCalls sources = SourceCalls.of(dialect, warehouse);
    if (!sources.sources().isEmpty()) {
      macros.add(MacroFile.SOURCE, files, sources::filled);
    }
    files.replaceAll(Fingerprint::stamp);
    List<String> shared = List.copyOf(files.keySet());
    // Many models bring the same macros.
    Map<List<String>, String> stamped = new ConcurrentHashMap<>();
    List<Rendered> rendered =
        warehouse.models().parallelStream()
            .map(
                model -> {
                  Context context =
                      new Context(
                          warehouse.settings(),
                          sources.of(model),
                          model.rules().stream()
                              .map(
                                  rule ->
                                      List.of(
                                          Companions.runsApart(model, rule, graph),
                                          model.relation().isForeign()
                                              && graph.precedesReaders(model, rule)))
                              .toList());
                  Rendered known = earlier.get(model);
                  if (known != null && known.context().equals(context)) {
                    return known;
                  }
                  Map<String, String> own = new HashMap<>();
                  new ModelFiles(
                          new SqlMeshSpelling(dialect, macros, own, SqlMeshSpelling.Site.STATEMENT),
                          model,
                          graph,
                          context.sourceCalls())
                      .add();
                  own.replaceAll(
                      (path, text) ->
                          stamped.computeIfAbsent(
                              List.of(path, text), unused -> Fingerprint.stamp(path, text)));
                  return new Rendered(context, own);
                })
            .toList();
    earlier = new IdentityHashMap<>();
    Map<TableName, Set<String>> paths = new HashMap<>();
    for (int i = 0; i < rendered.size(); i++) {
      Model model = warehouse.models().get(i);
      earlier.put(model, rendered.get(i));
      // Two records can declare one source.
      paths
          .computeIfAbsent(model.name(), unused -> new HashSet<>())
          .addAll(rendered.get(i).files().keySet());
      files.putAll(rendered.get(i).files());
    }
    files.putAll(MetricFiles.of(warehouse));
    files.putAll(ManifestV2.write(warehouse, shared, paths));
    files.put("config.yaml", StarterConfig.of(warehouse, dialect));
    return new Output(warehouse, files);
  }
}
