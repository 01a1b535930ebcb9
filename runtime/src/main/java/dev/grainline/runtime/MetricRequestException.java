package dev.grainline.runtime;

import java.util.List;

/** A request that has no right answer. Its message gives the cause and the way out. */
public final class MetricRequestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why a request is refused. */
  public enum Reason {
    /** The project has no metric or dimension of that name. */
    UNKNOWN_NAME,
    /** A fact has no path to the dimension, so its rows cannot be divided by it. */
    UNREACHABLE,
    /** The name can mean several things. */
    AMBIGUOUS,
    /**
     * A metric has no meaning in the periods that were asked for, or under such a filter on time.
     */
    WRONG_PERIOD,
    /** Amounts in different units would be added up. */
    MIXED_UNITS,
    /** The row policy cannot reach every table that is read. */
    POLICY,
    /** A filter's value does not fit what it is compared with. */
    BAD_VALUE,
    /** The request is past a limit on its size. */
    TOO_LARGE,
    /** The parts of the request do not go together, or its JSON is wrong. */
    MALFORMED
  }

  /** Why it is refused. */
  private final Reason reason;

  /** The name at fault. */
  private final String subject;

  /** What would work. */
  private final String[] alternatives;

  /** The subject is empty if no one name is at fault. */
  public MetricRequestException(
      Reason reason, String subject, String message, List<String> alternatives) {
    super(message);
    this.reason = reason;
    this.subject = subject;
    this.alternatives = alternatives.toArray(String[]::new);
  }

  /** Why the request is refused. */
  public Reason reason() {
    return reason;
  }

  /** The name of the metric or dimension at fault; empty if there is none. */
  public String subject() {
    return subject;
  }

  /** The names that would work in its place. */
  public List<String> alternatives() {
    return List.of(alternatives);
  }
}
