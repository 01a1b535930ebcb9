package dev.grainline.processor.resolve;

import java.time.Month;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which cron expressions SQLMesh can schedule. */
public final class Cron {
  private static final Set<String> NAMED =
      new TreeSet<>(
          List.of("@hourly", "@daily", "@midnight", "@weekly", "@monthly", "@yearly", "@annually"));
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
  static Optional<String> fault(String cron) {
    String text = cron.strip().toLowerCase(Locale.ROOT);
    if (text.startsWith("@")) {
      return NAMED.contains(text)
          ? Optional.empty()
          : Optional.of("the names are " + String.join(", ", NAMED));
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
    return !monthly ? "day" : values.get(3).cardinality() == 1 ? "year" : "month";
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
