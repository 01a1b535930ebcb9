package dev.grainline.processor.sqlmesh.plan;

import static dev.grainline.processor.model.Relation.PRESENT;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Manifest.ColumnEntry;
import dev.grainline.processor.format.ManifestV2;
import dev.grainline.processor.sqlmesh.plan.Explanation.ColumnChange;
import dev.grainline.processor.sqlmesh.plan.Explanation.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How one model's own text differs between two revisions. */
final class ModelDiff {
  private static final Pattern DECIMAL = Pattern.compile("(?i)decimal\\((\\d+),(\\d+)\\)");

  private final Revision before;
  private final Revision after;
  private final String name;
  private final LoadedModel was;
  private final LoadedModel now;
  private final QueryParts oldQuery;
  private final QueryParts newQuery;
  private final Impact impact;
  private final Set<String> lostColumns;

  /** {@code lostColumns} are those whose edit the history guard refuses. */
  ModelDiff(Revision before, Revision after, String name, Impact impact, Set<String> lostColumns) {
    this.before = before;
    this.after = after;
    this.name = name;
    this.was = before.model(name);
    this.now = after.model(name);
    this.oldQuery = new QueryParts(was.query());
    this.newQuery = new QueryParts(now.query());
    this.impact = impact;
    this.lostColumns = lostColumns;
  }

  List<ColumnChange> columns() {
    List<String> oldOrder =
        was.columns().keySet().stream().filter(now.columns()::containsKey).toList();
    List<String> newOrder =
        now.columns().keySet().stream().filter(was.columns()::containsKey).toList();
    List<String> gone = new ArrayList<>(was.columns().keySet());
    gone.removeAll(oldOrder);
    List<ColumnChange> changes = new ArrayList<>();
    for (String column : now.columns().keySet()) {
      if (!newOrder.contains(column)) {
        Optional<String> oldName = gone.stream().filter(old -> isRenamed(old, column)).findFirst();
        oldName.ifPresent(gone::remove);
        changes.add(
            oldName
                .map(
                    old ->
                        new ColumnChange(
                            column, Edit.RENAMED, breaking(old), old, column, List.of()))
                .orElseGet(
                    () ->
                        new ColumnChange(
                            column,
                            Edit.ADDED,
                            Cost.NON_BREAKING,
                            null,
                            type(after, column),
                            List.of())));
      } else if (after.isDeclared(name, column)) {
        kept(column, oldOrder.indexOf(column) != newOrder.indexOf(column)).ifPresent(changes::add);
      }
    }
    gone.forEach(
        column ->
            changes.add(
                new ColumnChange(column, Edit.REMOVED, breaking(column), null, null, List.of())));
    return changes;
  }

  private Optional<ColumnChange> kept(String column, boolean moved) {
    if (!Objects.equals(was.columns().get(column), now.columns().get(column))) {
      return Optional.of(
          new ColumnChange(
              column,
              Edit.RETYPED,
              breaking(column),
              type(before, column),
              type(after, column),
              impact.ofColumn(name, column)));
    }
    if (!oldQuery.column(column).equals(newQuery.column(column)) || lostColumns.contains(column)) {
      return Optional.of(
          new ColumnChange(
              column,
              Edit.EXPRESSION,
              breaking(column),
              null,
              null,
              impact.ofColumn(name, column)));
    }
    if (moved) {
      return Optional.of(
          new ColumnChange(
              column,
              Edit.MOVED,
              now.query().isEmpty() ? Cost.NON_BREAKING : Cost.BREAKING,
              null,
              null,
              List.of()));
    }
    return Objects.equals(
            was.columnDescriptions().get(column), now.columnDescriptions().get(column))
        ? Optional.empty()
        : Optional.of(
            new ColumnChange(column, Edit.DESCRIPTION, Cost.METADATA, null, null, List.of()));
  }

