package dev.grainline.processor.project;

import dev.grainline.internal.names.Suggestion;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.uses.ColumnUses;
import dev.grainline.processor.uses.JsonFields;
import dev.grainline.processor.uses.Spot;
import dev.grainline.processor.uses.UseGraph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the column or the field of JSON that a user names, and asks what uses it. */
final class ColumnQuestion {
  private record Askable(Spot column, String field) {}

  private ColumnQuestion() {}

  static ColumnUses answer(ResolvedProject project, String name) throws Refusal {
    Warehouse warehouse = project.warehouse();
    List<Relation> tables =
        Stream.concat(
                warehouse.upstream().stream(), warehouse.models().stream().map(Model::relation))
            .toList();
    Map<String, Askable> known = new LinkedHashMap<>();
    for (Relation table : tables) {
      for (Column column : table.readableColumns()) {
        Spot spot = Spot.column(table.name(), column.name());
        known.put(spot.label(), new Askable(spot, ""));
        JsonFields.of(column.type(), project.declarations())
            .forEach(
                field -> known.putIfAbsent(spot.label() + "." + field, new Askable(spot, field)));
      }
    }
    Askable asked = known.get(name);
    if (asked == null) {
      throw new Refusal(unknown(name, tables, known));
    }
    return new ColumnUses(
        name, new UseGraph(warehouse).consequences(asked.column(), asked.field()));
  }

  private static String unknown(String name, List<Relation> tables, Map<String, Askable> known) {
    String start = "There is no column \"" + name + "\".";
    Optional<String> table =
        tables.stream().map(each -> each.name() + ".").filter((name + ".")::startsWith).findFirst();
    if (table.isPresent()) {
      // Beside the table's long name, any two columns would look alike.
      List<String> columns =
          known.keySet().stream()
              .filter(each -> each.startsWith(table.get()))
              .map(each -> each.substring(table.get().length()))
              .toList();
      return start
          + Suggestion.of(name.substring(Math.min(name.length(), table.get().length())), columns);
    }
    List<String> endingAlike =
        known.keySet().stream().filter(each -> each.endsWith("." + name)).toList();
    return start
        + " Write it as schema.table.column."
        + Suggestion.of(name, endingAlike.isEmpty() ? known.keySet() : endingAlike);
  }
}
