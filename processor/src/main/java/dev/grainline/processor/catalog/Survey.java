package dev.grainline.processor.catalog;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.grainline.Layer;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.dbt.DbtNames;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.AuditName;
import dev.grainline.processor.sqlmesh.Companions;
import dev.grainline.processor.uses.JsonFields;
import dev.grainline.processor.uses.UseGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the contents of the catalog from a compilation. */
final class Survey {
  private final Output output;
  private final Map<String, Relation> byRecord = new HashMap<>();

  private final Declarations declarations;
  private final DeclaredTypes types;
  private final UseGraph uses;

  private Survey(Output output, Declarations declarations) {
    this.output = output;
    this.declarations = declarations;
    this.types = new DeclaredTypes(declarations);
    this.uses = new UseGraph(output.warehouse());
    Stream.concat(
            output.warehouse().upstream().stream(),
            output.warehouse().models().stream().map(Model::relation))
        .forEach(relation -> byRecord.put(relation.record(), relation));
  }

  static Contents of(Output output, Declarations declarations) {
    return new Survey(output, declarations).contents();
  }

  private Contents contents() {
    Warehouse warehouse = output.warehouse();
    Map<String, Contents.ListedTable> tables = new TreeMap<>();
    Stream.concat(
            warehouse.upstream().stream().map(this::upstream),
            warehouse.models().stream().map(this::own))
        .forEach(table -> tables.put(table.name(), table));
    Map<String, List<String>> dimensions = new TreeMap<>();
    return new Contents(
        warehouse.settings().name(),
        Identifiers.lowerName(warehouse.settings().dialect()),
        List.copyOf(tables.values()),
        new MetricSurvey(warehouse.metrics(), types).metrics(dimensions),
        dimensions,
        UseSurvey.spots(uses));
  }

  private Contents.ListedTable own(Model model) {
    Relation relation = model.relation();
    String name = model.name().toString();
    boolean audited =
        model.rules().stream().anyMatch(rule -> rule.claim() instanceof Claim.OnePerGrain);
    return new Contents.ListedTable(
        name,
        layer(model),
        kind(model),
        model.description(),
        relation.grain(),
        model.grainProved() ? "proved" : audited ? "audited" : "none",
        relation.history(),
        details(model),
        model.reads().stream()
            .map(table -> uses.tables().model(table).toString())
            .distinct()
            .sorted()
            .toList(),
        columns(relation),
        model.rules().stream().map(rule -> ClaimWords.describe(rule, model)).toList(),
        references(relation),
        files(model));
  }

  private Contents.ListedTable upstream(Relation relation) {
    return new Contents.ListedTable(
        relation.name().toString(),
        "project " + relation.project(),
        "UPSTREAM",
        "A table of the project " + relation.project() + ".",
        relation.grain(),
        "upstream",
        relation.history(),
        Map.of("Record", relation.record()),
        List.of(),
        columns(relation),
        List.of(),
        references(relation),
        List.of());
  }

  private static String kind(Model model) {
    if (model.body() instanceof Body.FileRead) {
      return "FILE";
    }
    return model.body() instanceof Body.SeedFile ? "SEED" : Manifest.kindOf(model);
  }

  private static String layer(Model model) {
    Relation relation = model.relation();
    return relation.layer() == Layer.NONE
        ? relation.name().schema()
        : Identifiers.lowerName(relation.layer());
  }

  /** With each variable in place of its default. */
  private static @Nullable String path(Body body) {
    if (body instanceof Body.FileRead file) {
      return file.path().stream()
          .map(part -> part.variable() == null ? part.text() : "@{" + part.variable() + "}")
          .collect(joining());
    }
    return body instanceof Body.SeedFile seed ? seed.path() : null;
  }

  private static Map<String, String> details(Model model) {
    Options options = model.options();
    Map<String, @Nullable String> all = new LinkedHashMap<>();
    all.put("Record", model.relation().record());
    all.put("File", path(model.body()));
    all.put("Why no grain", model.whyNoGrain());
    all.put("Owner", options.owner());
    all.put("Tags", options.tags().isEmpty() ? null : String.join(", ", options.tags()));
    all.put("Cron", options.cron());
    all.put("Start", options.start());
    all.put("End", options.end());
    all.put(
        "SQL checked",
        model.userSql().stream()
            .map(UserSql::checked)
            .max(Comparator.naturalOrder())
            .map(Identifiers::lowerName)
            .orElse(null));
    all.put(
        "Quarantine", model.quarantines() ? Companion.REJECTED.of(model.home()).toString() : null);
    Map<String, String> given = new LinkedHashMap<>();
    all.forEach(
        (heading, text) -> {
          if (text != null) {
            given.put(heading, text);
          }
        });
    return given;
  }

  private List<Contents.ListedColumn> columns(Relation relation) {
    SqlDialect dialect = SqlDialect.of(output.warehouse().settings().dialect());
    return relation.readableColumns().stream()
        .map(
            column ->
                new Contents.ListedColumn(
                    column.name(),
                    column.path(),
                    types.of(relation.record(), column.path(), column.type()),
                    relation.isForeign() ? null : dialect.type(column.type()),
                    column.description(),
                    JsonFields.of(column.type(), declarations)))
        .toList();
  }

  private List<Contents.ListedReference> references(Relation relation) {
    List<Contents.ListedReference> references = new ArrayList<>();
    for (Reference reference : relation.references()) {
      // An upstream table may refer to one that this project has never heard of.
      Relation target = byRecord.get(reference.target());
      if (target != null) {
        references.add(
            new Contents.ListedReference(
                reference.name(),
                target.name().toString(),
                reference.keys().stream().map(Reference.Key::ours).toList(),
                reference.asOf() != null
                    ? "as of " + reference.asOf()
                    : reference.current() ? "current" : ""));
      }
    }
    references.sort(comparing(Contents.ListedReference::name));
    return references;
  }

  /** The model's own file, then those of its companions and its audits. */
  private List<Contents.File> files(Model model) {
    Stream<String> models =
        Stream.concat(
                Stream.of(model.name()),
                Stream.of(Companion.values()).map(companion -> companion.of(model.home())))
            .flatMap(table -> Stream.of(Companions.pathOf(table), DbtNames.path(table, ".sql")));
    Stream<String> audits =
        model.rules().stream()
            .flatMap(
                rule ->
                    Stream.of(
                        AuditName.of(model, rule).path(), DbtNames.testPath(model, rule.name())));
    return Stream.concat(models, audits)
        .flatMap(
            path ->
                Stream.ofNullable(output.files().get(path))
                    .map(sql -> new Contents.File(path, sql)))
        .toList();
  }
}
