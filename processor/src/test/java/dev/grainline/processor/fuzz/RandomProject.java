package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.run.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Records in the order of their dependencies.
 *
 * @param nestedTypes the enums and documents that they use
 */
record RandomProject(List<String> nestedTypes, List<Table> tables) {
  private static final List<String> SCHEMAS = List.of("silver", "order", "user");
  private static final int MODELS_PER_SOURCE = 10;

  static RandomProject draw(Dice dice, Engine engine, int models, int loads) {
    Sources sources = new Sources(dice, engine, loads);
    List<Table> tables = new ArrayList<>();
    for (int i = 0; i <= models / MODELS_PER_SOURCE; i++) {
      tables.addAll(sources.draw("Input" + i));
    }
    List<String> names =
        dice.shuffled(
            SCHEMAS.stream()
                .flatMap(schema -> Names.WORDS.stream().map(word -> schema + "." + word))
                .toList());
    // A calendar takes the place of a model, for time's sake.
    boolean calendar = dice.oneIn(2);
    if (calendar) {
      tables.add(Calendars.draw(dice, loads));
    }
    for (int i = calendar ? 1 : 0; i < models; i++) {
      List<Table> sound = tables.stream().filter(table -> !table.expected().fails()).toList();
      tables.add(new Models(dice, engine, sound).draw("Model" + i, names.get(i)));
    }
    return new RandomProject(sources.nestedTypes(), tables);
  }

  List<Table> models() {
    return tables.stream()
        .filter(table -> table.isModel() || table.role() == Table.Role.CALENDAR)
        .toList();
  }

  /** Line n declares table n; the nested types follow. */
  String text() {
    return Stream.concat(
            tables.stream().map(table -> table.declaration().line()), nestedTypes.stream())
        .collect(joining("\n"));
  }

  static boolean needs(Table table, Table other) {
    return !table.record().equals(other.record())
        && (table.declaration().mentions(other.record())
            || table
                .declaration()
                .line()
                .contains(Quotes.java(Quotes.table(other.name())).replaceAll("^\"|\"$", "")));
  }

  /** Also drops all that needs one of the records. */
  RandomProject without(Set<String> records) {
    List<Table> dropped =
        tables.stream().filter(table -> records.contains(table.record())).toList();
    List<Table> kept = tables.stream().filter(table -> !records.contains(table.record())).toList();
    Set<String> orphans =
        kept.stream()
            .filter(table -> dropped.stream().anyMatch(other -> needs(table, other)))
            .map(Table::record)
            .collect(toSet());
    RandomProject rest = new RandomProject(nestedTypes, kept);
    return orphans.isEmpty() ? rest : rest.without(orphans);
  }
}
