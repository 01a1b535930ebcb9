package dev.grainline.processor.uses;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Collects what each spot takes, once each and in the order in which it is told. */
final class Ledger {
  final Map<Spot, Set<Intake>> intakes = new LinkedHashMap<>();

  void add(Spot user, Stream<Intake> taken) {
    Set<Intake> known = intakes.computeIfAbsent(user, unused -> new LinkedHashSet<>());
    taken
        .filter(intake -> !intake.spot().equals(user))
        .forEach(
            intake -> {
              if (intake.certain()
                  || !known.contains(
                      new Intake(intake.spot(), intake.field(), intake.manner(), true))) {
                known.add(intake);
              }
            });
  }

  Stream<Intake> all() {
    return intakes.values().stream().flatMap(Set::stream);
  }
}
