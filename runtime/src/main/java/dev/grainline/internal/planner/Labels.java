package dev.grainline.internal.planner;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.names.Identifiers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives each thing in a query a column of its own, with a name that every engine keeps whole. */
final class Labels {
  private static final int LONGEST = 50;
  private static final Pattern OTHER = Pattern.compile("[^a-z0-9]+");

  private final Map<Object, String> given = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  String of(TimeGrain grain) {
    return of(grain, Axis.nameOf(grain));
  }

  String ofKey(String dimension) {
    return of(List.of(dimension), dimension);
  }

  String of(Object thing, String hint) {
    return given.computeIfAbsent(
        thing,
        unused -> {
          String plain = plain(hint);
          String free = plain;
          for (int number = 2; !taken.add(free); number++) {
            free = plain + "_" + number;
          }
          return free;
        });
  }

  static String plain(String hint) {
    String plain = OTHER.matcher(Identifiers.snake(hint)).replaceAll("_");
    return plain.substring(0, Math.min(plain.length(), LONGEST));
  }
}
