package dev.grainline.processor.sqlmesh;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestFile;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Renders a whole project. */
public final class ProjectFiles {
  private ProjectFiles() {}

  public static Output render(Warehouse warehouse) {
    SqlDialect dialect = SqlDialect.of(warehouse.settings().dialect());
    ModelGraph graph = new ModelGraph(warehouse.models());
    NavigableMap<String, String> files = new TreeMap<>();
    Stream.of(
            MacroFile.VERSION,
            MacroFile.FOLDER,
            MacroFile.LOADING,
            MacroFile.GUARDS,
            MacroFile.AUDITS)
        .forEach(macro -> macro.addTo(files));
    RoutineMacros routines = new RoutineMacros();
    SourceCalls sources = SourceCalls.of(dialect, warehouse);
    if (!sources.sources().isEmpty()) {
      MacroFile.SOURCE.addTo(files, new SourceTypes(dialect)::fill);
    }
    files.replaceAll(Fingerprint::stamp);
    warehouse.models().parallelStream()
        .map(
            model -> {
              Map<String, String> own = new HashMap<>();
              new ModelFiles(
                      new SqlMeshSpelling(dialect, routines, own, SqlMeshSpelling.Site.STATEMENT),
                      model,
                      graph,
                      sources.of(model))
                  .add();
              own.replaceAll(Fingerprint::stamp);
              return own;
            })
        .toList()
        .forEach(files::putAll);
    files.put(ManifestFile.PATH, ManifestFile.of(warehouse, files).toJson());
    files.put("config.yaml", StarterConfig.of(warehouse, dialect));
    return new Output(warehouse, files);
  }
}
