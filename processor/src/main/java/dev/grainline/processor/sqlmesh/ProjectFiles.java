package dev.grainline.processor.sqlmesh;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestV2;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Renders a whole project. */
public final class ProjectFiles {
  private ProjectFiles() {}

  public static Output render(Warehouse warehouse) {
    SqlDialect dialect = SqlDialect.of(warehouse.settings().dialect());
    ModelGraph graph = new ModelGraph(warehouse.models());
    NavigableMap<String, String> files = new TreeMap<>();
    MacroFile.ALWAYS.forEach(macro -> macro.addTo(files));
    ProjectMacros macros = new ProjectMacros();
    SourceCalls sources = SourceCalls.of(dialect, warehouse);
    if (!sources.sources().isEmpty()) {
      macros.add(MacroFile.SOURCE, files, new SourceTypes(dialect)::fill);
    }
    Map<TableName, Set<String>> paths = new ConcurrentHashMap<>();
    List<String> shared = List.copyOf(files.keySet());
    warehouse.models().parallelStream()
        .map(
            model -> {
              Map<String, String> own = new HashMap<>();
              new ModelFiles(
                      new SqlMeshSpelling(dialect, macros, own, SqlMeshSpelling.Site.STATEMENT),
                      model,
                      graph,
                      sources.of(model))
                  .add();
              paths.put(model.name(), own.keySet());
              return own;
            })
        .toList()
        .forEach(files::putAll);
    files.entrySet().parallelStream()
        .forEach(file -> file.setValue(Fingerprint.stamp(file.getKey(), file.getValue())));
    files.putAll(ManifestV2.write(warehouse, shared, paths));
    files.put("config.yaml", StarterConfig.of(warehouse, dialect));
    return new Output(warehouse, files);
  }
}
