package dev.grainline.processor.literal;

/** Ends the reading of a pattern at the first thing that cannot be used. */
public final class Unusable extends Exception {
  private static final long serialVersionUID = 1;

  public Unusable(String cause) {
    super(cause, null, false, false);
  }
}
