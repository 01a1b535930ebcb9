package dev.grainline.internal.planner;

import dev.grainline.internal.names.Suggestion;
import dev.grainline.runtime.MetricRequestException;
import dev.grainline.runtime.MetricRequestException.Reason;
import java.util.List;

/** Makes the exceptions by which a request is refused. */
public final class Refusals {
  private Refusals() {}

  public static MetricRequestException badValue(String name, String cause) {
    return of(Reason.BAD_VALUE, name, "The filter on \"" + name + "\" cannot be used. " + cause);
  }

  static MetricRequestException malformed(String subject, String message) {
    return of(Reason.MALFORMED, subject, message);
  }

  static MetricRequestException unknown(String what, String name, List<String> known) {
    return new MetricRequestException(
        Reason.UNKNOWN_NAME,
        name,
        "There is no " + what + " \"" + name + "\"." + Suggestion.of(name, known),
        known);
  }

  static MetricRequestException of(Reason reason, String subject, String message) {
    return new MetricRequestException(reason, subject, message, List.of());
  }

  /** The message ends with the first of what would work. */
  static MetricRequestException offering(
      Reason reason, String subject, String message, List<String> alternatives) {
    return new MetricRequestException(
        reason,
        subject,
        message
            + (alternatives.isEmpty()
                ? ""
                : " These would work: " + Suggestion.listed(alternatives)),
        alternatives);
  }
}
