package dev.grainline.processor.literal;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.Predicate;

/** The moments at which a cron expression fires. All times in and out are UTC. */
public final class Firings {
  private static final int DAY = 24 * 60;

  private final int[] minutes;
  private final Predicate<LocalDate> days;
  private final ZoneId zone;

  /** Takes the minutes of a day in rising order. */
  Firings(int[] minutes, Predicate<LocalDate> days, ZoneId zone) {
    this.minutes = minutes.clone();
    this.days = days;
    this.zone = zone;
  }

  public LocalDateTime after(LocalDateTime time) {
    return nearest(time, 1);
  }

  public LocalDateTime before(LocalDateTime time) {
    return nearest(time, -1);
  }

  private LocalDateTime nearest(LocalDateTime time, int direction) {
    LocalDateTime local = time.atOffset(ZoneOffset.UTC).atZoneSameInstant(zone).toLocalDateTime();
    int minute = local.getHour() * 60 + local.getMinute();
    for (LocalDate day = local.toLocalDate(); ; day = day.plusDays(direction)) {
      int found = Arrays.binarySearch(minutes, minute);
      int at = found >= 0 ? found : direction > 0 ? -found - 1 : -found - 2;
      for (; at >= 0 && at < minutes.length && days.test(day); at += direction) {
        LocalDateTime firing =
            day.atStartOfDay()
                .plusMinutes(minutes[at])
                .atZone(zone)
                .withZoneSameInstant(ZoneOffset.UTC)
                .toLocalDateTime();
        if (Integer.signum(firing.compareTo(time)) == direction) {
          return firing;
        }
      }
      minute = direction > 0 ? 0 : DAY;
    }
  }
}
