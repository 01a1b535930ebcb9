package dev.grainline.processor.resolve.mappings;

import static java.util.stream.Collectors.joining;

import dev.grainline.Aggregate;
import dev.grainline.Count;
import dev.grainline.Dedupe;
import dev.grainline.OnBadValue;
import dev.grainline.Sum;
import dev.grainline.Unnest;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Adding;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Fold;
import dev.grainline.processor.grain.Grouping;
import dev.grainline.processor.grain.Objection;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.queries.Doubts;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.Purpose;
import dev.grainline.processor.usersql.facts.Doubt;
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
    Adding adding = new Adding(fields.rows, Datum.ids(grain));
    // Judged once, so that one wrong sum does not hide the next.
    boolean sound = reliable.getAsBoolean();
    for (Component component : scope.record().components()) {
      if (component.has(Sum.class)) {
        sum(component, adding, sound);
      } else if (component.has(Count.class)) {
        count(component, adding, sound);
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
    List<Datum> keys = plain.stream().map(slot -> fields.get(slot.name())).toList();
    Set<Integer> merged = Grouping.merge(fields.rows, keys, fields.keyedTables());
    plain.forEach(
        slot -> fields.data.put(slot.name(), Grouping.after(fields.get(slot.name()), merged)));
  }

  private void sum(Component component, Adding adding, boolean sound) {
    Written path = component.find(Sum.class).orElseThrow().value();
    if (path.value().matches("(?s).*[-+*/(].*")) {
      findings.add(
          Problem.BAD_PATH,
          path.origin(),
          "@Sum takes the name of one component. For an expression, write @Aggregate(\"sum("
              + path.value()
              + ")\").");
      Slot slot = scope.slot(component, scope.builtName(component), ColumnType.Scalar.UNKNOWN);
      fields.add(
          slot,
          new Field.Counted(slot.name(), ColumnType.Scalar.UNKNOWN),
          fields.rows.own(Family.OTHER, "group", Trace.NONE));
      return;
    }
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
          Problem.LOSSY_CONVERSION,
          path.origin(),
          "A sum of " + from.label(),
          type.label(),
          "@Aggregate");
    } else {
      judge(
          new Doubt("sum", adding.objections(Fold.SUM, datum), true, path.origin()),
          "\"" + path.value() + "\"",
          sound);
    }
    Slot slot = scope.slot(component, scope.builtName(component), type);
    fields.add(
        slot,
        new Field.Summed(slot.name(), type, summed.name(), component.isPrimitive()),
        fields.rows.own(Family.of(type), "group", datum.trace()).with(adding.total(datum)));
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

  private void count(Component component, Adding adding, boolean sound) {
    ColumnType type = scope.types().of(component, null);
    if (!type.isInteger() && !type.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE,
          component.find(Count.class).orElseThrow().origin(),
          "@Count",
          "a long, int or short",
          type.label());
    }
    Datum one = fields.rows.derive(Family.WHOLE, List.of());
    Origin origin = component.find(Count.class).orElseThrow().origin();
    judge(new Doubt("count", adding.objections(Fold.TALLY, one), false, origin), "A row", sound);
    Slot slot = scope.slot(component, scope.builtName(component), type);
    fields.add(
        slot,
        new Field.Counted(slot.name(), type),
        fields.rows.own(Family.WHOLE, "group", Trace.NONE).with(adding.total(one)));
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
          fields.rows.own(Family.OTHER, "group", Trace.NONE));
      return;
    }
    checked
        .get()
        .doubts()
        .aggregates()
        .forEach(doubt -> judge(doubt, "The argument of " + doubt.function(), sound));
    Fields.Arm arm =
        new ComponentMapping(fields).ofSql(component, checked.get(), type, sql.origin());
    Datum datum = fields.rows.convert(Family.of(type), arm.raw());
    fields.add(slot, new Field.Aggregated(slot.name(), type, arm.derivation()), datum);
  }

  /** Here the joins are Grainline's own, so a plain sum of their copies is sure to be wrong. */
  private void judge(Doubt doubt, String argument, boolean sound) {
    Optional<Objection> copied =
        doubt.objections().stream()
            .filter(
                objection ->
                    objection.kind() == Objection.Ground.REPEATED && doubt.plainSum() && sound)
            .findFirst();
    if (copied.isPresent()) {
      repeated(argument, copied.get().about(), doubt.origin());
    } else {
      new Doubts(scope, sound && !fields.readsHistoryBlindly())
          .report(doubt.objections(), "This " + doubt.function(), argument, doubt.origin(), true);
    }
  }

  private void repeated(String name, String livesAt, Origin origin) {
    String rows =
        fields.inputs.stream().map(input -> input.input.describeRow()).collect(joining(" or "));
    String here =
        scope
            .record()
            .find(Unnest.class)
            .map(unnest -> "element of " + unnest.value().value())
            .orElse(rows);
    findings.add(Problem.REPEATED_SUM, origin, name, livesAt, here);
  }
}
