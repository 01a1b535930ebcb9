package dev.grainline.processor.dbt;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How dbt's graph reaches each table. */
final class Nodes {
  final Settings settings;
  final SqlDialect dialect;
  final ModelGraph graph;
  private final Map<TableName, Relation> relations = new HashMap<>();

  Nodes(Warehouse warehouse) {
    this.settings = warehouse.settings();
    this.dialect = SqlDialect.of(settings.dialect());
    this.graph = warehouse.graph();
    warehouse.upstream().forEach(relation -> relations.put(relation.name(), relation));
    warehouse.models().forEach(model -> relations.put(model.name(), model.relation()));
  }

  /** Empty for a table that is built beside a model. */
  Optional<Relation> relation(TableName table) {
    return Optional.ofNullable(relations.get(table));
  }

  /** Whether a file of ours declares it to dbt as a source. */
  boolean isSource(Relation relation) {
    boolean isOurs = relation.project().equals(settings.name());
    return relation.isForeign()
        ? !isOurs || relation.owner() == Relation.Owner.EXTERNAL
        : !isOurs && !settings.crossProjectRefs();
  }

  /** The call of {@code ref} or {@code source}. A managed source is a model that the user wrote. */
  String call(TableName table) {
    Relation relation = relations.get(table);
    if (relation != null && isSource(relation)) {
      return "source("
          + Jinja.string(DbtNames.source(table))
          + ", "
          + Jinja.string(DbtNames.plain(table.table()))
          + ")";
    }
    String project =
        relation == null || relation.project().equals(settings.name())
            ? ""
            : Jinja.string(DbtNames.project(relation.project())) + ", ";
    return "ref("
        + project
        + Jinja.string(
            relation != null && relation.isForeign() ? table.table() : DbtNames.model(table))
        + ")";
  }

  /** The nearest time-incremental models upstream of one, other than those whose loading ends. */
  List<String> timedInputs(Model model) {
    Set<TableName> seen = new HashSet<>(Set.of(model.name()));
    Deque<TableName> pending = new ArrayDeque<>(model.reads());
    List<String> found = new ArrayList<>();
    while (!pending.isEmpty()) {
      Model input = graph.model(pending.pop()).filter(other -> seen.add(other.name())).orElse(null);
      if (input == null) {
        continue;
      }
      if (!(input.kind() instanceof Kind.ByTime)) {
        pending.addAll(input.reads());
      } else if (input.options().end() == null) {
        found.add(DbtNames.model(input.name()));
      }
    }
    return found.stream().sorted().toList();
  }
}
