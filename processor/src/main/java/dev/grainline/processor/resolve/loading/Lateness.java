package dev.grainline.processor.resolve.loading;

import dev.grainline.processor.literal.Cron;
import dev.grainline.processor.literal.Firings;
import dev.grainline.processor.model.Cadence;
import dev.grainline.processor.model.TimeStep;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/**
 * Works out how far back a reader must load, so that it sees its input's rows once they are final.
 */
final class Lateness {
  /** The start of the years over which two schedules are compared, unless both repeat daily. */
  private static final LocalDateTime FIRST = LocalDateTime.of(2023, 1, 1, 0, 0);

  private static final LocalDateTime LAST = FIRST.plusYears(9);

  private Lateness() {}

  /**
   * The least lookback with which the reader's last load of an interval comes no earlier than the
   * input's last load of any of its rows. It is never less than the reader's own.
   *
   * @param overhang by how many minutes the rows of the reader's interval reach past it
   */
  static int lookback(Cadence reader, Cadence input, long overhang) {
    Firings ours = Cron.firings(reader.cron(), reader.zone());
    Firings theirs = Cron.firings(input.cron(), input.zone());
    LocalDateTime last = repeatsDaily(reader) && repeatsDaily(input) ? FIRST.plusDays(2) : LAST;
    long most = reader.lookback();
    LocalDateTime theirRun = theirs.after(FIRST);
    do {
      // The oldest rows that this run of the input can still change,
      LocalDateTime oldest =
          input.step().plus(input.step().floor(theirs.before(theirRun)), -input.lookback());
      oldest = input.wholeDays() ? TimeStep.DAY.floor(oldest) : oldest;
      // and the first interval that the reader has not loaded before it.
      LocalDateTime unloaded = reader.step().floor(ours.before(theirRun));
      LocalDateTime needed = reader.step().floor(oldest.minusMinutes(overhang));
      // A row that is as late as the reader allows must still get through a table that is rebuilt.
      LocalDateTime late = reader.step().plus(reader.step().floor(oldest), -reader.lookback());
      if (!input.incremental() && late.isBefore(needed)) {
        needed = late;
      }
      if (reader.wholeDays()) {
        needed = reader.step().plus(TimeStep.DAY.floor(needed).plusDays(1), -1);
      }
      most = Math.max(most, steps(reader.step(), needed, unloaded));
      // Further runs of the input before the reader's next one change only later rows.
      theirRun = theirs.after(ours.after(theirRun.minusMinutes(1)));
    } while (theirRun.isBefore(last));
    return (int) Math.min(most, Integer.MAX_VALUE);
  }

  private static boolean repeatsDaily(Cadence cadence) {
    return Cron.repeatsDaily(cadence.cron())
        && cadence.zone().equals("UTC")
        && cadence.step().compareTo(TimeStep.DAY) <= 0;
  }

  private static long steps(TimeStep step, LocalDateTime from, LocalDateTime to) {
    return switch (step) {
      case YEAR -> ChronoUnit.YEARS.between(from, to);
      case MONTH -> ChronoUnit.MONTHS.between(from, to);
      default -> ChronoUnit.MINUTES.between(from, to) / step.longest();
    };
  }
}
