package dev.grainline.processor.sqlmesh.plan;

import java.util.List;
import java.util.stream.IntStream;

/** SQLMesh's test for a non-breaking edit: the query only selects more columns. */
final class Additions {
  private Additions() {}

  static boolean only(List<Syntax> before, List<Syntax> after) {
    return before.size() == after.size()
        && IntStream.range(0, before.size())
            .allMatch(at -> only(before.get(at), after.get(at), after));
  }

  private static boolean only(Syntax before, Syntax after, List<Syntax> query) {
    if (before instanceof Syntax.Group was && after instanceof Syntax.Group now) {
      return only(was.parts(), now.parts());
    }
    if (!(before instanceof Syntax.SelectList was && after instanceof Syntax.SelectList now)) {
      return before.text().equals(after.text());
    }
    int kept = 0;
    for (List<Syntax> column : now.columns()) {
      boolean amongOld = kept < was.columns().size();
      if (amongOld && Syntax.text(column).equals(Syntax.text(was.columns().get(kept)))) {
        kept++;
      } else if (addsRows(column) || (amongOld && countsColumns(query))) {
        return false;
      }
    }
    return kept == was.columns().size();
  }

  private static boolean addsRows(List<Syntax> parts) {
    return parts.stream().noneMatch(Syntax.SelectList.class::isInstance)
        && parts.stream()
            .anyMatch(
                part ->
                    part.is("unnest") || part.children().stream().anyMatch(Additions::addsRows));
  }

  /**
   * Whether it names one as in {@code GROUP BY 1, 2}, which a column put among others may shift.
   */
  private static boolean countsColumns(List<Syntax> query) {
    return IntStream.range(1, query.size())
        .filter(at -> query.get(at - 1).is("by") || query.get(at - 1).is(","))
        .anyMatch(at -> query.get(at).text().matches("[0-9]+"));
  }
}
