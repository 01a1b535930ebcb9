package dev.grainline.processor.resolve.inputs;

import dev.grainline.TimeGrain;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Conventions;
import dev.grainline.processor.declaration.JavaType;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.mappings.Flattening;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The columns of a date dimension. */
public final class CalendarShape {
  private CalendarShape() {}

  public static Shape resolve(RecordScope scope) {
    Annotated years = scope.roleAnnotation();
    int first = years.number("firstYear");
    int last = years.number("lastYear");
    if (first < 1600 || last > 9999 || first > last) {
      scope
          .findings()
          .add(
              Problem.BAD_SETTING,
              years.origin().inAttribute(first < 1600 ? "firstYear" : "lastYear"),
              "The years run from 1600 to 9999, and the first is not after the last.");
    }
    scope.record().components().stream()
        .findFirst()
        .ifPresent(
            component ->
                scope
                    .findings()
                    .add(
                        Problem.BAD_SETTING,
                        component.origin(),
                        "A @DateDimension has fixed columns. Leave the record empty, and add others"
                            + " in a @Mart from it."));

    Rows rows = new Rows(new Rows.Ids());
    Datum day = rows.own(Family.DATE, "day", Trace.NONE);
    rows.onePer(List.of(day));
    List<Slot> slots = new ArrayList<>();
    Map<String, Datum> data = new LinkedHashMap<>();
    Flattening.dateParts(rows, day)
        .forEach(
            (period, datum) -> {
              String name =
                  "date" + period.name().charAt(0) + Identifiers.lowerName(period).substring(1);
              Component implied =
                  new Component(
                      name,
                      new JavaType.Named(LocalDate.class.getName(), false),
                      List.of(),
                      Conventions.NONE,
                      scope.record().origin());
              slots.add(
                  new Slot(
                      new Column(Identifiers.snake(name), name, ColumnType.Scalar.DATE),
                      implied,
                      period == TimeGrain.DAY,
                      Slot.Share.ALL));
              data.put(Identifiers.snake(name), datum);
            });
    return new Shape(
        slots,
        new TreeMap<>(),
        new Body.Calendar(first, last),
        new NamedRows(rows, data),
        true,
        List.of());
  }
}
