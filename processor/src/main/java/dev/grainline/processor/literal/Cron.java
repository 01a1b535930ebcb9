package dev.grainline.processor.literal;

import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which cron expressions SQLMesh can schedule. */
public final class Cron {
  private static final SortedMap<String, String> NAMED =
      new TreeMap<>(
          Map.of(
              "@hourly", "0 * * * *",
              "@daily", "0 0 * * *",
              "@midnight", "0 0 * * *",
              "@weekly", "0 0 * * 0",
              "@monthly", "0 0 1 * *",
              "@yearly", "0 0 1 1 *",
              "@annually", "0 0 1 1 *"));
  private static final Pattern ITEM =
      Pattern.compile("(?:\\*|(\\w{1,3})(?:-(\\w{1,3}))?)(?:/([1-9][0-9]?))?");
  private static final List<Unit> UNITS =
      List.of(
          new Unit("minute", 0, 59, ""),
          new Unit("hour", 0, 23, ""),
          new Unit("day", 1, 31, ""),
          new Unit("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
          new Unit("weekday", 0, 7, "sun mon tue wed thu fri sat"));
  private static final int SHORTEST_MINUTES = 5;

  private record Unit(String name, int least, int greatest, String words) {
    int number(String text) {
      int word = List.of(words.split(" ", -1)).indexOf(text);
      int number = word >= 0 ? word + least : text.matches("[0-9]+") ? Integer.parseInt(text) : -1;
      return number >= least && number <= greatest ? number : -1;
    }
  }

  private Cron() {}

  /** Why the expression is no schedule, if it is none. */
  public static Optional<String> fault(String cron) {
    String text = cron.strip().toLowerCase(Locale.ROOT);
    if (text.startsWith("@")) {
      return NAMED.containsKey(text)
          ? Optional.empty()
          : Optional.of("the names are " + String.join(", ", NAMED.keySet()));
    }
    String[] fields = text.split("\\s+", -1);
    if (fields.length != UNITS.size()) {
      return Optional.of(
          "it needs five fields (minute, hour, day, month, weekday), as in \"0 6 * * *\"");
    }
    List<BitSet> values = new ArrayList<>();
    for (int i = 0; i < fields.length; i++) {
      Unit unit = UNITS.get(i);
      values.add(expand(fields[i], unit));
      if (values.get(i).isEmpty()) {
        return Optional.of(
            "the "
                + unit.name()
                + " \""
                + fields[i]
                + "\" must be *, or numbers and rising ranges from "
                + unit.least()
                + " to "
                + unit.greatest());
      }
    }
    if (fields[4].contains("#")
        && !(fields[2].equals("*")
            && Stream.of(fields[4].split(",", -1))
                .allMatch(item -> item.matches("[\\w-]+#[1-5]")))) {
      return Optional.of(
          "with #, the day must be * and each weekday needs a # of its own, as in \"0 6 * *"
              + " mon#1\"");
    }
    int firstDay = values.get(2).nextSetBit(0);
    if (values.get(3).stream().allMatch(month -> Month.of(month).maxLength() < firstDay)) {
      return Optional.of("that day never comes");
    }
    return shortestGap(values.get(0), values.get(1)) < SHORTEST_MINUTES
        ? Optional.of("SQLMesh runs a model at most every " + SHORTEST_MINUTES + " minutes")
        : Optional.empty();
  }

  private static BitSet expand(String field, Unit unit) {
    BitSet values = new BitSet();
    for (String written : field.split(",", -1)) {
      // The last day of a month, and the nth weekday of one.
      String plain =
          unit.name().equals("day") && written.equals("l")
              ? "28"
              : unit.name().equals("weekday") ? written.replaceFirst("#[1-5]$", "") : written;
      Matcher item = ITEM.matcher(plain);
      if (!item.matches()) {
        return new BitSet();
      }
      int first = item.group(1) == null ? unit.least() : unit.number(item.group(1));
      int last =
          item.group(2) != null
              ? unit.number(item.group(2))
              : item.group(1) == null || item.group(3) != null ? unit.greatest() : first;
      if (unit.name().equals("weekday") && last == 0 && first > 0) {
        last = 7;
      }
      // SQLMesh takes a range such as 6-6 for every value.
      if (first < 0 || last < first || (last == first && item.group(2) != null)) {
        return new BitSet();
      }
      for (int value = first;
          value <= last;
          value += item.group(3) == null ? 1 : Integer.parseInt(item.group(3))) {
        values.set(value);
      }
    }
    return values;
  }

  /** The length of the intervals that SQLMesh derives from a schedule. */
  public static String intervalUnit(String cron) {
    String text = cron.strip().toLowerCase(Locale.ROOT);
    if (text.startsWith("@") || fault(text).isPresent()) {
      return switch (text) {
        case "@hourly" -> "hour";
        case "@monthly" -> "month";
        case "@yearly", "@annually" -> "year";
        default -> "day";
      };
    }
    String[] fields = text.split("\\s+", -1);
    List<BitSet> values =
        IntStream.range(0, fields.length).mapToObj(i -> expand(fields[i], UNITS.get(i))).toList();
    int gap = shortestGap(values.get(0), values.get(1));
    if (gap < 24 * 60) {
      return gap >= 60
          ? "hour"
          : gap >= 30 ? "half_hour" : gap >= 15 ? "quarter_hour" : "five_minute";
    }
    boolean monthly =
        fields[4].equals("*")
            ? values.get(2).cardinality() == 1
            : fields[2].equals("*") && fields[4].matches("\\w+#[1-5]");
    // The first Mondays of two Januaries can be less than a year apart.
    boolean yearly = values.get(3).cardinality() == 1 && fields[4].equals("*");
    return !monthly ? "day" : yearly ? "year" : "month";
  }

  /** When a schedule without a fault fires. */
  public static Firings firings(String cron, String zone) {
    String[] fields = NAMED.getOrDefault(cron, cron).split(" ", -1);
    BitSet minutes = expand(fields[0], UNITS.get(0));
    BitSet hours = expand(fields[1], UNITS.get(1));
    BitSet months = expand(fields[3], UNITS.get(3));
    Predicate<LocalDate> day = anyItem(fields[2], Cron::day);
    Predicate<LocalDate> weekday = anyItem(fields[4], Cron::weekday);
    // Where both are given, cron fires on either.
    Predicate<LocalDate> days =
        fields[2].equals("*") || fields[4].equals("*") ? day.and(weekday) : day.or(weekday);
    return new Firings(
        hours.stream()
            .filter(hour -> hour < 24)
            .flatMap(
                hour ->
                    minutes.stream()
                        .filter(minute -> minute < 60)
                        .map(minute -> hour * 60 + minute))
            .toArray(),
        days.and(date -> months.get(date.getMonthValue())),
        ZoneId.of(zone));
  }

  /** Whether every day is like the next. */
  public static boolean repeatsDaily(String cron) {
    return NAMED.getOrDefault(cron, cron).endsWith(" * * *");
  }

  private static Predicate<LocalDate> anyItem(
      String field, Function<String, Predicate<LocalDate>> read) {
    List<Predicate<LocalDate>> items =
        Stream.of(field.split(",", -1)).distinct().map(read).toList();
    return date -> items.stream().anyMatch(item -> item.test(date));
  }

  private static Predicate<LocalDate> day(String item) {
    BitSet days = expand(item, UNITS.get(2));
    return item.equals("l")
        ? date -> date.getDayOfMonth() == date.lengthOfMonth()
        : date -> days.get(date.getDayOfMonth());
  }

  private static Predicate<LocalDate> weekday(String item) {
    BitSet weekdays = expand(item, UNITS.get(4));
    return date -> {
      int weekday = date.getDayOfWeek().getValue();
      return (weekdays.get(weekday) || weekdays.get(weekday % 7))
          && (!item.contains("#") || item.endsWith("#" + (date.getDayOfMonth() + 6) / 7));
    };
  }

  /** In minutes, and at most a day. */
  private static int shortestGap(BitSet minutes, BitSet hours) {
    int[] times =
        IntStream.range(0, 48 * 60)
            .filter(minute -> minutes.get(minute % 60) && hours.get(minute / 60 % 24))
            .toArray();
    return IntStream.range(1, times.length).map(i -> times[i] - times[i - 1]).min().orElseThrow();
  }
}
