package dev.grainline.processor.sync;

/** Why a command stops. The message names place, cause and way out, and is shown as it is. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  public Refusal(String message) {
    super(message);
  }
}
