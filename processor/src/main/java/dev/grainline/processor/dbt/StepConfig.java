package dev.grainline.processor.dbt;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.lower.LoadInterval;
import dev.grainline.processor.lower.Partitions;
import dev.grainline.processor.lower.Values;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.UserSql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code config} of the model that fills one table. Each kind gives its settings as Jinja. */
record StepConfig(DbtSpelling spelling, Build.TableStep step)
    implements Kind.KindCases<Map<String, String>> {
  private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();
  private static final Pattern ONCE_A_STEP =
      Pattern.compile("([0-9]{1,2}) (?:([0-9]{1,2})|\\*) \\* \\* \\*");

  static String block(TableName table, Options options, Map<String, String> settings) {
    Map<String, String> all = new LinkedHashMap<>();
    if (table.catalog() != null) {
      all.put("database", Jinja.string(table.catalog()));
    }
    all.put("schema", Jinja.string(table.schema()));
    all.put("alias", Jinja.string(table.table()));
    all.put("tags", Jinja.list(DbtNames.tags(options)));
    if (options.owner() != null) {
      all.put("meta", "{'owner': " + Jinja.string(options.owner()) + "}");
    }
    all.putAll(settings);
    return all.entrySet().stream()
        .map(setting -> "  " + setting.getKey() + "=" + setting.getValue() + ",\n")
        .collect(joining("", "{{ config(\n", ") }}\n"));
  }

  String block() {
    Model model = spelling.model();
    Options options = model.options();
    SqlDialect dialect = spelling.nodes().dialect;
    Map<String, String> settings = new LinkedHashMap<>(step.kind().match(this));
    if (step.companion() == null) {
      if (spelling.nodes().settings.crossProjectRefs()) {
        settings.put("access", "'public'");
      }
      if (dialect.hasIndexes() && !options.indexes().isEmpty()) {
        settings.put(
            "indexes",
            options.indexes().stream()
                .map(
                    columns ->
                        "{'columns': "
                            + Jinja.list(columns.stream().map(Quoting::identifier))
                            + "}")
                .collect(joining(", ", "[", "]")));
      }
      if (dialect.hasPartitions() && !Partitions.of(model).isEmpty()) {
        settings.put(
            "properties",
            "{'partitioning': "
                + Jinja.string(
                    Partitions.of(model).stream()
                        .map(Quoting::property)
                        .collect(joining(", ", "ARRAY[", "]")))
                + "}");
      }
      hooks(options.before()).ifPresent(hooks -> settings.put("pre_hook", hooks));
      hooks(options.after()).ifPresent(hooks -> settings.put("post_hook", hooks));
      options.properties().forEach((key, value) -> settings.put(key, literal(value)));
    }
    return block(step.table(), options, settings);
  }

  private static String literal(String value) {
    try {
      return Jinja.literal(GSON.fromJson(value, JsonElement.class));
    } catch (JsonParseException plainText) {
      return Jinja.string(value);
    }
  }

  /** dbt renders a hook when it runs it, so each is a template inside a string. */
  private Optional<String> hooks(List<UserSql> statements) {
    Stream<String> templates =
        statements.stream()
            .map(
                sql ->
                    spelling.template(
                        spelling
                            .printer()
                            .print(Values.of(spelling.nodes().dialect, "", "").user(sql), "")
                            .stripLeading()))
            .map(sql -> sql.contains(", " + DbtSpelling.RANGE + ")") ? range("this") + sql : sql);
    return statements.isEmpty() ? Optional.empty() : Optional.of(Jinja.list(templates));
  }

  /**
   * The statement that gives the range of this run a name, for the table that the expression
   * yields.
   */
  String range(String table) {
    return "{% set " + DbtSpelling.RANGE + " = gl_range(" + table + ", " + intervals() + ") %}";
  }

  private String intervals() {
    Model model = spelling.model();
    Options options = model.options();
    TimeStep length = TimeStep.named(options.schedule().unit()).orElseThrow();
    Matcher once = ONCE_A_STEP.matcher(options.schedule().cron());
    // A model can count on a late hour, for the rows of a day in another zone.
    int delay =
        once.matches() && length == (once.group(2) == null ? TimeStep.HOUR : TimeStep.DAY)
            ? Integer.parseInt(once.group(1))
                + (once.group(2) == null ? 0 : 60 * Integer.parseInt(once.group(2)))
            : 0;
    String end = options.end();
    List<String> feeders = spelling.nodes().timedInputs(model);
    return "{'start': "
        + Jinja.string(requireNonNullElse(options.start(), options.schedule().pastStart()))
        + (length.compareTo(TimeStep.MONTH) < 0
            ? ", 'minutes': " + length.longest()
            : ", 'months': " + (length == TimeStep.MONTH ? 1 : 12))
        + (model.kind() instanceof Kind.ByTime byTime && byTime.lookback() > 0
            ? ", 'lookback': " + byTime.lookback()
            : "")
        + (delay == 0 ? "" : ", 'delay': " + delay)
        + (feeders.isEmpty() ? "" : ", 'after': " + Jinja.list(feeders.stream()))
        + (end == null ? "" : ", 'end': " + Jinja.string(end))
        + "}";
  }

  @Override
  public Map<String, String> of(Kind.Full unused) {
    return Map.of("materialized", "'table'");
  }

  @Override
  public Map<String, String> of(Kind.AsView unused) {
    return Map.of("materialized", "'view'");
  }

  @Override
  public Map<String, String> of(Kind.ByKey unused) {
    return merged(Stream.empty());
  }

  @Override
  public Map<String, String> of(Kind.History unused) {
    MacroSource.HISTORY.addTo(spelling.files(), spelling.nodes().dialect);
    return merged(Stream.of(spelling.model().relation().validFrom().name()));
  }

  /** A merge is one statement on every engine, so a failure leaves the rows as they were. */
  private Map<String, String> merged(Stream<String> beyondGrain) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("materialized", "'incremental'");
    settings.put("incremental_strategy", "'merge'");
    settings.put(
        "unique_key",
        Jinja.list(
            Stream.concat(spelling.model().relation().grain().stream(), beyondGrain)
                .map(Quoting::identifier)));
    settings.put("full_refresh", "false");
    settings.put("on_schema_change", "'sync_all_columns'");
    return settings;
  }

  @Override
  public Map<String, String> of(Kind.ByTime byTime) {
    MacroSource.BY_TIME.addTo(spelling.files(), spelling.nodes().dialect);
    Map<String, String> settings =
        new LinkedHashMap<>(Map.of("materialized", "'grainline_by_time'"));
    if (isForwardOnly(spelling.model())) {
      settings.put("full_refresh", "false");
    }
    return settings;
  }

  /** What the materialization of a time-incremental table must know. */
  String loading(Kind.ByTime byTime) {
    Model model = spelling.model();

    boolean isDate = model.relation().column(byTime.column()).type() == ColumnType.Scalar.DATE;
    return "{{ gl_by_time("
        + Jinja.string(Quoting.identifier(byTime.column()))
        + ", "
        + (isDate ? "'date'" : "'dtntz'")
        + ", "
        + LoadInterval.batchSize(model)
        + ", "
        + intervals()
        + ", "
        + columns(step.columns())
        + ") }}\n";
  }

  String columns(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                Jinja.string(column.name())
                    + ": "
                    + Jinja.string(spelling.nodes().dialect.type(column.type())))
        .collect(joining(", ", "{", "}"));
  }

  static boolean isForwardOnly(Model model) {
    return "TRUE".equals(model.options().kindSettings().get("forward_only"));
  }
}
