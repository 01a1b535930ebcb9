package dev.grainline.processor.takeover;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.declaration.Closure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the plan after a take-over does to the tables.
 *
 * @param kept those that keep their rows
 * @param rebuilt those that SQLMesh may compute again from their inputs
 * @param atRisk those among the rebuilt that may hold rows which their inputs no longer have
 * @param misread those among the kept in which SQLMesh sees a change of type that there is not
 */
record NextPlan(
    List<TableName> kept,
    List<TableName> rebuilt,
    List<TableName> atRisk,
    List<TableName> misread) {
  static NextPlan of(List<Candidate> candidates) {
    Map<String, List<String>> readers = new HashMap<>();
    candidates.forEach(
        candidate ->
            candidate
                .model
                .reads()
                .forEach(
                    read ->
                        readers
                            .computeIfAbsent(
                                SurveyedModel.table(read).key(), unused -> new ArrayList<>())
                            .add(candidate.model.table().key())));
    Set<String> changed =
        Closure.of(
            candidates.stream()
                .filter(Candidate::isTaken)
                .map(candidate -> candidate.model.table().key())
                .toList(),
            table -> readers.getOrDefault(table, List.of()).stream());
    List<Candidate> built =
        candidates.stream()
            .filter(
                candidate ->
                    changed.contains(candidate.model.table().key())
                        && candidate.model.isBuilt()
                        && !candidate.model.kind().equals("EMBEDDED"))
            .toList();
    Predicate<Candidate> keeps =
        candidate ->
            candidate.model.forwardOnly() || (candidate.isTaken() && candidate.model.accumulates());
    return new NextPlan(
        tables(built, keeps),
        tables(built, keeps.negate()),
        tables(
            built,
            keeps
                .negate()
                .and(
                    candidate ->
                        candidate.model.accumulates() || candidate.model.kind().equals("CUSTOM"))),
        tables(
            built,
            keeps.and(candidate -> candidate.isTaken() && !candidate.facts().misread().isEmpty())));
  }

  /** The command that carries it out. */
  String command() {
    return misread.stream()
        .map(table -> " --allow-destructive-model " + table)
        .collect(joining("", "sqlmesh plan", ""));
  }

  private static List<TableName> tables(List<Candidate> candidates, Predicate<Candidate> test) {
    return candidates.stream().filter(test).map(candidate -> candidate.model.table()).toList();
  }
}
