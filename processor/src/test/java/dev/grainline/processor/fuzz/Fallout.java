package dev.grainline.processor.fuzz;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.grainline.TargetTool;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.planner.Planner;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.Resolutions;
import dev.grainline.processor.resolve.Resolver;
import dev.grainline.processor.sqlmesh.ProjectFiles;
import dev.grainline.processor.sqlmesh.misprints.SqlGlotMisprints;
import dev.grainline.processor.uses.Spot;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What an edit did, as the compiler tells it, without a look at the graph of uses.
 *
 * @param compiles if not, one error hides others, and all changes
 * @param records those with an error, or with other SQL
 * @param spots the columns and metrics that are computed in another way, and the metrics with an
 *     error
 */
record Fallout(boolean compiles, Set<String> records, Set<Spot> spots) {
  static Fallout of(Output before, Declarations edited) {
    Findings findings = new Findings();
    Warehouse old = before.warehouse();
    Warehouse now =
        Resolver.resolve(
            edited, null, TargetTool.SQLMESH, new SqlGlotMisprints(), new Resolutions(), findings);
    Fallout fallout = new Fallout(!findings.hasErrors(), new TreeSet<>(), new HashSet<>());
    if (findings.hasErrors()) {
      findings.all().stream()
          .filter(finding -> finding.problem().isError())
          .forEach(finding -> fallout.noteError(finding.origin(), old));
    } else {
      fallout.noteFiles(before.files(), new ProjectFiles().update(now).files());
      fallout.noteValues(old, now);
    }
    return fallout;
  }

  private void noteError(Origin origin, Warehouse old) {
    records.add(origin.owner());
    old.metricsOf(origin.owner()).stream()
        .filter(metric -> metric.name().equals(origin.member()))
        .forEach(metric -> spots.add(Spot.metric(metric)));
  }

  private void noteFiles(Map<String, String> before, Map<String, String> after) {
    before.forEach(
        (path, text) -> {
          if (path.startsWith("grainline.d/")) {
            JsonObject entry = JsonParser.parseString(text).getAsJsonObject();
            if (entry.has("files")
                && entry.getAsJsonArray("files").asList().stream()
                    .map(file -> file.getAsString())
                    .anyMatch(file -> !sql(before.get(file)).equals(sql(after.get(file))))) {
              records.add(entry.get("record").getAsString());
            }
          }
        });
  }

  /** Every reader of a source lists the types of its times, whether or not it uses them. */
  private static List<String> sql(@Nullable String file) {
    return Objects.toString(file, "")
        .lines()
        .filter(
            line -> !line.isBlank() && !line.matches("(-- fingerprint: |@grainline_source\\().*"))
        .toList();
  }

  private void noteValues(Warehouse old, Warehouse now) {
    for (int i = 0; i < old.models().size(); i++) {
      Model model = old.models().get(i);
      if (model.body() instanceof Body.Mapping mapping
          && now.models().get(i).body() instanceof Body.Mapping other) {
        model.relation().columns().stream()
            .filter(column -> !other.fields().contains(mapping.field(column.name())))
            .forEach(column -> spots.add(Spot.column(model.name(), column.name())));
      }
    }
    old.metrics()
        .metrics()
        .forEach(
            (name, metric) -> {
              if (metric.definition() instanceof Definition.Measured measured
                  && now.metrics().metric(name).definition() instanceof Definition.Measured other
                  && !measured.lineage().equals(other.lineage())) {
                spots.add(Spot.metric(metric));
              }
            });
    old.queries().stream()
        .filter(
            query ->
                !Planner.plan(old.metrics(), query.ask())
                    .query()
                    .equals(Planner.plan(now.metrics(), query.ask()).query()))
        .forEach(query -> records.add(query.record()));
    old.metrics()
        .facts()
        .forEach(
            (record, fact) -> {
              Fact other = now.metrics().fact(record);
              if (!fact.dimensions().equals(other.dimensions())
                  || !fact.where().equals(other.where())) {
                records.add(record);
              }
            });
  }
}
