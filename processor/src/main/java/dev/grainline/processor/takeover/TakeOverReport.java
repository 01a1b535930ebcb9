package dev.grainline.processor.takeover;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a take-over found, with the counts at the end. */
record TakeOverReport(SurveyedProject project, Drafting.Drafted drafted, boolean replaces) {
  private static final int NAMED = 12;

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (Candidate candidate : drafted.candidates()) {
      if (candidate.obstacle != null && !candidate.model.file().isEmpty()) {
        lines.add(
            "left: %s, since %s."
                .formatted(candidate.model.table(), candidate.obstacle.replaceFirst("\\.$", "")));
      }
    }
    project.notes().forEach(note -> lines.add("note: " + note));
    drafted
        .candidates()
        .forEach(
            candidate ->
                notes(candidate)
                    .forEach(note -> lines.add("note: " + candidate.model.table() + ": " + note)));
    TestEdits edits = new TestEdits(drafted.candidates(), drafted.output().warehouse());
    project.tests().stream().flatMap(edits::of).forEach(edit -> lines.add("note: " + edit));
    drafted
        .candidates()
        .forEach(
            candidate ->
                candidate.findings.forEach(
                    finding -> lines.add("finding: " + candidate.model.table() + ": " + finding)));
    lines.add("");
    lines.addAll(counts());
    return lines;
  }

  private static Stream<String> notes(Candidate candidate) {
    if (!candidate.isTaken()) {
      return Stream.concat(
          candidate.notes.stream(),
          Stream.of(
                  "Its columns are unknown, so no source stands for it, and its readers are not"
                      + " checked.")
              .filter(note -> candidate.columns.isEmpty() && !candidate.model.generated()));
    }
    return Stream.of(
            candidate.model.notes().stream(),
            candidate.query().map(ModelFacts.QueryText::note).stream(),
            candidate.notes.stream(),
            Stream.of(TableDraft.NO_KEY + ", so it says @NoGrain.")
                .filter(note -> candidate.keyOrigin == Candidate.KeyOrigin.NONE))
        .flatMap(notes -> notes);
  }

  private List<String> counts() {
    List<Candidate> models =
        drafted.candidates().stream()
            .filter(candidate -> candidate.model.isBuilt() && !candidate.model.generated())
            .toList();
    List<Candidate> taken = models.stream().filter(Candidate::isTaken).toList();
    Map<Candidate.KeyOrigin, Long> keys =
        taken.stream()
            .filter(candidate -> candidate.facts().seed() == null)
            .collect(groupingBy(candidate -> candidate.keyOrigin, counting()));
    Set<String> records = taken.stream().map(Candidate::record).collect(toSet());
    long proved =
        drafted.output().warehouse().models().stream()
            .filter(model -> model.grainProved() && records.contains(model.relation().record()))
            .count();
    NextPlan plan = NextPlan.of(drafted.candidates());
    List<String> lines =
        new ArrayList<>(
            List.of(
                "Taken over: %d of %d models, and %d external models."
                    .formatted(
                        taken.size(),
                        models.size(),
                        drafted.candidates().stream()
                            .filter(candidate -> candidate.isTaken() && !candidate.model.isBuilt())
                            .count()),
                "Left as they are: %d.".formatted(models.size() - taken.size()),
                "Grains: %d declared, %d derived, %d with none. Proved: %d. Every run audits them all."
                    .formatted(
                        keys.getOrDefault(Candidate.KeyOrigin.DECLARED, 0L),
                        keys.getOrDefault(Candidate.KeyOrigin.DERIVED, 0L),
                        keys.getOrDefault(Candidate.KeyOrigin.NONE, 0L),
                        proved),
                "Findings: %d, each suppressed on its record."
                    .formatted(
                        taken.stream().mapToInt(candidate -> candidate.findings.size()).sum()),
                "The next plan keeps the rows of " + listed(plan.kept()),
                "It rebuilds up to " + listed(plan.rebuilt())));
    if (!plan.atRisk().isEmpty()) {
      lines.add(
          "warning: That includes incremental models which were left: %s. To keep their rows, add forward_only true to their kind before you plan."
              .formatted(joined(plan.atRisk())));
    }
    if (!plan.misread().isEmpty()) {
      lines.add(
          "SQLMesh has inferred other types than these tables have: %s. It takes the true ones for a destructive change, though no column changes."
              .formatted(joined(plan.misread())));
    }
    lines.add("Next: " + (replaces ? plan.command() : "run this command again with --take-over"));
    return lines;
  }

  private static String joined(List<TableName> tables) {
    return tables.stream().map(TableName::toString).collect(joining(", "));
  }

  private static String listed(List<TableName> tables) {
    return tables.size()
        + (tables.size() == 1 ? " model" : " models")
        + (tables.isEmpty()
            ? "."
            : tables.stream()
                .limit(NAMED)
                .map(TableName::toString)
                .collect(joining(", ", ": ", tables.size() > NAMED ? " and others." : ".")));
  }
}
