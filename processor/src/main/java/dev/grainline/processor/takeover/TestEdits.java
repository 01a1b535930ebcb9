package dev.grainline.processor.takeover;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which of SQLMesh's unit tests fail after a take-over, and why. */
record TestEdits(List<Candidate> candidates, Warehouse warehouse) {
  Stream<String> of(SurveyedProject.UnitTest test) {
    TableName table = SurveyedModel.table(test.model());
    return candidates.stream()
        .filter(candidate -> candidate.isTaken() && candidate.model.table().equals(table))
        .flatMap(candidate -> edits(test, candidate).stream())
        .map(edit -> "The test " + test.name() + " needs an edit: " + edit);
  }

  private List<String> edits(SurveyedProject.UnitTest test, Candidate candidate) {
    TableName table = candidate.model.table();
    List<String> edits = new ArrayList<>();
    if (!candidate.facts().key().isEmpty()) {
      edits.add(
          "the query now runs in " + Companion.STAGED.of(table) + ". Name that as its model.");
    }
    if (test.namesCtes()) {
      edits.add(
          "the CTEs now lie inside a subquery, where SQLMesh does not look. Remove ctes from its"
              + " outputs.");
    }
    List<String> fixed = candidate.query().map(ModelFacts.QueryText::fixed).orElse(List.of());
    test.variables().stream()
        .filter(fixed::contains)
        .forEach(
            variable ->
                edits.add("it sets " + variable + ", whose value is now written into the query."));
    Set<TableName> given = test.inputs().stream().map(SurveyedModel::table).collect(toSet());
    ModelGraph graph = new ModelGraph(warehouse.models());
    graph.model(table).stream()
        .flatMap(
            model -> model.rules().stream().filter(rule -> !graph.readsDownstream(model, rule)))
        .flatMap(rule -> rule.tables().stream())
        .filter(read -> !read.equals(table) && !given.contains(read))
        .distinct()
        .forEach(
            read ->
                edits.add(
                    "the model now waits for "
                        + read
                        + ", which an audit reads. Add that to its inputs, with no rows."));
    return edits;
  }
}
