package dev.grainline.processor.dbt;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.coalesce;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.table;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.planner.FactDays;
import dev.grainline.internal.planner.Formulas;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.sqltree.Standalone;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Yaml;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * dbt's semantic models, for the metrics that keep their meaning there. Each stands on a view that
 * has joined its fact's dimensions, so that history and zones are ours to decide.
 */
record SemanticModels(Nodes nodes, Warehouse warehouse) {
  static final String FOLDER = "models/_metrics/";

  private static final String DAY = "metric_day";
  private static final int MOST_DIMENSIONS = 100;
  private static final Pattern NAME = Pattern.compile("[a-z](?!.*__)[a-z0-9_]*[a-z0-9]");
  private static final Set<String> RESERVED =
      Set.of(
          "day",
          "week",
          "month",
          "quarter",
          "year",
          "hour",
          "minute",
          "second",
          "millisecond",
          "microsecond",
          "nanosecond",
          "metric_time",
          DAY);

  Map<String, String> files() {
    Map<String, String> files = new HashMap<>();
    for (String record : warehouse.metricRecords()) {
      List<Metric> kept =
          warehouse.metricsOf(record).stream()
              .filter(metric -> obstacle(metric).isEmpty())
              .toList();
      List<Metric> measures =
          kept.stream()
              .filter(metric -> metric.definition() instanceof Definition.Measured)
              .toList();
      String notes =
          warehouse.metricsOf(record).stream()
              .flatMap(metric -> note(metric).stream())
              .map(note -> "# " + note + "\n")
              .collect(joining());
      String model =
          measures.isEmpty()
              ? ""
              : semanticModel(warehouse.metrics().fact(record), measures, files);
      files.put(
          FOLDER + DbtNames.plain(record.replace(".", "__")) + ".yaml",
          notes
              + model
              + (kept.isEmpty()
                  ? "metrics: []\n"
                  : "metrics:\n" + kept.stream().map(this::metric).collect(joining())));
    }
    return files;
  }

  /** A sentence, if the metric is left out. */
  Optional<String> note(Metric metric) {
    return obstacle(metric)
        .map(
            why ->
                "The metric "
                    + metric.name()
                    + " is not in dbt's semantic layer, because "
                    + why
                    + ".");
  }

  private Optional<String> obstacle(Metric metric) {
    MetricModel model = warehouse.metrics();
    String name = name(metric);
    if (!warehouse.metricRecords().contains(metric.record())) {
      return Optional.of("it is another project's");
    }
    if (!isName(name)
        || model.metrics().values().stream().filter(other -> name(other).equals(name)).count()
            > 1) {
      return Optional.of("dbt does not take the name " + name + " for it");
    }
    if (metric.definition() instanceof Definition.Calculated formula) {
      return formula.operands().stream()
          .filter(operand -> obstacle(model.metric(operand)).isPresent())
          .findFirst()
          .map(operand -> "it is computed from " + operand);
    }
    if (!(metric.definition() instanceof Definition.Measured measured)) {
      return Optional.of("previous values, running values and shares give other rows there");
    }
    Fact fact = model.fact(metric.record());
    return Optional.ofNullable(
        measured.term() == null
            ? "only declared sums and counts are passed on"
            : measured.balance() != null
                ? "a balance would take the last day of all keys, and not that of each"
                : metric.unit().varies()
                    ? "it could be added up across units"
                    : fact.time() == null
                        ? "its fact has no time"
                        : !fact.axis()
                                .equals(
                                    new Axis(
                                        fact.axis().zone(),
                                        Axis.USUAL.firstDay(),
                                        Axis.USUAL.firstMonth()))
                            ? "its weeks or years begin otherwise"
                            : !fact.axis().zone().equals(zone())
                                ? "its days are not those of "
                                    + zone()
                                    + ", as those of the first fact are"
                                : null);
  }

  /** dbt has one axis for all facts. */
  private String zone() {
    return warehouse.metricRecords().stream()
        .flatMap(record -> Stream.ofNullable(warehouse.metrics().facts().get(record)))
        .filter(fact -> fact.time() != null)
        .findFirst()
        .orElseThrow()
        .axis()
        .zone();
  }

  private static boolean isName(String name) {
    return NAME.matcher(name).matches() && !RESERVED.contains(name);
  }

  private static String name(Metric metric) {
    return Identifiers.snake(metric.name());
  }

