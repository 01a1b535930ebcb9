package dev.grainline.internal.names;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The way out of a misspelt name. */
public final class Suggestion {
  private static final int MOST_LISTED = 12;

  private Suggestion() {}

  /** A sentence to append, with its leading space: the nearest name, else a short list of all. */
  public static String of(String written, Collection<String> known) {
    Optional<String> nearest = nearest(written, known);
    if (nearest.isPresent()) {
      return " Did you mean \"" + nearest.get() + "\"?";
    }
    List<String> names = known.stream().distinct().toList();
    if (names.isEmpty()) {
      return "";
    }
    return " Known: " + listed(names);
  }

  /** The first few, to end a sentence with. */
  public static String listed(List<String> names) {
    return names.stream().limit(MOST_LISTED).collect(joining(", "))
        + (names.size() > MOST_LISTED ? " and more." : ".");
  }

  private static Optional<String> nearest(String written, Collection<String> known) {
    String plain = plain(written);
    int allowed = Math.max(1, (plain.length() + 1) / 3);
    return known.stream()
        .filter(name -> Math.abs(plain(name).length() - plain.length()) <= allowed)
        .filter(name -> distance(plain, plain(name)) <= allowed)
        .min(
            Comparator.<String>comparingInt(name -> distance(plain, plain(name)))
                .thenComparing(Comparator.naturalOrder()));
  }

  // Mixing up orderedAt and ordered_at is the commonest slip, so it costs nothing.
  private static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** Edit distance, where swapping two neighbours is one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
