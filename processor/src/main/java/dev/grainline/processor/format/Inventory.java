package dev.grainline.processor.format;

import dev.grainline.processor.model.OwnedTable;
import java.util.List;
import java.util.Optional;

/** Every table of a project and of those upstream of it, which no further project may claim. */
public record Inventory(List<OwnedTable> tables) {
  private record InventoryV1(List<TableForm> tables) implements StoredForm {}

  private record TableForm(NameForm name, String project, String record) implements StoredForm {}

  public static String fileName(String project) {
    return project + ".grainline-tables.json";
  }

  public String toJson() {
    return Sealed.write(
        new InventoryV1(
            tables.stream()
                .map(
                    table ->
                        new TableForm(NameForm.of(table.name()), table.project(), table.record()))
                .toList()),
        1);
  }

  /** Empty if the text is damaged or of another format. */
  public static Optional<Inventory> parse(String json) {
    return Sealed.open(json)
        .flatMap(envelope -> envelope.as(1, InventoryV1.class))
        .map(
            stored ->
                new Inventory(
                    stored.tables().stream()
                        .map(
                            table ->
                                new OwnedTable(
                                    table.name().read(), table.project(), table.record()))
                        .toList()));
  }
}
