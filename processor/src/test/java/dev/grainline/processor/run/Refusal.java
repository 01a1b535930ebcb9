package dev.grainline.processor.run;

/** SQLMesh could not load, lint or plan the project, or the engine rejected a test's statement. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
