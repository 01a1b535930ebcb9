package dev.grainline.processor.takeover;

import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Answers a finding in a draft with the least change that gets round it. */
record Concessions(Candidate candidate) {
  /** The errors that {@code @SuppressWarnings} silences, as it does every warning. */
  private static final Set<Problem> SILENCEABLE =
      EnumSet.of(
          Problem.NON_ADDITIVE,
          Problem.HISTORY_WITHOUT_TIME,
          Problem.MIXED_UNITS,
          Problem.SUMMED_BALANCE);

  /** The errors that are about what a query means, and not about how it is written. */
  private static final Set<Problem> FAULTS =
      EnumSet.of(Problem.WRONG_TIME_MACRO, Problem.SWAPPED_COLUMNS, Problem.GROUP_SPANS_INTERVALS);

  private static final Set<Problem> OF_COLUMNS =
      EnumSet.of(
          Problem.MISSING_COLUMN,
          Problem.MISTYPED_COLUMN,
          Problem.GROUP_SPANS_INTERVALS,
          Problem.NO_GRAIN);

  /** A rule is tried as an annotation, as a predicate and as a query. */
  private static final int RULE_FORMS = 3;

  /** Makes one change for the errors, so that a record is given up no sooner than it must be. */
  void answer(List<Finding> findings) {
    RuleMarks rules = new RuleMarks(candidate);
    List<Finding> errors = new ArrayList<>();
    Set<ModelFacts.SurveyedRule> refused = new HashSet<>();
    for (Finding finding : findings) {
      Optional<ModelFacts.SurveyedRule> rule =
          rules
              .at(finding.origin())
              .filter(
                  known ->
                      known.sql() != null
                          && candidate.refusedRules.getOrDefault(known, 0) < RULE_FORMS);
      if ((!finding.problem().isError() || SILENCEABLE.contains(finding.problem()))
          && !candidate.suppressed.contains(finding.problem().tag())) {
        candidate.findings.add(describe(finding));
      } else if (rule.isPresent()) {
        refused.add(rule.get());
      } else {
        errors.add(finding);
      }
    }
    findings.stream()
        .map(Finding::problem)
        .filter(problem -> !problem.isError() || SILENCEABLE.contains(problem))
        .forEach(problem -> candidate.suppressed.add(problem.tag()));
    refused.forEach(rule -> candidate.refusedRules.merge(rule, 1, Integer::sum));
    errors.stream().findFirst().ifPresent(this::concede);
  }

  private void concede(Finding error) {
    boolean ofQuery =
        "Query".equals(error.origin().annotation()) || OF_COLUMNS.contains(error.problem());
    if (!candidate.isTaken()) {
      candidate.fate =
          candidate.fate == Candidate.Fate.MANAGED && !candidate.key.isEmpty()
              ? Candidate.Fate.MANAGED_BARE
              : Candidate.Fate.UNDECLARED;
      candidate.notes.add(
          (candidate.fate == Candidate.Fate.UNDECLARED
                  ? "No source stands for it: "
                  : "Its grain is not audited: ")
              + error.detail());
    } else if (candidate.maps) {
      candidate.maps = false;
      startOver();
    } else if (ofQuery && candidate.query().filter(ModelFacts.QueryText::checked).isPresent()) {
      candidate.way++;
      startOver();
      if (candidate.query().filter(query -> !query.checked()).isPresent()) {
        if (FAULTS.contains(error.problem())) {
          candidate.findings.add(describe(error));
        }
        candidate.notes.add("Its query says checked = false, because of: " + describe(error));
      }
    } else {
      candidate.leave("its record would not compile: " + describe(error));
    }
  }

  /** What was found in one form need not hold for the next. */
  private void startOver() {
    candidate.suppressed.clear();
    candidate.findings.clear();
    if (candidate.keyOrigin == Candidate.KeyOrigin.DERIVED && candidate.key.isEmpty()) {
      candidate.settleKey(Candidate.KeyOrigin.NONE, List.of());
    }
  }

  /** Without the advice to suppress it, which has been taken. */
  private static String describe(Finding finding) {
    return "["
        + finding.problem().tag()
        + "] "
        + finding
            .detail()
            .replaceFirst("(?s)(, or| Or) add @SuppressWarnings.*", ".")
            .replaceFirst("\\.\\.$", ".");
  }
}
