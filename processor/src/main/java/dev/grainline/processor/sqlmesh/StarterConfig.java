package dev.grainline.processor.sqlmesh;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.dialect.DuckDbDialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.processor.format.Yaml;
import dev.grainline.processor.model.Warehouse;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code config.yaml} that a project starts with. */
public final class StarterConfig {
  private StarterConfig() {}

  static String of(Warehouse warehouse, SqlDialect dialect) {
    Set<String> schemas =
        warehouse.models().stream()
            .flatMap(model -> Stream.of(model.name().schema(), model.home().schema()))
            .collect(toSet());
    return config(warehouse.settings().name(), dialect.gateway(schemas), dialect);
  }

  /** The starter for a DuckDB file that exists, by its path from the project. */
  public static String ofDuckDbFile(String project, String file) {
    DuckDbDialect dialect = new DuckDbDialect();
    return config(project, dialect.gatewayTo(Yaml.quote(file)), dialect);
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
        .formatted(Yaml.quote(project), gateway, dialect.id());
  }
}
