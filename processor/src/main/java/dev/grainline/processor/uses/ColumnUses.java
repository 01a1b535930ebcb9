package dev.grainline.processor.uses;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import com.google.gson.GsonBuilder;
import dev.grainline.internal.names.Identifiers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The answer to "what breaks if this column goes?", for people and for programs. */
public record ColumnUses(String column, List<Consequence> consequences) {
  /** A use, as the JSON has it. */
  private record UseEntry(
      String kind,
      String owner,
      String name,
      String label,
      int steps,
      boolean certain,
      List<WayEntry> through) {}

  private record WayEntry(String reads, String as, boolean certain) {}

  private record UsesEntry(String column, List<UseEntry> uses) {}

  public List<String> lines() {
    if (consequences.isEmpty()) {
      return List.of("Nothing in this project uses " + column + ".");
    }
    List<String> lines = new ArrayList<>();
    int steps = 0;
    for (Consequence each : consequences) {
      if (each.steps() > steps) {
        steps = each.steps();
        lines.add(steps == 1 ? column + " is used directly by:" : steps + " steps away:");
      }
      lines.add(
          "  " + each.spot().label() + (each.certain() ? "" : " (may use it)") + ": " + ways(each));
    }
    return lines;
  }

  public String toJson() {
    List<UseEntry> uses =
        consequences.stream()
            .map(
                each ->
                    new UseEntry(
                        Identifiers.lowerName(each.spot().species()),
                        each.spot().owner(),
                        each.spot().name(),
                        each.spot().label(),
                        each.steps(),
                        each.certain(),
                        each.through().stream()
                            .map(
                                way ->
                                    new WayEntry(way.label(), way.manner().word(), way.certain()))
                            .toList()))
            .toList();
    return new GsonBuilder()
        .setPrettyPrinting()
        .disableHtmlEscaping()
        .create()
        .toJson(new UsesEntry(column, uses));
  }

  private String ways(Consequence each) {
    Map<String, String> manners =
        each.through().stream()
            .collect(
                groupingBy(
                    Intake::label,
                    LinkedHashMap::new,
                    mapping(way -> way.manner().word(), joining(", "))));
    return manners.entrySet().stream()
        .map(way -> way.getValue() + (way.getKey().equals(column) ? "" : " <- " + way.getKey()))
        .collect(joining("; "));
  }
}