  private String semanticModel(Fact fact, List<Metric> measures, Map<String, String> files) {
    String entity = Identifiers.snake(fact.title());
    boolean isShared =
        warehouse.metricRecords().stream()
                .filter(record -> Identifiers.simpleName(record).equals(fact.title()))
                .count()
            > 1;
    String name =
        isShared || !isName(entity)
            ? "fact_" + Fingerprint.sha256(fact.record()).substring(0, 8)
            : entity;
    Map<String, Fragment> columns =
        new LinkedHashMap<>(
            Map.of(
                DAY,
                new Fragment(
                    FactDays.of(nodes.dialect, fact),
                    requireNonNull(fact.time()).value().joins())));
    StringBuilder dimensions =
        new StringBuilder(
            "    dimensions:\n      - {name: "
                + DAY
                + ", type: time, type_params: {time_granularity: day}}\n");
    Set<String> measured =
        warehouse.metrics().metrics().values().stream().map(SemanticModels::name).collect(toSet());
    for (Dimension dimension : fact.dimensions().values()) {
      String plain = Identifiers.snake(dimension.path()).replace('.', '_');
      if (columns.size() <= MOST_DIMENSIONS
          && isName(plain)
          && plain.length() < 55
          && !measured.contains(plain)
          && !plain.equals(name)
          && !dimension.type().isTemporal()
          && columns.putIfAbsent("by_" + plain, dimension.value()) == null) {
        dimensions
            .append("      - {name: ")
            .append(Yaml.quote(plain))
            .append(", type: categorical, expr: by_")
            .append(plain)
            .append("}\n");
      }
    }
    StringBuilder listed = new StringBuilder("    measures:\n");
    for (Metric metric : measures) {
      Definition.Measured definition = (Definition.Measured) metric.definition();
      String column = "term_" + (measures.indexOf(metric) + 1);
      columns.put(column, requireNonNull(definition.term()));
      listed
          .append("      - {name: ")
          .append(Yaml.quote(name(metric)))
          .append(", agg: ")
          .append(definition.nature() == Nature.DISTINCT_COUNT ? "count_distinct" : "sum")
          .append(", expr: ")
          .append(column)
          .append("}\n");
    }
    TableName view = new TableName(warehouse.settings().schemaPrefix() + "metrics", name);
    Select rows =
        fact.rows(table(fact.table()), columns.values().stream())
            .selecting(
                columns.entrySet().stream()
                    .map(column -> new Select.Item(column.getValue().sql(), column.getKey()))
                    .toList());
    files.put(
        FOLDER + DbtNames.model(view) + ".sql",
        config(view) + DbtSpelling.of(nodes, files, null).print(rows) + "\n");
    addTimeSpine(files);
    return "semantic_models:\n  - name: "
        + Yaml.quote(name)
        + "\n    model: ref('"
        + DbtNames.model(view)
        + "')\n    primary_entity: "
        + Yaml.quote(name)
        + "\n    defaults: {agg_time_dimension: "
        + DAY
        + "}\n"
        + dimensions
        + listed;
  }

  private static String config(TableName view) {
    return "{{ config(schema="
        + Jinja.string(view.schema())
        + ", alias="
        + Jinja.string(view.table())
        + ", tags=['grainline'], materialized='view') }}\n\n";
  }

  /** dbt parses no semantic model without one. */
  private void addTimeSpine(Map<String, String> files) {
    TableName spine = new TableName(warehouse.settings().schemaPrefix() + "metrics", "time_spine");
    Select days =
        Select.of(
            List.of(
                new Select.Item(
                    cast(Exprs.name("days", "day"), ColumnType.Scalar.DATE), "date_day")),
            nodes.dialect.days(1970, 2099, "days", "day"));
    files.put(
        FOLDER + DbtNames.model(spine) + ".sql",
        config(spine) + nodes.dialect.printer().print(days) + "\n");
    files.put(
        FOLDER + DbtNames.model(spine) + ".yaml",
        "models:\n  - name: "
            + DbtNames.model(spine)
            + "\n"
            + "    time_spine: {standard_granularity_column: date_day}\n"
            + "    columns:\n"
            + "      - {name: date_day, granularity: day}\n");
  }

  private String metric(Metric metric) {
    String head =
        "  - name: "
            + Yaml.quote(name(metric))
            + "\n"
            + ("label: "
                    + Yaml.quote(metric.name())
                    + "\n"
                    + DbtYaml.described(metric.description()))
                .indent(4);
    if (!(metric.definition() instanceof Definition.Calculated formula)) {
      return head
          + "    type: simple\n    type_params:\n      measure: {name: "
          + Yaml.quote(name(metric))
          + ", fill_nulls_with: 0}\n";
    }
    MetricModel model = warehouse.metrics();
    List<String> operands = formula.operands();
    // A group that one fact lacks is NULL there, and its sums and counts are 0 to us.
    Function<String, Expr> operand =
        name ->
            model.metric(name).definition() instanceof Definition.Measured
                ? coalesce(raw("part_" + operands.indexOf(name)), raw(0))
                : raw("part_" + operands.indexOf(name));
    Standalone inline = table -> new Expr.Name(table.parts());
    String sql =
        new SqlPrinter(nodes.dialect::type, hole -> hole.in(inline))
            .oneLine(
                cast(
                    new Formulas(nodes.dialect, operand, name -> model.metric(name).type())
                        .of(formula.tree(), metric.type()),
                    metric.type()));
    return head
        + "    type: derived\n    type_params:\n      expr: "
        + Yaml.quote(sql)
        + "\n      metrics:\n"
        + operands.stream()
            .map(
                name ->
                    "        - {name: "
                        + Yaml.quote(name(model.metric(name)))
                        + ", alias: part_"
                        + operands.indexOf(name)
                        + "}\n")
            .collect(joining());
  }
}
