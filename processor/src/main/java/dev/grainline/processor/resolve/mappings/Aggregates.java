package dev.grainline.processor.resolve.mappings;

import dev.grainline.Aggregate;
import dev.grainline.Dedupe;
import dev.grainline.OnBadValue;
import dev.grainline.Where;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Grouping;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.Purpose;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Groups a model's rows by its grain, and adds its aggregates. */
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

    // Judged once, so that one wrong sum does not hide the next.
    boolean sound = reliable.getAsBoolean();
    scope.record().components().stream()
        .filter(Component::isAggregate)
        .forEach(component -> add(component, grain, sound));
    Set<Component> reported = new HashSet<>();
    for (Slot slot : plain) {
      if (sound
          && !fields.rows.determines(Datum.ids(grain), Set.of(fields.get(slot.name()).id()))
          && reported.add(slot.component())) {
        findings.add(
            Problem.NOT_DETERMINED,
            slot.component().origin(),
            String.join(", ", Slot.grain(plain)));
      } else if (!slot.inGrain()) {
        scope
            .engineTypes()
            .requireComparable(
                slot.column().type(), "A column that is grouped by", slot.component().origin());
      }
    }
    List<Datum> keys = plain.stream().map(slot -> fields.get(slot.name())).toList();
    Set<Integer> merged = Grouping.merge(fields.rows, keys, fields.keyedTables());
    plain.forEach(
        slot -> fields.data.put(slot.name(), Grouping.after(fields.get(slot.name()), merged)));
  }

  private void add(Component component, List<Datum> grain, boolean sound) {
    Optional<Written> filter = component.find(Where.class).map(Annotated::value);
    if (filter.isPresent() && component.has(Aggregate.class)) {
      findings.add(
          Problem.CONFLICTING_ANNOTATIONS,
          filter.get().origin(),
          "In a model that groups, @Where",
          "@Aggregate, whose SQL can say FILTER (WHERE ...),");
    }
    AggregateReader reader = new AggregateReader(fields);
    Optional<CheckedSql> where =
        filter.flatMap(
            sql ->
                fields.check(sql, fields.aggregatedRow(sql.origin()), new Purpose.OfTest(false)));
    ReadAggregate read =
        where.isPresent()
            ? reader.read(component, where.get().sql(), grain, where.get().passing())
            : reader.read(component, null, grain);
    reader.judge(read, sound);
    Slot slot = scope.slot(component, scope.builtName(component), read.aggregation().type());
    fields.add(slot, new Field.Aggregated(slot.name(), read.aggregation()), read.datum());
  }
}
