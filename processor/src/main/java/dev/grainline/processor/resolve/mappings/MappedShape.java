package dev.grainline.processor.resolve.mappings;

import static java.util.Objects.requireNonNull;

import dev.grainline.Current;
import dev.grainline.Dedupe;
import dev.grainline.Hash;
import dev.grainline.OnBadValue;
import dev.grainline.Unnest;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.loading.Loading;
import dev.grainline.processor.resolve.references.InputScope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a model that declares its mappings. */
public final class MappedShape {
  private final RecordScope scope;
  private final RecordDeclaration record;
  private final Findings findings;
  private final Fields fields;
  private final boolean complete;

  public MappedShape(RecordScope scope) {
    this.scope = scope;
    this.record = scope.record();
    this.findings = scope.findings();
    List<Written> from = scope.roleAnnotation().list("from");
    if (from.isEmpty()) {
      findings.add(Problem.NO_INPUT, scope.roleAnnotation().origin());
    }
    Rows.Ids ids = new Rows.Ids();
    List<InputScope> inputs = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Written input : from) {
      if (seen.add(input.value())) {
        scope
            .relations()
            .of(input)
            .ifPresent(relation -> inputs.add(new InputScope(scope, relation, ids)));
      } else {
        findings.add(
            Problem.BAD_SOURCE,
            input.origin(),
            Identifiers.simpleName(input.value())
                + " is listed twice, which would double its rows. Remove one.");
      }
    }
    this.complete = inputs.size() == from.size() && !from.isEmpty();
    this.fields = new Fields(scope, complete ? inputs : List.of(), ids);
  }

  public Shape resolve() {
    boolean current = record.has(Current.class);
    List<Optional<UserSql>> filters = new ArrayList<>();
    for (InputScope input : fields.inputs) {
      if (current && input.input.history()) {
        input.rows().onePer(input.start().table().get(input.input.grain()));
      }
      record.find(Unnest.class).ifPresent(unnest -> input.unnest(unnest.value()));
      filters.add(
          scope.roleAnnotation().given("where").flatMap(where -> fields.predicate(where, input)));
    }
    ComponentMapping mapping = new ComponentMapping(fields);
    RollUps rollUps = new RollUps(fields);
    FlattenedKeys keys = new FlattenedKeys(fields, mapping);
    Flattening flattening = new Flattening(fields, mapping, keys);
    for (Component component : record.components()) {
      if (component.isRollUp()) {
        rollUps.add(component);
      } else if (!component.has(Hash.class)
          && !component.isAggregate()
          && !flattening.add(component)) {
        mapping.add(component);
      }
    }
    keys.merge();
    record.components().stream()
        .filter(component -> component.has(Hash.class) && !component.isAggregate())
        .forEach(mapping::addHash);
    fields.unite();

    OnBadValue onBadValue = scope.roleAnnotation().choice("onBadValue", OnBadValue.class);
    if (reliable()) {
      checkWindows();
    }
    boolean aggregates = record.components().stream().anyMatch(Component::isAggregate);
    Body.Winner dedupe = null;
    if (aggregates) {
      new Aggregates(fields, this::reliable).add(onBadValue);
    } else if (record.has(Dedupe.class)) {
      dedupe = dedupe(record.find(Dedupe.class).orElseThrow());
    }
    checkHistory(current);
    if (!aggregates
        && dedupe == null
        && scope.roleAnnotation().given("where").isEmpty()
        && reliable()) {
      checkGrainKept();
    }

    List<Branch> branches = new ArrayList<>();
    fields.inputs.forEach(
        input ->
            branches.add(
                input.branch(
                    current && input.input.history(),
                    filters.get(branches.size()).orElse(null),
                    rollUps.of(input))));
    return shape(branches, onBadValue, dedupe);
  }

  private Shape shape(List<Branch> branches, OnBadValue onBadValue, Body.@Nullable Winner dedupe) {
    Map<String, Integer> positions = new HashMap<>();
    record.components().forEach(component -> positions.put(component.name(), positions.size()));
    List<Slot> slots =
        fields.slots.stream()
            .sorted(
                Comparator.comparing(slot -> positions.getOrDefault(slot.component().name(), -1)))
            .toList();
    Map<String, Field> ordered = new LinkedHashMap<>();
    Map<String, Datum> data = new LinkedHashMap<>();
    for (Slot slot : slots) {
      ordered.put(slot.name(), requireNonNull(fields.byName.get(slot.name())));
      data.put(slot.name(), fields.get(slot.name()));
    }
    ordered.putAll(fields.byName);
    Set<TableName> reads = new LinkedHashSet<>();
    branches.stream().flatMap(Branch::tables).forEach(reads::add);
    reads.addAll(fields.subqueryTables);
    Body body = new Body.Mapping(branches, List.copyOf(ordered.values()), onBadValue, dedupe);
    return new Shape(
        slots,
        fields.groups,
        body,
        new NamedRows(fields.rows, data),
        reliable(),
        List.copyOf(reads));
  }

  private boolean reliable() {
    return complete && !scope.failed() && fields.inputs.stream().allMatch(InputScope::reliable);
  }

  private Body.Winner dedupe(Annotated dedupe) {
    List<Body.Preference> order = new ArrayList<>();
    for (String attribute : List.of("latestBy", "earliestBy")) {
      for (Written path : dedupe.list(attribute)) {
        Optional<Field> own =
            fields.slots.stream()
                .filter(slot -> slot.column().paths().contains(path.value()))
                .findFirst()
                .map(slot -> fields.byName.get(slot.name()));
        if (own.isEmpty()
            && !fields.inputs.isEmpty()
            && !path.value().contains(".")
            && !fields.inputs.get(0).has(path)) {
          List<String> known =
              Stream.concat(
                      Slot.columns(fields.slots).stream(),
                      fields.inputs.get(0).input.columns().stream())
                  .map(Column::path)
                  .toList();
          findings.add(
              Problem.UNKNOWN_COMPONENT,
              path.origin(),
              record.simpleName() + ", like its input,",
              path.value(),
              Suggestion.of(path.value(), known));
          continue;
        }
        Field field = own.orElseGet(() -> fields.carry(path));
        if (order.isEmpty() && Family.of(field.type()) == Family.TEXT) {
          findings.add(Problem.TEXT_ORDER, path.origin(), path.value());
        } else if (field.type().isJson()
            || field.type() instanceof ColumnType.ListOf
            || !scope.engineTypes().canCompare(field.type())) {
          findings.add(
              Problem.WRONG_TYPE,
              path.origin(),
              "@Dedupe",
              "a value that has an order",
              field.type().label());
        }
        order.add(new Body.Preference(field.name(), attribute.equals("latestBy")));
      }
    }
    if (order.isEmpty() && reliable()) {
      Set<Integer> grain = Datum.ids(fields.grain());
      fields.slots.stream()
          .filter(slot -> !fields.rows.determines(grain, Set.of(fields.get(slot.name()).id())))
          .findFirst()
          .ifPresent(
              slot -> scope.warn(Problem.ARBITRARY_WINNER, dedupe.origin(), slot.column().path()));
    }
    fields.rows.onePer(fields.grain());
    return new Body.Winner(
        order,
        dedupe
            .given("where")
            .flatMap(where -> fields.predicate(where, fields.rowScope(true, where.origin())))
            .orElse(null));
  }

  private void checkWindows() {
    Loading.intervals(scope, fields.slots)
        .filter(intervals -> !record.suppresses(Problem.ACROSS_INTERVALS))
        .ifPresent(
            intervals -> {
              Datum time = fields.get(intervals.column());
              Set<String> grain = Trace.of("", fields.grain()).lineage();
              fields.windows.stream()
                  .filter(window -> !fields.rows.determines(window.keys(), Set.of(time.id())))
                  .flatMap(window -> window.hazard(time, grain, intervals.unit()).stream())
                  .forEach(findings::add);
            });
  }

  private void checkHistory(boolean current) {
    if (current
        && complete
        && record.components().stream().noneMatch(Component::isRollUp)
        && fields.inputs.stream().noneMatch(input -> input.input.history())) {
      findings.add(
          Problem.MISPLACED_ANNOTATION,
          record.find(Current.class).orElseThrow().origin(),
          "Current",
          "a model whose input has no @Scd2");
    }
    for (int i = 0; i < fields.inputs.size(); i++) {
      InputScope input = fields.inputs.get(i);
      if (input.input.history()
          && !current
          && !input.readsValidity()
          && !record.suppresses(Problem.HISTORY_WITHOUT_TIME)
          && !scope.failed()) {
        findings.add(
            Problem.HISTORY_WITHOUT_TIME,
            scope.roleAnnotation().list("from").get(i).origin(),
            input.input.simpleName(),
            "Add @Current to read today's, or keep them apart with a component validFrom in the"
                + " grain.");
      }
    }
  }

  /** Refuses a grain that a part of an input's grain determines; any other is left to the audit. */
  private void checkGrainKept() {
    List<Datum> grain = fields.grain();
    if (fields.inputs.size() != 1
        || grain.isEmpty()
        || fields.rows.determines(Datum.ids(grain), Set.of(fields.rows.row()))) {
      return;
    }
    InputScope input = fields.inputs.get(0);
    List<String> key = new ArrayList<>(input.input.grain());
    if (input.input.history() && !record.has(Current.class)) {
      key.add(input.input.validFrom().name());
    }
    boolean partial =
        key.stream()
            .anyMatch(
                dropped ->
                    fields.rows.determines(
                        Datum.ids(
                            input
                                .start()
                                .table()
                                .get(key.stream().filter(kept -> !kept.equals(dropped)).toList())),
                        Datum.ids(grain)));
    if (partial || input.ignoresElement(grain)) {
      String row =
          input.ignoresElement(grain)
              ? "one element of its list"
              : "one (" + String.join(", ", key) + ")";
      Origin origin =
          fields.slots.stream().filter(Slot::inGrain).findFirst().orElseThrow().grainOrigin();
      findings.add(
          Problem.GRAIN_DROPPED,
          origin,
          input.input.simpleName(),
          row,
          String.join(", ", Slot.grain(fields.slots)));
    }
  }
}
