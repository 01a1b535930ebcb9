package dev.grainline.processor.dbt;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.ManifestV2;
import dev.grainline.processor.format.MetricFiles;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.Yaml;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Renders a whole project. */
public final class DbtProject {
  private DbtProject() {}

  public static Output render(Warehouse warehouse) {
    Nodes nodes = new Nodes(warehouse);
    SortedMap<String, String> files = new TreeMap<>();
    MacroSource.RUN.addTo(files, nodes.dialect);
    List<String> projects =
        warehouse.upstream().stream()
            .filter(relation -> !relation.isForeign() && !nodes.isSource(relation))
            .map(Relation::project)
            .filter(project -> !project.equals(warehouse.settings().name()))
            .distinct()
            .sorted()
            .toList();
    if (!projects.isEmpty()) {
      files.put(
          Manifest.DEPENDENCIES,
          projects.stream()
              .map(project -> "  - name: " + Yaml.quote(DbtNames.project(project)) + "\n")
              .collect(joining("", "projects:\n", "")));
    }
    List<String> shared = List.copyOf(files.keySet());
    Map<TableName, Set<String>> paths = new HashMap<>();
    List<Map<String, String>> rendered =
        warehouse.models().parallelStream().map(model -> filesOf(nodes, model)).toList();
    for (int at = 0; at < rendered.size(); at++) {
      paths
          .computeIfAbsent(warehouse.models().get(at).name(), unused -> new HashSet<>())
          .addAll(rendered.get(at).keySet());
      files.putAll(rendered.get(at));
    }
    warehouse.upstream().stream()
        .filter(nodes::isSource)
        .forEach(
            relation ->
                files.putIfAbsent(
                    DbtNames.sourcePath(relation.name()),
                    DbtYaml.source(nodes.settings.dialect(), relation, Optional.empty())));
    files.putAll(new SemanticModels(nodes, warehouse).files());
    files.replaceAll(Fingerprint::stamp);
    files.putAll(MetricFiles.of(warehouse));
    files.putAll(ManifestV2.write(warehouse, shared, paths));
    files.putAll(starters(warehouse, nodes.dialect));
    return new Output(warehouse, files);
  }

  private static Map<String, String> filesOf(Nodes nodes, Model model) {
    Map<String, String> files = new HashMap<>();
    DbtSpelling spelling = DbtSpelling.of(nodes, files, model);
    Build build = Build.of(nodes.dialect, model, rule -> nodes.graph.runsAfterwards(model, rule));
    new DbtModels(spelling, build).add();
    new DbtTests(spelling, build).add();
    if (nodes.isSource(model.relation())) {
      files.put(
          DbtNames.sourcePath(model.name()),
          DbtYaml.source(nodes.settings.dialect(), model.relation(), Optional.of(model)));
    }
    return files;
  }

  private static Map<String, String> starters(Warehouse warehouse, SqlDialect dialect) {
    String name = Yaml.quote(DbtNames.project(warehouse.settings().name()));
    Set<String> schemas =
        warehouse.models().stream().map(model -> model.name().schema()).collect(toSet());
    String notice = "A starter from Grainline. This file is yours: it is never written again.";
    return Map.of(
        "dbt_project.yml",
        """
        # %s
        name: %2$s
        profile: %2$s
        flags:
          send_anonymous_usage_stats: false
        """
            .formatted(notice, name),
        "profiles.yml",
        """
        # %s
        # Run dbt in this folder: relative paths start where it runs.
        %s:
          target: default
          outputs:
            default:
        """
                .formatted(notice, name)
            + dialect.profile(schemas).indent(6),
        "macros/generate_schema_name.sql",
        """
        {# %s #}
        {# Puts each table into the schema that its record names, where dbt would add a prefix. #}
        {%% macro generate_schema_name(custom_schema_name, node) -%%}
          {{ custom_schema_name or target.schema }}
        {%%- endmacro %%}
        """
            .formatted(notice));
  }
}
