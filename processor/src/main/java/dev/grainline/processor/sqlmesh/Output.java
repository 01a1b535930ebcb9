package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Warehouse;
import java.util.SortedMap;

/**
 * What a compilation gives.
 *
 * @param files the text of each file, by its path in the SQLMesh project
 */
public record Output(Warehouse warehouse, SortedMap<String, String> files) {

  /** Where the model that builds the table goes. */
  public static String pathOf(TableName table) {
    return "models/"
        + FileNames.portable(table.schema())
        + "/"
        + FileNames.portable(table.table())
        + ".sql";
  }
}
