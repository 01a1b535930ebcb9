package dev.grainline.processor.literal;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.Suggestion;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import java.time.ZoneId;
import java.util.Set;

/** The names of time zones. */
public final class Zones {
  private Zones() {}

  /** Reports a name that not all engines read alike. */
  public static boolean check(Written zone, Findings findings) {
    // Engines disagree on the sign of a bare offset, and on abbreviations such as CET.
    Set<String> known =
        ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.equals("UTC") || (id.contains("/") && !id.startsWith("SystemV/")))
            .collect(toSet());
    if (!known.contains(zone.value())) {
      String suggestion = Suggestion.of(zone.value(), known);
      findings.add(
          Problem.UNKNOWN_ZONE,
          zone.origin(),
          zone.value(),
          suggestion.contains("Did you mean")
              ? suggestion
              : " Write one such as Europe/Paris or UTC.");
    }
    return known.contains(zone.value());
  }
}
