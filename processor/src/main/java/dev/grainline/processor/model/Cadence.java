package dev.grainline.processor.model;

/**
 * When the rows of a table become final: those of one step, at the first run after {@code lookback}
 * more steps have passed.
 *
 * @param zone in which the cron expression is read
 * @param wholeDays whether each step, though shorter, loads its whole day, as by a date column
 * @param incremental whether the rows come from a time-incremental model, however far upstream
 */
public record Cadence(
    String cron, String zone, TimeStep step, int lookback, boolean wholeDays, boolean incremental) {

  public Cadence lookingBack(int steps, boolean fromIncremental) {
    return new Cadence(cron, zone, step, steps, wholeDays, fromIncremental);
  }
}
