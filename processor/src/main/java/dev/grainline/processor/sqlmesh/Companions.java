package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which tables SQLMesh needs beside a model's own. */
public final class Companions {
  private Companions() {}

  public static List<Companion> of(Model model, ModelGraph graph) {
    return Stream.of(Companion.values())
        .filter(
            companion ->
                switch (companion) {
                  case STAGED -> model.kind().isStateful();
                  case REJECTED -> model.quarantines();
                  case CHECKS, GUARD -> checking(model, graph).containsKey(companion);
                  case TEXT -> model.body() instanceof Body.SeedFile seed && !seed.isPlainText();
                })
        .toList();
  }

  /** The model's own table, unless SQLMesh knows that from elsewhere, and its companions. */
  public static Stream<OwnedTable> ownedBy(Model model, ModelGraph graph) {
    Relation relation = model.relation();
    return Stream.concat(
            relation.owner() == Relation.Owner.MANAGED ? Stream.empty() : Stream.of(model.name()),
            of(model, graph).stream().map(companion -> companion.of(model.home())))
        .map(name -> new OwnedTable(name, relation.project(), relation.record()));
  }

  /** Where the model that builds the table goes. */
  public static String pathOf(TableName table) {
    return "models/"
        + FileNames.portable(table.schema())
        + "/"
        + FileNames.portable(table.table())
        + ".sql";
  }

  /** The rules that cannot run with the model, by the table that runs them. */
  static Map<Companion, List<Rule>> checking(Model model, ModelGraph graph) {
    List<Rule> apart =
        model.rules().stream().filter(rule -> runsApart(model, rule, graph)).toList();
    List<Rule> early = apart.stream().filter(rule -> graph.precedesReaders(model, rule)).toList();
    Map<Companion, List<Rule>> tables = new EnumMap<>(Companion.class);
    for (Rule rule : apart) {
      Companion table =
          early.size() < apart.size() && early.contains(rule) ? Companion.GUARD : Companion.CHECKS;
      tables.computeIfAbsent(table, unused -> new ArrayList<>()).add(rule);
    }
    return tables;
  }

  /**
   * A table named in an audit must be a dependency of the audited model; SQLMesh gives a source
   * none, and allows no cycle. Nor does it give a source's audits the project's variables and
   * macros.
   */
  static boolean runsApart(Model model, Rule rule, ModelGraph graph) {
    return switch (model.relation().owner()) {
      case MANAGED -> true;
      case EXTERNAL ->
          rule.tables().stream().anyMatch(table -> !table.equals(model.name()))
              || rule.sql().filter(MacroUses::needsProject).isPresent();
      case GRAINLINE -> graph.readsDownstream(model, rule);
    };
  }
}
