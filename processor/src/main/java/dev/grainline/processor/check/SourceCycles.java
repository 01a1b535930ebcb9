package dev.grainline.processor.check;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.declaration.Closure;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A managed source may name a table that is built beside a model, unless that model reads it. */
final class SourceCycles {
  private SourceCycles() {}

  static void check(Warehouse warehouse, Findings findings) {
    Map<String, Model> besides = new HashMap<>();
    for (Model model : warehouse.models()) {
      if (model.kind().isStateful()) {
        besides.put(Companion.STAGED.of(model.home()).key(), model);
      }
      if (model.quarantines()) {
        besides.put(Companion.REJECTED.of(model.home()).key(), model);
      }
    }
    Map<String, Model> builders = new HashMap<>(besides);
    warehouse.models().forEach(model -> builders.putIfAbsent(model.name().key(), model));
    for (Model source : warehouse.models()) {
      String table = source.name().key();
      Model builder = besides.get(table);
      if (builder != null
          && source.relation().owner() == Relation.Owner.MANAGED
          && readsItself(table, builders)) {
        String name = builder.relation().simpleName();
        findings.add(
            Problem.CYCLE,
            source.origin(),
            name + " -> " + source.relation().simpleName() + " -> " + name,
            "%s is built for %s, from what that reads. Name another table."
                .formatted(source.name(), name));
      }
    }
  }

  private static boolean readsItself(String table, Map<String, Model> builders) {
    List<String> inputs = inputs(table, builders).toList();
    return Closure.of(inputs, other -> inputs(other, builders)).contains(table);
  }

  private static Stream<String> inputs(String table, Map<String, Model> builders) {
    return Stream.ofNullable(builders.get(table))
        .flatMap(model -> model.reads().stream())
        .map(TableName::key);
  }
}
