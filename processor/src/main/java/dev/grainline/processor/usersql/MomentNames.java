package dev.grainline.processor.usersql;

import dev.grainline.internal.types.Moment;
import java.util.stream.Stream;

/** What the times of a run are called in users' SQL, as in {@code @start_date}. */
public final class MomentNames {
  private MomentNames() {}

  public static String of(Moment moment) {
    String edge =
        switch (moment.edge()) {
          case START -> "start";
          case END -> "end";
          case RUN -> "execution";
        };
    return edge
        + "_"
        + switch (moment.notation()) {
          case DATE -> "date";
          case TIMESTAMP -> "dtntz";
          case ZONED -> "dt";
          case DATE_TEXT -> "ds";
          case TIMESTAMP_TEXT -> "ts";
          case ZONED_TEXT -> "tstz";
          case SECONDS -> "epoch";
          case MILLISECONDS -> "millis";
          case HOUR -> "hour";
        };
  }

  static Moment parse(String name) {
    return Stream.of(Moment.Edge.values())
        .flatMap(
            edge -> Stream.of(Moment.Notation.values()).map(notation -> new Moment(edge, notation)))
        .filter(moment -> of(moment).equals(name))
        .findFirst()
        .orElseThrow();
  }
}
