package dev.grainline.processor.resolve;

import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.model.Column;
import java.util.List;

/** A column, and the component that it comes from. A flattened component gives several. */
public record Slot(Column column, Component component, boolean inGrain, Share share) {
  /** How much of its component a column is. */
  public enum Share {
    ALL,
    /** Identifies a flattened record: its key, or the day of a date. */
    KEY,
    ATTRIBUTE
  }

  public String name() {
    return column.name();
  }

  public boolean flattened() {
    return share != Share.ALL;
  }

  public static List<Column> columns(List<Slot> slots) {
    return slots.stream().map(Slot::column).toList();
  }

  public static List<String> grain(List<Slot> slots) {
    return slots.stream().filter(Slot::inGrain).map(Slot::name).toList();
  }
}
