package dev.grainline.processor.diagnostic;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects findings, so that one run reports them all, each once. */
public final class Findings {
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<String> ownersOfErrors = new HashSet<>();
  private int reports;

  public void add(Problem problem, Origin origin, Object... arguments) {
    add(Finding.of(problem, origin, arguments));
  }

  public void add(Finding finding) {
    reports++;
    findings.add(finding);
    if (finding.problem().isError()) {
      ownersOfErrors.add(finding.origin().owner());
    }
  }

  /** How often something was added, repeats included. */
  public int reports() {
    return reports;
  }

  public boolean hasErrors() {
    return !ownersOfErrors.isEmpty();
  }

  public List<Finding> all() {
    return List.copyOf(findings);
  }

  /** Whether an error stands anywhere in the type; checks that build on it then keep quiet. */
  public boolean hasErrorsIn(String owner) {
    return ownersOfErrors.contains(owner);
  }
}
