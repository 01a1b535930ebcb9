package dev.grainline.processor.resolve;

import dev.grainline.Balance;
import dev.grainline.Unit;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Clash;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Repetition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Applies {@code @Unit} and {@code @Balance} to a record's columns, and refuses values in which
 * units clash.
 */
public record DeclaredMeasures(RecordScope scope) {
  Shape on(Shape shape) {
    Map<String, Datum> columns = new LinkedHashMap<>(shape.table().columns());
    Rows rows = shape.table().rows();
    for (Slot slot : shape.slots()) {
      Datum datum = columns.get(slot.name());
      if (datum != null && (!slot.component().annotations().isEmpty() || !datum.unit().isNone())) {
        Denomination unit =
            unit(
                slot.component(),
                slot.column().type(),
                datum.unit(),
                rows,
                path ->
                    scope
                        .column(Slot.columns(shape.slots()), path)
                        .map(column -> shape.table().get(column.name())));
        columns.put(slot.name(), balance(slot, datum, shape).with(unit));
      }
    }
    return new Shape(
        shape.slots(),
        shape.groups(),
        shape.body(),
        new NamedRows(rows, columns),
        shape.reliable(),
        shape.reads());
  }

  /**
   * The unit that a component has from here on.
   *
   * @param found that of the value which it is given
   * @param holders finds what {@code in} names; empty after an error
   */
  public Denomination unit(
      Component component,
      ColumnType type,
      Denomination found,
      Rows rows,
      Function<Written, Optional<Datum>> holders) {
    Optional<Annotated> use =
        component.find(Unit.class).filter(given -> isNumber(given, type) && hasOneUnit(given));
    Optional<Denomination> stated =
        use.flatMap(
            given ->
                given.given("in").isPresent()
                    ? holders
                        .apply(given.written("in"))
                        .map(
                            holder -> Denomination.heldBy(given.written("in").value(), holder.id()))
                    : Optional.of(Denomination.fixed(given.value().value())));
    if (stated.isEmpty() && component.has(Unit.class)) {
      return Denomination.NONE;
    }
    Clash clash = found.clash();
    boolean excused =
        stated.isPresent()
            && (found.scaled()
                || (clash != null
                    && clash.meeting() == Clash.Meeting.CHOSEN
                    && stated.get().varies()));
    if (clash != null && !excused) {
      scope.warn(
          Problem.MIXED_UNITS,
          component.origin(),
          clash.cause(),
          found.scaled()
              ? "If a factor converts them, state the new unit with @Unit"
              : switch (clash.meeting()) {
                case ADDED -> "Convert one of them, and state the new unit with @Unit";
                case CHOSEN ->
                    "Convert one of them, or name the component that tells them apart with @Unit(in"
                        + " = ...)";
                case GROUPED -> "Group by it, filter for one, or convert them";
              });
    } else if (stated.isPresent()
        && !excused
        && !found.isNone()
        && !stated.get().varies()
        && !found.in(rows).agrees(stated.get(), rows)) {
      scope.warn(
          Problem.MIXED_UNITS,
          use.orElseThrow().origin(),
          "This is in "
              + found.in(rows).words()
              + ", and nothing converts it to "
              + stated.get().words()
              + ".",
          "Multiply it by a rate");
    }
    return stated.orElse(clash == null ? found : Denomination.NONE);
  }

  private boolean hasOneUnit(Annotated use) {
    boolean one = use.given("value").isPresent() != use.given("in").isPresent();
    if (!one) {
      scope
          .findings()
          .add(
              Problem.BAD_SETTING,
              use.origin(),
              "@Unit takes either the name of a unit, or with \"in\" the component that holds it.");
    }
    return one;
  }

  private boolean isNumber(Annotated use, ColumnType type) {
    if (!type.element().isNumber() && !type.isUnknown()) {
      scope
          .findings()
          .add(Problem.WRONG_TYPE, use.origin(), "@" + use.name(), "a number", type.label());
    }
    return type.element().isNumber();
  }

  /** The rest of the grain names the thing whose level it is, which comes again at each time. */
  private Datum balance(Slot slot, Datum datum, Shape shape) {
    Optional<Written> path =
        slot.component()
            .find(Balance.class)
            .filter(use -> isNumber(use, slot.column().type()))
            .map(Annotated::value);
    Column time =
        path.flatMap(given -> scope.column(Slot.columns(shape.slots()), given)).orElse(null);
    if (time == null) {
      return datum;
    }
    List<String> key = new ArrayList<>(Slot.grain(shape.slots()));
    if (!time.type().isTemporal()) {
      scope
          .findings()
          .add(
              Problem.BAD_TIME_COLUMN,
              path.orElseThrow().origin(),
              time.path(),
              time.type().label(),
              "the time of a balance",
              "a date or a timestamp");
    } else if (!key.remove(time.name())) {
      scope
          .findings()
          .add(
              Problem.BAD_SETTING,
              path.orElseThrow().origin(),
              "A balance is one per key and time, so \""
                  + time.path()
                  + "\" must be part of the grain. Mark it and the key with @Grain.");
    }
    return datum.with(
        datum
            .amount()
            .alsoAt(
                List.of(new Home(Datum.ids(shape.table().get(key)), "key", Repetition.BALANCE))));
  }
}
