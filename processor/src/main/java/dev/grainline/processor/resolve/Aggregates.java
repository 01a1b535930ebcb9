package dev.grainline.processor.resolve;

import static java.util.stream.Collectors.joining;

import dev.grainline.Aggregate;
import dev.grainline.Count;
import dev.grainline.Dedupe;
import dev.grainline.OnBadValue;
import dev.grainline.Sum;
import dev.grainline.Unnest;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.sql.CheckedSql;
import dev.grainline.processor.sql.DoubtfulSum;
import dev.grainline.processor.sql.Purpose;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Adds a model's aggregates, and refuses those that would give a wrong number. */
final class Aggregates {
  private final Fields fields;
  private final RecordScope scope;
  private final Findings findings;
  private final BooleanSupplier reliable;

  Aggregates(Fields fields, BooleanSupplier reliable) {
    this.fields = fields;
    this.scope = fields.scope;
    this.findings = scope.findings();
    this.reliable = reliable;
  }

  static void checkAdditive(RecordScope scope, Datum summed, String name, Origin origin) {
    if (summed.notAdditive() != null && !scope.record().suppresses(Problem.NON_ADDITIVE)) {
      scope.findings().add(Problem.NON_ADDITIVE, origin, name, summed.notAdditive());
    }
  }

  void add(OnBadValue onBadValue) {
    scope
        .record()
        .find(Dedupe.class)
        .ifPresent(
            dedupe ->
                findings.add(
                    Problem.CONFLICTING_ANNOTATIONS, dedupe.origin(), "@Dedupe", "an aggregate"));
    if (onBadValue == OnBadValue.QUARANTINE) {
      findings.add(
          Problem.BAD_ON_FAIL,
          scope.roleAnnotation().written("onBadValue").origin(),
          "QUARANTINE",
          "the rows of this model are groups. Convert in an entity, and aggregate that");
    }
    List<Slot> plain = List.copyOf(fields.slots);
    List<Datum> grain = fields.grain();
    // Judged once, so that one wrong sum does not hide the next.
    boolean sound = reliable.getAsBoolean();
    for (Component component : scope.record().components()) {
      if (component.has(Sum.class)) {
        sum(component, sound);
      } else if (component.has(Count.class)) {
        count(component);
      } else if (component.has(Aggregate.class)) {
        custom(component, grain, sound);
      }
    }
    Set<Component> reported = new HashSet<>();
    for (Slot slot : plain) {
      if (sound
          && !fields.rows.determines(Datum.ids(grain), Set.of(fields.get(slot.name()).id()))
          && reported.add(slot.component())) {
        findings.add(
            Problem.NOT_DETERMINED,
            slot.component().origin(),
            String.join(", ", Slot.grain(plain)));
      }
    }
    fields.rows.onePer(plain.stream().map(slot -> fields.get(slot.name())).toList());
  }

  private void sum(Component component, boolean sound) {
    Written path = component.find(Sum.class).orElseThrow().value();
    Field summed = fields.carry(path);
    ColumnType from = summed.type();
    ColumnType type =
        scope
            .types()
            .of(
                component,
                from instanceof ColumnType.Decimal decimal
                    ? new ColumnType.Decimal(ColumnType.Decimal.MAX_PRECISION, decimal.scale())
                    : from);
    Datum datum = fields.get(summed.name());
    if (!from.isNumber() && !from.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE, path.origin(), "@Sum", "a number from the input", from.label());
    } else if (!type.isNumber() && !type.isUnknown()) {
      findings.add(Problem.WRONG_TYPE, component.origin(), "@Sum", "a number", type.label());
    } else if (!from.isUnknown() && !type.isUnknown() && dropsFraction(from, type)) {
      findings.add(
          Problem.LOSSY_CONVERSION, path.origin(), "A sum of " + from.label(), type.label());
    } else if (sound && fields.rows.repeats(datum)) {
      repeated("\"" + path.value() + "\"", datum, path.origin());
    } else {
      checkAdditive(scope, datum, "\"" + path.value() + "\"", path.origin());
    }
    Slot slot = scope.slot(component, scope.builtName(component), type);
    fields.add(
        slot,
        new Field.Summed(slot.name(), type, summed.name(), component.isPrimitive()),
        fields.rows.own(Family.of(type), "group", datum.lineage()));
  }

  // Too few digits before the point fail the run; too few after it would round unseen.
  private static boolean dropsFraction(ColumnType from, ColumnType to) {
    if (from.isFloating() || to.isFloating()) {
      return Conversions.fault(from, to, false).isPresent()
          && !(from.isInteger() && to == ColumnType.Scalar.DOUBLE);
    }
    return scale(from) > scale(to);
  }

  private static int scale(ColumnType exact) {
    return exact instanceof ColumnType.Decimal decimal ? decimal.scale() : 0;
  }

  private void count(Component component) {
    ColumnType type = scope.types().of(component, null);
    if (!type.isInteger() && !type.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE,
          component.find(Count.class).orElseThrow().origin(),
          "@Count",
          "a long, int or short",
          type.label());
    }
    Slot slot = scope.slot(component, scope.builtName(component), type);
    fields.add(
        slot,
        new Field.Counted(slot.name(), type),
        fields.rows.own(Family.WHOLE, "group", Set.of()));
  }

  private void custom(Component component, List<Datum> grain, boolean sound) {
    Written sql = component.find(Aggregate.class).orElseThrow().value();
    ColumnType type = scope.types().of(component, null);
    Slot slot = scope.slot(component, scope.builtName(component), type);
    Optional<CheckedSql> checked =
        fields.check(sql, fields.rowScope(false, sql.origin()), new Purpose.OfGroup(grain));
    if (checked.isEmpty()) {
      fields.add(
          slot,
          new Field.Counted(slot.name(), type),
          fields.rows.own(Family.OTHER, "group", Set.of()));
      return;
    }
    for (DoubtfulSum sum : checked.get().sums()) {
      String name = "The argument of " + sum.function();
      if (!sum.repeated()) {
        checkAdditive(scope, sum.argument(), name, sum.origin());
      } else if (sound && !sum.function().equals("count")) {
        repeated(name, sum.argument(), sum.origin());
      }
    }
    Fields.Arm arm =
        new ComponentMapping(fields).ofSql(component, checked.get(), type, sql.origin());
    Datum datum = fields.rows.derive(Family.of(type), List.of(arm.raw()));
    fields.add(slot, new Field.Aggregated(slot.name(), type, arm.derivation()), datum);
  }

  private void repeated(String name, Datum datum, Origin origin) {
    String rows =
        fields.inputs.stream().map(input -> input.input.describeRow()).collect(joining(" or "));
    String here =
        scope
            .record()
            .find(Unnest.class)
            .map(unnest -> "element of " + unnest.value().value())
            .orElse(rows);
    findings.add(Problem.REPEATED_SUM, origin, name, datum.livesAt(), here);
  }
}
