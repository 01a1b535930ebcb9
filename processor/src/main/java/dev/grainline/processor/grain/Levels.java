package dev.grainline.processor.grain;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Rows at several levels of detail, each of which holds the whole of what was summed. To add up
 * rows of two levels counts things twice.
 *
 * @param marks for each level, the {@link Marks} of the ids that are not ordinary there
 */
public record Levels(List<Map<Integer, String>> marks) {

  public boolean marksAny(Collection<Integer> ids) {
    return marks.stream().anyMatch(level -> ids.stream().anyMatch(level::containsKey));
  }

  /** Adds an id, with its mark at each level. */
  public Levels with(int id, Function<Map<Integer, String>, String> mark) {
    return new Levels(
        marks.stream()
            .map(
                level -> {
                  Map<Integer, String> more = new HashMap<>(level);
                  more.put(id, mark.apply(level));
                  return more;
                })
            .toList());
  }

  /** Without the levels at which the id has one of the marks. */
  Levels without(int id, Set<String> unwanted) {
    return new Levels(marks.stream().filter(level -> !unwanted.contains(at(level, id))).toList());
  }

  /** Whether rows that agree on the known ids are of one level. */
  boolean areToldApartBy(BitSet known) {
    for (int i = 0; i < marks.size(); i++) {
      for (int j = 0; j < i; j++) {
        Map<Integer, String> one = marks.get(i);
        Map<Integer, String> other = marks.get(j);
        if (Sets.union(one.keySet(), other.keySet()).stream()
            .noneMatch(id -> known.get(id) && differ(at(one, id), at(other, id)))) {
          return false;
        }
      }
    }
    return true;
  }

  public static String at(Map<Integer, String> level, int id) {
    return level.getOrDefault(id, Marks.ORDINARY);
  }

  private static boolean differ(String one, String other) {
    return !one.equals(other) && !one.equals(Marks.ANY) && !other.equals(Marks.ANY);
  }
}
