package dev.grainline.processor.dbt;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestReading;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.sqlmesh.plan.CheckedIn;
import dev.grainline.processor.sqlmesh.plan.Cost;
import dev.grainline.processor.sqlmesh.plan.Explanation;
import dev.grainline.processor.sqlmesh.plan.HistoryGuard;
import dev.grainline.processor.sqlmesh.plan.Loss;
import dev.grainline.processor.sqlmesh.plan.MetricChanges;
import dev.grainline.processor.sync.SavedText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Works out which models an edit changes. dbt plans nothing, so this also gives the command that
 * rebuilds them.
 */
public final class DbtExplainer {
  private static final Pattern MACRO_CALL = Pattern.compile("\\b(gl_\\w+)\\(");

  private final SortedMap<String, String> before;
  private final Output output;
  private final ModelGraph graph;
  private final List<Loss> losses;
  private final Map<String, Explanation.ModelChange> changes = new LinkedHashMap<>();
  private final List<Explanation.Backfill> backfills = new ArrayList<>();
  private final List<String> selected = new ArrayList<>();

  /** The time-incremental models whose stored rows would differ. */
  private final List<String> outdated = new ArrayList<>();

  private DbtExplainer(CheckedIn checkedIn, Output output, List<Loss> losses) {
    this.before = checkedIn.files();
    this.output = output;
    this.losses = losses;
    this.graph = output.warehouse().graph();
    graph
        .inOrder(output.warehouse().models(), model -> model.reads().stream())
        .forEach(this::compare);
  }

  public static Explanation explain(CheckedIn checkedIn, Output output) {
    DbtExplainer found =
        new DbtExplainer(checkedIn, output, HistoryGuard.losses(checkedIn, output));
    Set<String> present =
        output.warehouse().models().stream().map(model -> model.name().toString()).collect(toSet());
    ManifestReading.of(checkedIn.files())
        .manifest()
        .models()
        .forEach(
            (name, entry) -> {
              if (!present.contains(name)) {
                found.add(
                    name,
                    entry.record(),
                    Explanation.Status.REMOVED,
                    Cost.BREAKING,
                    false,
                    List.of(),
                    List.of("dbt leaves its table behind"));
              }
            });
    return Explanation.of(
        List.copyOf(found.changes.values()),
        found.backfills,
        MetricChanges.of(checkedIn.files(), output),
        found.selected.isEmpty() ? null : found.command());
  }

  /**
   * What the next build does not do by itself, and the metrics that dbt has lost since the last
   * write.
   */
  public static List<String> cautions(CheckedIn checkedIn, Output output) {
    DbtExplainer found = new DbtExplainer(checkedIn, output, List.of());
    Stream<String> stale =
        found.outdated.stream()
            .map(
                model ->
                    model
                        + " keeps the intervals that it has loaded, though its rows are now"
                        + " computed otherwise. `"
                        + found.command()
                        + "` loads them anew, from what the sources still hold.");
    SemanticModels semantic = new SemanticModels(new Nodes(output.warehouse()), output.warehouse());
    Stream<String> notes =
        output.warehouse().metricRecords().stream()
            .flatMap(record -> output.warehouse().metricsOf(record).stream())
            .flatMap(metric -> semantic.note(metric).stream())
            .filter(
                note ->
                    checkedIn.files().entrySet().stream()
                        .noneMatch(
                            file ->
                                file.getKey().startsWith(SemanticModels.FOLDER)
                                    && file.getValue().contains(note)));
    return Stream.concat(stale, notes).toList();
  }

  /** History, by-key and forward-only tables pass over a full refresh. */
  private String command() {
    return "dbt build "
        + (outdated.isEmpty() ? "" : "--full-refresh ")
        + "--select "
        + String.join(" ", selected);
  }

