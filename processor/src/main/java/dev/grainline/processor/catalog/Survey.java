package dev.grainline.processor.catalog;

import static java.util.Comparator.comparing;

import dev.grainline.Layer;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.dbt.DbtNames;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.AuditName;
import dev.grainline.processor.sqlmesh.Companions;
import dev.grainline.processor.sqlmesh.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the contents of the catalog from a compilation. */
final class Survey {
  private final Output output;
  private final Map<String, Relation> byRecord = new HashMap<>();

  /** The table on whose page another is shown; a quarantine table has no page of its own. */
  private final Map<TableName, String> pages = new HashMap<>();

  /** By {@code schema.table.column}, which cannot be split: a column's name may hold a dot. */
  private final Map<String, Contents.ColumnAddress> places = new HashMap<>();

  private Survey(Output output) {
    this.output = output;
    Warehouse warehouse = output.warehouse();
    warehouse.upstream().forEach(relation -> index(relation, relation));
    for (Model model : warehouse.models()) {
      index(model.relation(), model.relation());
      if (model.quarantines()) {
        index(Rejected.relation(model), model.relation());
      }
    }
  }

  static Contents of(Output output) {
    return new Survey(output).contents();
  }

  private void index(Relation relation, Relation page) {
    byRecord.put(page.record(), page);
    pages.put(relation.name(), page.name().toString());
    for (Column column : relation.readableColumns()) {
      places.put(
          relation.name() + "." + column.name(),
          new Contents.ColumnAddress(relation.name().toString(), column.name()));
    }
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
        lower(warehouse.settings().dialect()),
        List.copyOf(tables.values()),
        new MetricSurvey(warehouse, places).metrics(dimensions),
        dimensions);
  }

  private Contents.ListedTable own(Model model) {
    Relation relation = model.relation();
    String name = model.name().toString();
    boolean audited =
        model.rules().stream().anyMatch(rule -> rule.claim() instanceof Claim.OnePerGrain);
    return new Contents.ListedTable(
        name,
        layer(model),
        new Storage(SqlDialect.of(output.warehouse().settings().dialect()), model).kindName(),
        model.description(),
        relation.grain(),
        model.grainProved() ? "proved" : audited ? "audited" : "none",
        relation.history(),
        details(model),
        model.reads().stream()
            .map(table -> pages.getOrDefault(table, table.toString()))
            .distinct()
            .sorted()
            .toList(),
        relation.readableColumns().stream()
            .map(column -> column(relation, column, sources(model, column)))
            .toList(),
        model.rules().stream().map(rule -> Claims.describe(rule, relation.grain())).toList(),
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
        relation.readableColumns().stream()
            .map(column -> column(relation, column, List.of()))
            .toList(),
        List.of(),
        references(relation),
        List.of());
  }

  private static String layer(Model model) {
    Relation relation = model.relation();
    return relation.layer() == Layer.NONE ? relation.name().schema() : lower(relation.layer());
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, String> details(Model model) {
    Options options = model.options();
    Map<String, @Nullable String> all = new LinkedHashMap<>();
    all.put("Record", model.relation().record());
    all.put("File", model.body() instanceof Body.SeedFile seed ? seed.path() : null);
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
            .map(Survey::lower)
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

  private Contents.ListedColumn column(
      Relation relation, Column column, List<Contents.ColumnAddress> from) {
    SqlDialect dialect = SqlDialect.of(output.warehouse().settings().dialect());
    return new Contents.ListedColumn(
        column.name(),
        column.path(),
        column.type().label(),
        relation.isForeign() ? null : dialect.type(column.type()),
        column.description(),
        from);
  }

  private List<Contents.ColumnAddress> sources(Model model, Column column) {
    Contents.ColumnAddress itself =
        new Contents.ColumnAddress(model.name().toString(), column.name());
    return model.lineage().getOrDefault(column.name(), new TreeSet<>()).stream()
        .flatMap(source -> Stream.ofNullable(places.get(source)))
        .filter(place -> !place.equals(itself))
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
