package dev.grainline.processor.resolve;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.UserSql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A record's columns and where its rows come from.
 *
 * @param table what is known about the rows, before the declared grain is taken on trust
 * @param reliable false if an error here or upstream has left that knowledge incomplete
 */
public record Shape(
    List<Slot> slots,
    SortedMap<String, String> groups,
    Body body,
    NamedRows table,
    boolean reliable,
    List<TableName> reads) {

  /** Whether its query gives the right rows only for one interval at a time. */
  public boolean goesStepByStep() {
    return body instanceof Body.FreeQuery query
        && query.sql().traits().contains(UserSql.Trait.STEPWISE);
  }

  /** For rows of which nothing is known but what the record declares. */
  public static Shape opaque(List<Slot> slots, Body body) {
    Rows rows = new Rows(new Rows.Ids());
    Map<String, Datum> data = new LinkedHashMap<>();
    slots.forEach(
        slot ->
            data.put(slot.name(), rows.own(Family.of(slot.column().type()), "row", Trace.NONE)));
    return new Shape(slots, new TreeMap<>(), body, new NamedRows(rows, data), true, List.of());
  }
}
