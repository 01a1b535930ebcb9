package dev.grainline.processor.resolve;

/** Ends the reading of a pattern at the first thing that cannot be used. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String cause) {
    super(cause, null, false, false);
  }
}
