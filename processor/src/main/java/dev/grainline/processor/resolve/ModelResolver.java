package dev.grainline.processor.resolve;

import dev.grainline.Query;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.Validity;
import dev.grainline.processor.resolve.inputs.CalendarShape;
import dev.grainline.processor.resolve.inputs.InputShape;
import dev.grainline.processor.resolve.loading.Cadences;
import dev.grainline.processor.resolve.loading.Kinds;
import dev.grainline.processor.resolve.loading.Loading;
import dev.grainline.processor.resolve.loading.ModelOptions;
import dev.grainline.processor.resolve.mappings.MappedShape;
import dev.grainline.processor.resolve.metrics.AskedRecord;
import dev.grainline.processor.resolve.metrics.MetricMart;
import dev.grainline.processor.resolve.queries.QueryShape;
import dev.grainline.processor.resolve.references.Links;
import dev.grainline.processor.resolve.rules.Assertions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Puts one model together. */
final class ModelResolver {
  private ModelResolver() {}

  static Model resolve(RecordScope scope) {
    RecordDeclaration record = scope.record();
    if (record.components().isEmpty() && scope.role() != Role.CALENDAR) {
      scope.findings().add(Problem.NO_COLUMNS, record.origin());
    }
    Shape plain =
        switch (scope.role()) {
          case SOURCE, FILE, SEED -> new InputShape(scope).resolve();
          case CALENDAR -> CalendarShape.resolve(scope);
          case ENTITY, MART ->
              record.has(Query.class)
                  ? new QueryShape(scope).resolve()
                  : AskedRecord.readsMetrics(scope.record(), scope.declarations())
                      ? new MetricMart(scope).resolve()
                      : new MappedShape(scope).resolve();
        };
    Shape shape = new DeclaredMeasures(scope).on(plain);
    List<Column> columns = Slot.columns(shape.slots());
    if (columns.size() > Limit.COLUMNS.most()) {
      scope.findings().add(Limit.COLUMNS.exceededAt(record.origin()));
    }
    Kinds kinds = new Kinds(scope, shape);
    Kind declared = kinds.resolve();
    Validity validity = declared instanceof Kind.History ? kinds.validity() : null;
    new Loading(scope, shape).check(declared);
    Cadences cadences = new Cadences(scope, shape);
    Kind kind = cadences.inherit(declared);
    List<Rule> rules = new Assertions(scope, shape, kind).resolve();
    GrainFacts facts = new GrainFacts(scope, shape, kind);
    boolean proved = facts.proved();
    Relation relation =
        new Relation(
            record.name(),
            scope.settings().name(),
            scope.names().actual(),
            scope.names().written(),
            owner(scope),
            scope.names().layer(),
            validity,
            columns,
            facts.key(),
            shape.groups(),
            new Links(scope).declared(shape.slots()),
            facts.with(rules, validity),
            cadences.of(kind));

    Map<String, SortedSet<String>> lineage = new LinkedHashMap<>();
    shape
        .table()
        .columns()
        .forEach((name, datum) -> lineage.put(name, new TreeSet<>(datum.lineage())));
    Map<String, Origin> origins = new HashMap<>();
    checkColumnNames(shape.slots(), origins, scope.findings());
    return new Model(
        relation,
        scope.names().home(),
        record.javadoc().description(),
        shape.body(),
        kind,
        rules,
        new ModelOptions(scope).resolve(columns, kind),
        shape.reads(),
        lineage,
        proved,
        new Keyless(scope).reason().orElse(null),
        record.origin(),
        origins);
  }

  private static Relation.Owner owner(RecordScope scope) {
    if (scope.role() != Role.SOURCE) {
      return Relation.Owner.GRAINLINE;
    }
    return scope.roleAnnotation().flag("managed")
        ? Relation.Owner.MANAGED
        : Relation.Owner.EXTERNAL;
  }

  private static void checkColumnNames(
      List<Slot> slots, Map<String, Origin> origins, Findings findings) {
    Map<String, Slot> taken = new HashMap<>();
    for (Slot slot : slots) {
      Origin origin =
          slot.component()
              .find(dev.grainline.Column.class)
              .map(given -> given.value().origin())
              .orElse(slot.component().origin());
      origins.putIfAbsent(slot.name(), origin);
      Slot first = taken.putIfAbsent(slot.name().toLowerCase(Locale.ROOT), slot);
      if (first != null) {
        findings.add(
            Problem.NAME_COLLISION,
            origin,
            "column name",
            slot.name(),
            first.column().path(),
            "Rename one with @Column.");
      }
    }
  }
}
