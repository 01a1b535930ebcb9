package dev.grainline.internal.metrics;

import dev.grainline.TimeGrain;
import java.time.LocalDate;

/** A length of time in days or in months, never both. */
public record Stride(int days, int months) {
  public static final Stride NONE = new Stride(0, 0);

  public static Stride of(TimeGrain grain, int periods) {
    return switch (grain) {
      case DAY -> new Stride(periods, 0);
      case WEEK -> new Stride(7 * periods, 0);
      case MONTH -> new Stride(0, periods);
      case QUARTER -> new Stride(0, 3 * periods);
      case YEAR -> new Stride(0, 12 * periods);
    };
  }

  public Stride plus(Stride other) {
    return new Stride(days + other.days, months + other.months);
  }

  public Stride negated() {
    return new Stride(-days, -months);
  }

  public LocalDate after(LocalDate day) {
    return day.plusMonths(months).plusDays(days);
  }

  /** Whether it is a whole number of such periods. */
  public boolean isMultipleOf(TimeGrain grain) {
    Stride one = of(grain, 1);
    return one.days == 0
        ? days == 0 && months % one.months == 0
        : months == 0 && days % one.days == 0;
  }
}
