package dev.grainline.processor.resolve.queries;

import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Objection;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.facts.Doubt;
import java.util.List;

/** Puts the objections to an aggregate into words, wherever the aggregate stands. */
public record Doubts(RecordScope scope, boolean reliable) {
  /** Reports those of SQL whose rows the user chose, and so may know more about. */
  public void report(CheckedSql sql, boolean mayRefuse) {
    for (Doubt doubt : sql.doubts().aggregates()) {
      report(
          doubt.objections(),
          "This " + doubt.function(),
          "The argument of " + doubt.function(),
          doubt.origin(),
          mayRefuse);
    }
  }

  /** Reports the gravest that the record does not silence. */
  public void report(
      List<Objection> objections,
      String aggregate,
      String argument,
      Origin origin,
      boolean mayRefuse) {
    objections.stream()
        .map(objection -> finding(objection, aggregate, argument, origin, mayRefuse))
        .filter(finding -> !isSilenced(finding.problem()))
        .filter(finding -> finding.problem().isError() || reliable)
        .findFirst()
        .ifPresent(scope.findings()::add);
  }

  private boolean isSilenced(Problem problem) {
    RecordDeclaration record = scope.record();
    return record.suppresses(problem)
        || (problem == Problem.MAY_NOT_ADD_UP && record.suppresses(Problem.NON_ADDITIVE))
        || (problem == Problem.ACROSS_VERSIONS && record.suppresses(Problem.HISTORY_WITHOUT_TIME));
  }

  private static Finding finding(
      Objection objection, String aggregate, String argument, Origin origin, boolean mayRefuse) {
    String about = objection.about();
    String wayOut = "Sum its parts and combine them here";
    return switch (objection.ground()) {
      case REPEATED -> Finding.of(Problem.FAN_OUT, origin, aggregate, about, "a join repeats it");
      case POSSIBLY_REPEATED ->
          Finding.of(
              Problem.FAN_OUT,
              origin,
              aggregate,
              about,
              "several of these rows can hold the same one");
      case DISTINCT_AS_CURE ->
          Finding.of(
              Problem.FAN_OUT,
              origin,
              aggregate,
              about,
              "DISTINCT merges all that are equal, copies or not");
      case NON_ADDITIVE ->
          mayRefuse
              ? Finding.of(Problem.NON_ADDITIVE, origin, argument, about)
              : Finding.of(
                  Problem.MAY_NOT_ADD_UP,
                  origin,
                  argument + " is " + about + ", which has no sum",
                  wayOut);
      case POSSIBLY_NON_ADDITIVE ->
          Finding.of(
              Problem.MAY_NOT_ADD_UP,
              origin,
              argument + " comes from " + about + ", which has no sum",
              wayOut);
      case UNWEIGHTED ->
          Finding.of(
              Problem.MAY_NOT_ADD_UP,
              origin,
              argument + " is " + about + ", so a small group would weigh as much as a large one",
              wayOut);
      case BALANCE -> Finding.of(Problem.SUMMED_BALANCE, origin, argument);
      case MIXED_UNITS -> Finding.of(Problem.MIXED_UNITS, origin, about, "Convert one side");
      case SUBTOTALS -> Finding.of(Problem.SUBTOTALS, origin, aggregate);
      case VERSIONS -> Finding.of(Problem.ACROSS_VERSIONS, origin, aggregate, about);
    };
  }
}
