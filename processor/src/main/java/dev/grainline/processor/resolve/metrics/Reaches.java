package dev.grainline.processor.resolve.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Closure;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.lower.FactSql;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.resolve.references.Located;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists all the single values that a fact's row leads to, the nearest first. */
final class Reaches {
  private static final int MOST = 5_000;

  /**
   * A value at a path.
   *
   * @param origin the column that holds it, and any path inside that
   */
  record ReachedValue(String path, Located located, String origin) {}

  private final RecordScope scope;
  private final InputScope input;
  private final Map<String, ReachedValue> found = new LinkedHashMap<>();

  Reaches(RecordScope scope, Relation fact) {
    this.scope = scope.unheard();
    this.input = new InputScope(this.scope, fact, new Rows.Ids());
    record Way(InputScope.Stop stop, List<Reference> taken) {}
    Deque<Way> open = new ArrayDeque<>(List.of(new Way(input.start(), List.of())));
    addColumns(input.start(), null);
    while (!open.isEmpty()) {
      Way way = open.remove();
      for (Reference reference : way.stop().relation().references()) {
        if (found.size() < MOST
            && way.taken().size() < Limit.PATH.most() - 1
            && Collections.frequency(way.taken(), reference) < 2
            && !isBuiltFromUs(reference.target())) {
          input
              .along(plus(way.stop().via(), reference.name()))
              .ifPresent(
                  next -> {
                    addColumns(next, way.stop());
                    open.add(new Way(next, plus(way.taken(), reference)));
                  });
        }
      }
    }
  }

  InputScope input() {
    return input;
  }

  Collection<ReachedValue> all() {
    return found.values();
  }

  Map<String, Dimension> dimensions(@Nullable ReachedValue time, FactSql sql) {
    Rows rows = input.rows();
    Set<Integer> following =
        new HashSet<>(
            time == null ? Set.of() : rows.following(Set.of(time.located().datum().id())));
    following.removeAll(rows.following(Set.of()));
    Map<Derivation, Fragment> values = new HashMap<>();
    Map<String, Dimension> dimensions = new LinkedHashMap<>();
    for (ReachedValue value : all()) {
      Derivation derivation = value.located().asDeclared();
      dimensions.put(
          value.path(),
          new Dimension(
              value.path(),
              derivation.to(),
              values.computeIfAbsent(derivation, unused -> sql.of(derivation, value.path())),
              value.origin(),
              following.contains(value.located().datum().id())));
    }
    return dimensions;
  }

  /** By path. */
  Map<String, Derivation> derivations() {
    return all().stream().collect(toMap(ReachedValue::path, value -> value.located().asDeclared()));
  }

  Optional<ReachedValue> at(String path) {
    return Optional.ofNullable(found.get(path));
  }

  /** A mart of these metrics would wait for such a table, and that for the mart. */
  private boolean isBuiltFromUs(String table) {
    return Closure.of(
            List.of(table),
            name ->
                scope.declarations().find(name).stream()
                    .flatMap(record -> record.annotations().stream())
                    .filter(use -> use.values().containsKey("from"))
                    .flatMap(use -> use.list("from").stream())
                    .map(Written::value))
        .contains(scope.record().name());
  }

  private void addColumns(InputScope.Stop stop, InputScope.@Nullable Stop owner) {
    String prefix = stop.via().stream().map(step -> step + ".").collect(joining());
    List<Link.Pair> keys = owner == null ? List.of() : input.linkTo(stop).pairs();
    for (Column column : stop.relation().columns()) {
      // The key needs no join, and so is the same dimension as what refers to it.
      Located located =
          keys.stream()
              .filter(
                  pair -> pair.theirs().equals(column) && pair.ours().type().equals(column.type()))
              .findFirst()
              .flatMap(
                  pair ->
                      at(
                          requireNonNull(owner).via().stream()
                                  .map(step -> step + ".")
                                  .collect(joining())
                              + pair.ours().path()))
              .map(ReachedValue::located)
              .orElseGet(() -> stop.read(column));
      column
          .paths()
          .forEach(
              path ->
                  add(
                      prefix + path,
                      located,
                      stop.relation().name() + "." + column.name(),
                      List.of()));
    }
  }

  private void add(String path, Located located, String origin, List<String> documents) {
    ColumnType type = located.declared();
    if (type instanceof ColumnType.Document document
        && !document.many()
        && !documents.contains(document.record())) {
      for (String part : scope.declarations().get(document.record()).componentNames()) {
        add(
            path + "." + part,
            input.locate(
                new Written(path + "." + part, scope.record().origin()), Problem.UNKNOWN_COMPONENT),
            origin + Dimension.INSIDE + part,
            plus(documents, document.record()));
      }
    } else if (!type.isJson()
        && !type.isUnknown()
        && !(type instanceof ColumnType.ListOf)
        && !type.isOpaque()
        && found.size() < MOST
        && Axis.grainOf(path).isEmpty()) {
      found.putIfAbsent(path, new ReachedValue(path, located, origin));
    }
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
