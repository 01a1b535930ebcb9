package dev.grainline.processor.sqlmesh;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.dialect.DuckDbDialect;
import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestFile;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Renders a whole project. */
public final class ProjectFiles {
  private ProjectFiles() {}

  public static Output render(Warehouse warehouse) {
    SqlDialect dialect = SqlDialect.of(warehouse.settings().dialect());
    ModelGraph graph = new ModelGraph(warehouse.models());
    NavigableMap<String, String> files = new TreeMap<>();
    Stream.of(MacroFile.VERSION, MacroFile.GUARDS, MacroFile.AUDITS)
        .forEach(macro -> macro.addTo(files));
    SourceCalls sources = SourceCalls.of(dialect, warehouse);
    if (!sources.sources().isEmpty()) {
      MacroFile.SOURCE.addTo(files, new SourceTypes(dialect)::fill);
    }
    files.replaceAll(Fingerprint::stamp);
    warehouse.models().parallelStream()
        .map(
            model -> {
              Map<String, String> own = new HashMap<>();
              new ModelFiles(new SqlMeshSpelling(dialect, own), model, graph, sources.of(model))
                  .add();
              own.replaceAll(Fingerprint::stamp);
              return own;
            })
        .toList()
        .forEach(files::putAll);
    files.put(ManifestFile.PATH, ManifestFile.of(warehouse, files).toJson());
    files.put("config.yaml", config(warehouse, dialect));
    return new Output(warehouse, files);
  }

  private static String config(Warehouse warehouse, SqlDialect dialect) {
    Set<String> schemas =
        warehouse.models().stream()
            .flatMap(model -> Stream.of(model.name().schema(), model.home().schema()))
            .collect(toSet());
    return config(warehouse.settings().name(), dialect.gateway(schemas), dialect);
  }

  /** The starter for a DuckDB file that exists, by its path from the project. */
  public static String duckDbConfig(String project, String file) {
    DuckDbDialect dialect = new DuckDbDialect();
    return config(project, dialect.gatewayTo(ExternalModels.quote(file)), dialect);
  }

  private static String config(String project, String gateway, SqlDialect dialect) {
    return """
    # A starter from Grainline. This file is yours: it is never written again.
        # Run SQLMesh in this folder: relative paths start where it runs, also with -p.
    project: %s

    gateways:
    %s
    model_defaults:
      dialect: %s

    linter:
      enabled: true
      warn_rules:
        - ambiguousorinvalidcolumn
        - invalidselectstarexpansion
        - nomissingexternalmodels
    """
        .formatted(ExternalModels.quote(project), gateway, dialect.id());
  }
}
