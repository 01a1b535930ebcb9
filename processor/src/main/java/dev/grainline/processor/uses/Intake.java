package dev.grainline.processor.uses;

/**
 * One way in which something is used.
 *
 * @param field the path inside a column of JSON, with dots; empty for all of it
 * @param certain false if the SQL at hand may or may not use it
 */
public record Intake(Spot spot, String field, Manner manner, boolean certain) {
  static Intake of(Spot spot, Manner manner) {
    return new Intake(spot, "", manner, true);
  }

  static Intake possibly(Spot spot, Manner manner) {
    return new Intake(spot, "", manner, false);
  }

  Intake inside(String path) {
    return manner == Manner.JOIN
        ? this
        : new Intake(spot, field.isEmpty() ? path : field + "." + path, manner, certain);
  }

  public String label() {
    return spot.label() + (field.isEmpty() ? "" : "." + field);
  }
}
