package dev.grainline.internal.types;

/** A time that only a run knows, in the form in which SQL asks for it. All are in UTC. */
public record Moment(Edge edge, Notation notation) {

  /** Which time it is. */
  public enum Edge {
    /** The first instant of the range being loaded. */
    START,
    /** Its last. */
    END,
    /** When the run takes place. */
    RUN
  }

  /** Its type, or how it is written. */
  public enum Notation {
    DATE,
    TIMESTAMP,
    ZONED,
    DATE_TEXT,
    TIMESTAMP_TEXT,
    ZONED_TEXT,
    SECONDS,
    MILLISECONDS,
    HOUR
  }
}
