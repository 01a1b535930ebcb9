package dev.grainline.processor.sqlmesh.plan;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Follows a change of values downstream, column by column. */
final class Impact {
  private final Revision revision;
  private final List<String> order;
  private final Map<String, QueryParts> queries = new HashMap<>();

  Impact(Revision revision) {
    this.revision = revision;
    this.order = revision.buildOrder();
  }

  List<String> ofColumn(String model, String column) {
    return follow(model, Set.of(column), false);
  }

  /** For a change in which rows the model has. */
  List<String> ofRows(String model) {
    return follow(model, revision.model(model).columns().keySet(), true);
  }

  private List<String> follow(String origin, Set<String> columns, boolean rows) {
    Map<String, Set<String>> changed = new HashMap<>(Map.of(origin, columns));
    Set<String> otherRows = new HashSet<>(rows ? Set.of(origin) : Set.of());
    List<String> felt = new ArrayList<>();
    for (String name : order.subList(order.indexOf(origin) + 1, order.size())) {
      List<String> parents = revision.parents(name).stream().filter(changed::containsKey).toList();
      if (parents.isEmpty()) {
        continue;
      }
      QueryParts query =
          queries.computeIfAbsent(name, unused -> new QueryParts(revision.model(name).query()));
      // A parent that only an audit names gives no values.
      List<String> read =
          parents.stream()
              .filter(parent -> reads(query.rows(), parent) || reads(query.joins(), parent))
              .toList();
      Set<String> inputs =
          read.stream()
              .flatMap(parent -> changed.getOrDefault(parent, Set.of()).stream())
              .collect(toSet());
      boolean handWritten = revision.entry(name).isEmpty();
      if ((handWritten && !read.isEmpty())
          || names(query.rows(), inputs)
          || read.stream()
              .anyMatch(parent -> otherRows.contains(parent) && reads(query.rows(), parent))) {
        otherRows.add(name);
      }
      boolean otherMatches = names(query.joins(), inputs);
      Set<String> own = new LinkedHashSet<>();
      for (String column : revision.model(name).columns().keySet()) {
        Predicate<String> carries =
            source -> {
              String table = Revision.tableOf(source);
              return changed
                      .getOrDefault(table, Set.of())
                      .contains(source.substring(source.lastIndexOf('.') + 1))
                  || (otherMatches && reads(query.joins(), table));
            };
        if (otherRows.contains(name) || revision.lineage(name, column).stream().anyMatch(carries)) {
          own.add(column);
        }
      }
      if (!own.isEmpty()) {
        changed.put(name, own);
      }
      if (revision.owner(name).equals(name)) {
        own.stream()
            .filter(column -> revision.isDeclared(name, column))
            .forEach(column -> felt.add(name + "." + column));
      }
    }
    return felt;
  }

  static boolean reads(List<String> clauses, String table) {
    return names(clauses, Set.of(table.replace(".", " . ")));
  }

  private static boolean names(List<String> clauses, Set<String> names) {
    return clauses.stream()
        .map(clause -> " " + clause + " ")
        .anyMatch(clause -> names.stream().anyMatch(name -> clause.contains(" " + name + " ")));
  }
}
