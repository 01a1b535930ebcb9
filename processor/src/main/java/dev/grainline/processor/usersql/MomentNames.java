package dev.grainline.processor.usersql;

import dev.grainline.processor.model.Moment;
import java.util.List;

/** What the times of a run are called in users' SQL, as in {@code @start_date}. */
public final class MomentNames {
  private static final List<String> EDGES = List.of("start", "end", "execution");
  private static final List<String> NOTATIONS =
      List.of("date", "dtntz", "dt", "ds", "ts", "tstz", "epoch", "millis", "hour");

  private MomentNames() {}

  public static String of(Moment moment) {
    return EDGES.get(moment.edge().ordinal()) + "_" + NOTATIONS.get(moment.notation().ordinal());
  }

  static Moment parse(String edge, String notation) {
    return new Moment(
        Moment.Edge.values()[EDGES.indexOf(edge)],
        Moment.Notation.values()[NOTATIONS.indexOf(notation)]);
  }
}