  private boolean isRenamed(String oldName, String newName) {
    String component = column(before, oldName).map(ColumnEntry::component).orElse(oldName);
    return column(after, newName)
            .filter(added -> Manifest.isSameComponent(component, added.component()))
            .isPresent()
        || (!now.query().isEmpty() && oldQuery.column(oldName).equals(newQuery.column(newName)));
  }

  private Cost breaking(String column) {
    return lostColumns.contains(column) ? Cost.LOSES_HISTORY : Cost.BREAKING;
  }

  private String type(Revision revision, String column) {
    String sql = revision.model(name).columns().getOrDefault(column, "");
    return column(revision, column)
        .map(ColumnEntry::type)
        .or(
            () ->
                revision
                    .entry(name)
                    .filter(entry -> after.isDeclared(name, column))
                    .flatMap(entry -> plainType(sql)))
        .orElse(sql);
  }

  /** The Java type of a column that the manifest does not list. */
  private static Optional<String> plainType(String sql) {
    String type = sql.replace(" ", "");
    Matcher decimal = DECIMAL.matcher(type);
    if (decimal.matches()) {
      return Optional.of("BigDecimal(" + decimal.group(1) + ", " + decimal.group(2) + ")");
    }
    return ManifestV2.PLAIN_TYPES.stream()
        .filter(
            plain ->
                Stream.of(Dialect.values())
                    .anyMatch(
                        dialect ->
                            SqlDialect.of(dialect)
                                .type(plain)
                                .replace(" ", "")
                                .equalsIgnoreCase(type)))
        .map(ColumnType::label)
        .findFirst();
  }

  private Optional<ColumnEntry> column(Revision revision, String column) {
    return revision.entry(name).flatMap(entry -> entry.column(column));
  }

  /** Whether the model may now hold other rows. */
  boolean changesRows() {
    return !Additions.only(was.query(), now.query()) && !oldQuery.rows().equals(newQuery.rows());
  }

  /** The columns that come through a left join which now matches otherwise. */
  private List<String> rejoined() {
    List<String> changed =
        newQuery.joins().stream().filter(join -> !oldQuery.joins().contains(join)).toList();
    return now.columns().keySet().stream()
        .filter(was.columns()::containsKey)
        .filter(
            column ->
                after.lineage(name, column).stream()
                    .anyMatch(source -> Impact.reads(changed, Revision.tableOf(source))))
        .toList();
  }

  /** The downstream columns that feel what {@link #details} lists. */
  List<String> feltBy() {
    return changesRows()
        ? impact.ofRows(name)
        : rejoined().stream()
            .flatMap(column -> impact.ofColumn(name, column).stream())
            .distinct()
            .toList();
  }

  List<String> details() {
    List<String> details = new ArrayList<>();
    if (!was.kind().equals(now.kind())) {
      details.add("kind: " + was.kind() + " to " + now.kind());
    } else {
      addNames(details, "settings", LoadedModel.differing(was.dataSettings(), now.dataSettings()));
    }
    if (changesRows()) {
      details.add("rows: inputs, filter, grouping or order");
    }
    if (!oldQuery.column(PRESENT).equals(newQuery.column(PRESENT))
        && was.kind().equals(now.kind())) {
      details.add(PRESENT + " lists other columns, which SQLMesh counts as breaking");
    }
    if (!oldQuery.joins().equals(newQuery.joins())) {
      details.add("joins");
    }
    addNames(details, "now depends on", without(after.parents(name), before.parents(name)));
    addNames(details, "no longer depends on", without(before.parents(name), after.parents(name)));
    addNames(
        details,
        "metadata",
        without(LoadedModel.differing(was.metadata(), now.metadata()), List.of("depends_on")));
    return details;
  }

  private static List<String> without(List<String> all, List<String> unwanted) {
    return all.stream().filter(item -> !unwanted.contains(item)).toList();
  }

  private static void addNames(List<String> details, String label, List<String> names) {
    if (!names.isEmpty()) {
      details.add(label + ": " + String.join(", ", names));
    }
  }
}
