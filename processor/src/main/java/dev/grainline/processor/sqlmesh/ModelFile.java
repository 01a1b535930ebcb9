package dev.grainline.processor.sqlmesh;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Schedule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One file under {@code models/}, as it is put together. */
final class ModelFile {
  private static final int WIDTH = 100;

  /** These follow the cron, to whose schedule they belong. */
  private static final Set<String> SAME_LINE = Set.of("cron_tz", "interval_unit", "start");

  final TableName name;
  private final SqlDialect dialect;
  private final Map<String, String> properties = new LinkedHashMap<>();
  private final List<String> statements = new ArrayList<>();

  /**
   * SQLMesh finds the dialect by a text search, so that comes first; and without a description it
   * would take the file's header for one.
   */
  ModelFile(SqlDialect dialect, TableName name, String kind, String description) {
    this.name = name;
    this.dialect = dialect;
    property("dialect", dialect.id());
    property("name", SqlMeshSpelling.name(name));
    property("kind", kind);
    property("description", Quoting.property(description));
    // Once sqlmesh format had rewritten the file, it would count as edited by hand.
    property("formatting", "FALSE");
  }

  static String names(List<String> columns) {
    return "("
        + SqlPrinter.filledLines(columns.stream().map(Quoting::identifier).toList(), "      ")
        + ")";
  }

  /** A list in brackets after a head, on one line if that fits. */
  static String list(String head, List<String> items) {
    String flat = head + "(" + String.join(", ", items) + ")";
    return flat.length() <= WIDTH - 30 && !flat.contains("\n")
        ? flat
        : head + "(\n    " + String.join(",\n    ", items) + "\n  )";
  }

  /** Replaces an earlier value. */
  void property(String key, String value) {
    properties.put(key, key + " " + value);
  }

  void property(String key, List<String> items) {
    if (!items.isEmpty()) {
      property(key, list("", items));
    }
  }

  /**
   * Has the query run as it is written. SQLMesh's optimizer makes {@code x > 1} of {@code 1 - x >
   * 0}, and {@code list[i + 1]} of {@code list[i]}. It is off where users wrote no SQL too, because
   * to switch it rebuilds a model and all behind it. Without it, SQLMesh reads no types from casts.
   */
  void declare(List<Column> columns) {
    property("optimize_query", "FALSE");
    columns(columns);
  }

  void columns(List<Column> columns) {
    property(
        "columns",
        columns.stream()
            .map(column -> Quoting.identifier(column.name()) + " " + dialect.type(column.type()))
            .toList());
  }

  void describe(List<Column> columns) {
    property(
        "column_descriptions",
        columns.stream()
            .filter(column -> !column.description().isEmpty())
            .map(
                column ->
                    Quoting.identifier(column.name())
                        + " = "
                        + Quoting.property(column.description()))
            .toList());
  }

  /**
   * States the whole schedule, which {@code model_defaults} would otherwise decide. Only a table
   * that is loaded by time has rows that depend on the start.
   */
  void schedule(Options options, boolean byTime) {
    Optional.ofNullable(options.owner())
        .ifPresent(owner -> property("owner", Quoting.property(owner)));
    tags(options);
    Schedule schedule = options.schedule();
    property("cron", Quoting.property(schedule.cron()));
    property("cron_tz", Quoting.property(schedule.zone()));
    property("interval_unit", Quoting.property(schedule.unit()));
    Optional.ofNullable(byTime ? options.start() : schedule.pastStart())
        .ifPresent(start -> property("start", Quoting.property(start)));
    Optional.ofNullable(options.end()).ifPresent(end -> property("end", Quoting.property(end)));
  }

  void tags(Options options, String... more) {
    property("tags", tagsOf(options, more).map(Quoting::property).toList());
  }

  /** By the first, the generated macros tell our models from the user's. */
  static Stream<String> tagsOf(Options options, String... more) {
    return Stream.of(List.of("grainline"), options.tags(), List.of(more))
        .flatMap(List::stream)
        .distinct();
  }

  void statement(String sql) {
    statements.add(sql);
  }

  String content() {
    StringBuilder block = new StringBuilder();
    properties.forEach(
        (key, text) ->
            block
                .append(block.isEmpty() ? "" : SAME_LINE.contains(key) ? ", " : ",\n  ")
                .append(text));
    return "MODEL (\n  "
        + block
        + "\n);\n"
        + statements.stream().map(sql -> "\n" + sql + ";\n").collect(joining());
  }
}
