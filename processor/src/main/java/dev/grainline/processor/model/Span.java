package dev.grainline.processor.model;

/**
 * Which rows a time value stands for: those whose own time lies in the step that the value starts,
 * moved by something between {@code earliest} and {@code latest} minutes.
 */
public record Span(TimeStep step, long earliest, long latest) {
  private static final long FAR = 1L << 40;

  /** The value is the row's own time. */
  public static final Span EXACT = new Span(TimeStep.INSTANT, 0, 0);

  /** It is computed in a way that is not known to keep rows near it. */
  public static final Span UNKNOWN = new Span(TimeStep.INSTANT, -FAR, FAR);

  public boolean isKnown() {
    return latest < FAR;
  }

  public Span truncatedTo(TimeStep other) {
    // A week that starts in one month ends in the next.
    return step.liesWithin(other) || other.liesWithin(step)
        ? new Span(step.orLonger(other), earliest, latest)
        : new Span(other, earliest, latest).shifted(0, step.longest());
  }

  /** For a value that lies so many minutes before this one. */
  public Span shifted(long least, long most) {
    return isKnown() && Math.abs(least) < FAR / 2 && Math.abs(most) < FAR / 2
        ? new Span(step, earliest + least, latest + most)
        : UNKNOWN;
  }

  /** For a value that is either this one or the other. */
  public Span or(Span other) {
    return new Span(
        step.orLonger(other.step),
        Math.min(earliest, other.earliest),
        Math.max(latest, other.latest));
  }

  /** By how many minutes the rows of a value can reach past the interval that holds the value. */
  public long overhang(TimeStep interval) {
    long excess =
        step.liesWithin(interval)
            ? 0
            : step.longest() - Math.min(interval.shortest(), TimeStep.DAY.shortest());
    return latest + excess;
  }
}
