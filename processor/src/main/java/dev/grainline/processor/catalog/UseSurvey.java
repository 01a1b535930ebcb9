package dev.grainline.processor.catalog;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.uses.Spot;
import dev.grainline.processor.uses.UseGraph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Numbers the spots of the graph of uses, so that the page holds each name once. */
final class UseSurvey {
  private UseSurvey() {}

  static List<Contents.ListedSpot> spots(UseGraph graph) {
    Map<Spot, Integer> numbers = new LinkedHashMap<>();
    graph.intakes().keySet().forEach(user -> numbers.put(user, numbers.size()));
    graph
        .intakes()
        .values()
        .forEach(
            taken -> taken.forEach(intake -> numbers.putIfAbsent(intake.spot(), numbers.size())));
    return numbers.keySet().stream()
        .map(
            spot ->
                new Contents.ListedSpot(
                    Identifiers.lowerName(spot.species()),
                    spot.owner(),
                    spot.name(),
                    spot.label(),
                    graph.intakes().getOrDefault(spot, Set.of()).stream()
                        .map(
                            intake ->
                                new Contents.ListedIntake(
                                    requireNonNull(numbers.get(intake.spot())),
                                    intake.manner().word(),
                                    intake.field().isEmpty() ? null : intake.field(),
                                    intake.certain() ? null : true))
                        .toList()))
        .toList();
  }
}
