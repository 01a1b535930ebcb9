package dev.grainline.junit;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A blocking rule has stopped a model. The message lists all that were broken in the run. */
public final class AuditFailure extends AssertionError {
  private static final long serialVersionUID = 1;

  private final transient List<BrokenRule> all;

  AuditFailure(List<BrokenRule> all) {
    super(all.stream().map(BrokenRule::toString).collect(joining("\n")));
    this.all = all;
  }

  /** Every blocking rule that was broken, in the order of building. */
  public List<BrokenRule> all() {
    return all;
  }

  /** The first model that failed, as {@code schema.table}. */
  public String model() {
    return all.get(0).model();
  }

  /** The first rule that it broke. */
  public String rule() {
    return all.get(0).rule();
  }

  /** The first rows that break it. */
  public List<Map<String, @Nullable String>> rows() {
    return all.get(0).rows();
  }
}
