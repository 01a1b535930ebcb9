package dev.grainline.processor.sqlmesh.plan;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Manifest.ModelEntry;
import dev.grainline.processor.model.Companion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;

/** A SQLMesh project at one moment: before an edit, or after it. */
final class Revision {
  private final SortedMap<String, LoadedModel> models;
  private final Map<String, ModelEntry> entries = new HashMap<>();
  private final Map<String, List<String>> parents = new HashMap<>();

  /** Takes the project's files by path. The manifest only adds records and lineage. */
  Revision(Map<String, String> files, Manifest manifest) {
    models = Loader.load(files);
    manifest.models().forEach((table, entry) -> entries.put(Loader.key(table), entry));
    models.forEach(
        (name, model) ->
            parents.put(
                name,
                model.mentions().stream()
                    .filter(other -> models.containsKey(other) && !other.equals(name))
                    .sorted()
                    .toList()));
  }

  Set<String> names() {
    return models.keySet();
  }

  boolean has(String name) {
    return models.containsKey(name);
  }

  LoadedModel model(String name) {
    return requireNonNull(models.get(name), name);
  }

  List<String> parents(String name) {
    return parents.getOrDefault(name, List.of());
  }

  /** The model that a companion is built beside; any other is its own. */
  String owner(String name) {
    return Stream.of(Companion.values())
        .map(Companion::suffix)
        .filter(suffix -> name.endsWith(suffix) && !entries.containsKey(name))
        .map(suffix -> name.substring(0, name.length() - suffix.length()))
        .findFirst()
        .orElse(name);
  }

  /** Empty for a hand-written model. */
  Optional<ModelEntry> entry(String name) {
    return Optional.ofNullable(entries.get(owner(name)));
  }

  /** False for a column that Grainline adds for its own use. */
  boolean isDeclared(String name, String column) {
    return entry(name).map(entry -> entry.column(column).isPresent()).orElse(true);
  }

  /** The {@code schema.table.column}s that a column is computed from, through any companion. */
  List<String> lineage(String name, String column) {
    for (Companion gate : List.of(Companion.STAGED, Companion.TEXT)) {
      if (parents(name).contains(name + gate.suffix())) {
        return List.of(name + gate.suffix() + "." + column);
      }
    }
    return entry(name).flatMap(entry -> entry.column(column)).stream()
        .flatMap(entry -> entry.lineage().stream())
        .map(
            source ->
                Loader.key(tableOf(source))
                    + source.substring(tableOf(source).length()).toLowerCase(Locale.ROOT))
        .toList();
  }

  static String tableOf(String qualifiedColumn) {
    return qualifiedColumn.substring(0, Math.max(0, qualifiedColumn.lastIndexOf('.')));
  }

  /** Parents before children, and otherwise by name. */
  List<String> buildOrder() {
    Set<String> seen = new HashSet<>();
    List<String> order = new ArrayList<>();
    Deque<String> path = new ArrayDeque<>();
    for (String name : names()) {
      if (seen.add(name)) {
        path.push(name);
      }
      while (!path.isEmpty()) {
        parents(path.getFirst()).stream()
            .filter(seen::add)
            .findFirst()
            .ifPresentOrElse(path::push, () -> order.add(path.pop()));
      }
    }
    return order;
  }
}
