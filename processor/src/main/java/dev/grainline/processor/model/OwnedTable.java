package dev.grainline.processor.model;

import java.util.List;
import java.util.stream.Stream;

/** A table that a project builds or declares external, and the record that makes it do so. */
public record OwnedTable(TableName name, String project, String record) {
  /** The model's own table, unless the target knows that from elsewhere, and its companions. */
  public static List<OwnedTable> of(Model model, ModelGraph graph) {
    Relation relation = model.relation();
    return Stream.concat(
            relation.owner() == Relation.Owner.MANAGED ? Stream.empty() : Stream.of(model.name()),
            Companion.of(model, graph).stream().map(companion -> companion.of(model.home())))
        .map(name -> new OwnedTable(name, relation.project(), relation.record()))
        .toList();
  }

  public String owner() {
    return record + " of the project " + project;
  }
}
