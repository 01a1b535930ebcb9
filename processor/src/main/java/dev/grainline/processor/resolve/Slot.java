package dev.grainline.processor.resolve;

import dev.grainline.Grain;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.diagnostic.Origin;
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

  /** Where it is made part of the grain. */
  public Origin grainOrigin() {
    return component.find(Grain.class).map(Annotated::origin).orElse(component.origin());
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
