package dev.grainline.processor.diagnostic;

/** One problem at one place. */
public record Finding(Problem problem, Origin origin, String detail) {

  public static Finding of(Problem problem, Origin origin, Object... arguments) {
    return new Finding(problem, origin, problem.describe(arguments));
  }

  public String message() {
    return "[" + problem.tag() + "] " + origin.subject() + ": " + detail;
  }
}