  private void compare(Model model) {
    String name = model.name().toString();
    List<TableName> tables =
        Stream.concat(
                Stream.of(Companion.values()).map(companion -> companion.of(model.home())),
                Stream.of(model.name()))
            .filter(table -> output.files().containsKey(DbtNames.path(table, ".sql")))
            .toList();
    String properties =
        model.relation().isForeign()
            ? DbtNames.sourcePath(model.name())
            : DbtNames.path(model.name(), ".yaml");
    boolean isAdded = output.files().containsKey(properties) && !before.containsKey(properties);
    boolean computes =
        tables.stream()
            .map(table -> DbtNames.path(table, ".sql"))
            .anyMatch(path -> differs(path, DbtExplainer::query));
    String tests = DbtNames.testPath(model, "").replace(".sql", "");
    List<String> rules =
        Stream.of(before, output.files())
            .flatMap(files -> files.subMap(tests, tests + Character.MAX_VALUE).keySet().stream())
            .distinct()
            .filter(path -> differs(path, text -> text))
            .sorted()
            .map(
                path ->
                    "the test of "
                        + path.substring(tests.length()).replace(".sql", "")
                        + " differs")
            .toList();
    boolean describes =
        differs(properties, text -> text)
            || tables.stream()
                .anyMatch(table -> differs(DbtNames.path(table, ".sql"), text -> text));
    List<String> through =
        model.reads().stream()
            .flatMap(table -> graph.model(table).stream())
            .map(input -> input.name().toString())
            .distinct()
            .filter(
                input ->
                    changes.containsKey(input)
                        && changes.get(input).cost().compareTo(Cost.BREAKING) >= 0)
            .toList();
    boolean isDirect =
        computes
            || describes
            || !rules.isEmpty()
            || losses.stream().anyMatch(loss -> loss.model().equals(name));
    if (!isAdded && !isDirect && through.isEmpty()) {
      return;
    }
    boolean keepsRows = model.kind().isStateful() || StepConfig.isForwardOnly(model);
    boolean rebuilds = isAdded || computes || !through.isEmpty();
    add(
        name,
        model.relation().record(),
        isAdded
            ? Explanation.Status.ADDED
            : isDirect ? Explanation.Status.DIRECT : Explanation.Status.INDIRECT,
        isAdded ? Cost.NON_BREAKING : rebuilds ? Cost.BREAKING : Cost.METADATA,
        !isAdded && rebuilds && keepsRows,
        through,
        isAdded
            ? List.of()
            : Stream.concat(
                    Stream.of("its query differs").filter(unused -> computes), rules.stream())
                .toList());
    if (isAdded || computes) {
      tables.stream()
          .filter(table -> !table.equals(model.name()) || !model.kind().isStateful())
          .forEach(table -> selected.add(DbtNames.model(table) + "+"));
    }
    if (rebuilds && !tables.isEmpty()) {
      Kind kind = model.kind();
      backfills.add(
          new Explanation.Backfill(
              name,
              kind.isStateful() || (keepsRows && !isAdded)
                  ? Explanation.Work.ONE_LOAD
                  : kind instanceof Kind.ByTime
                      ? Explanation.Work.ALL_INTERVALS
                      : kind instanceof Kind.AsView
                          ? Explanation.Work.VIEW
                          : Explanation.Work.TABLE));
      if (kind instanceof Kind.ByTime && !isAdded && !keepsRows) {
        outdated.add(name);
      }
    }
  }

  private void add(
      String name,
      String record,
      Explanation.Status status,
      Cost cost,
      boolean keepsTable,
      List<String> through,
      List<String> details) {
    List<String> lost =
        losses.stream().filter(loss -> loss.model().equals(name)).map(Loss::message).toList();
    changes.put(
        name,
        new Explanation.ModelChange(
            name,
            record,
            status,
            lost.isEmpty() ? cost : Cost.LOSES_HISTORY,
            keepsTable,
            through,
            List.of(),
            details,
            List.of(),
            lost));
  }

  /** A file also differs if a macro that it calls does. */
  private boolean differs(String path, UnaryOperator<String> part) {
    String old = before.get(path);
    String now = output.files().get(path);
    if (old == null || now == null) {
      return now != null || (old != null && Fingerprint.isStamped(old));
    }
    return !part.apply(old).equals(part.apply(SavedText.withLf(now)))
        || MACRO_CALL
            .matcher(now)
            .results()
            .map(call -> call.group(1))
            .distinct()
            .map(macro -> MacroSource.path(macro.replaceFirst("^gl_read_", "files/read_")))
            .anyMatch(
                macro ->
                    before.containsKey(macro)
                        && !before
                            .get(macro)
                            .equals(output.files().getOrDefault(macro, before.get(macro))));
  }

  /** A model's file without its header, its config and what it waits for. */
  private static String query(String file) {
    return file.substring(Math.max(0, file.indexOf("\n\n")))
        .replaceAll(", '(lookback|delay)': [0-9]+", "");
  }
}
