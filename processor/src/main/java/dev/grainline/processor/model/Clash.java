package dev.grainline.processor.model;

/**
 * Different units have met in one value.
 *
 * @param cause a sentence
 */
public record Clash(Meeting meeting, String cause) {
  /** How they met. */
  public enum Meeting {
    /** In one row, or in one comparison. */
    ADDED,
    /** Each row has one or the other. */
    CHOSEN,
    /** An aggregate took in rows of several. */
    GROUPED
  }
}
