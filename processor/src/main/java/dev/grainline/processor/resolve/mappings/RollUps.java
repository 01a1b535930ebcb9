package dev.grainline.processor.resolve.mappings;

import dev.grainline.Current;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Denomination;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RollUp;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.resolve.references.Links;
import dev.grainline.processor.resolve.references.Located;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Maps the components that aggregate the rows which refer to a row of the input. */
final class RollUps {
  private static final int MOST_STEPS = 8;

  private final Fields fields;
  private final RecordScope scope;
  private final Map<InputScope, Map<List<Object>, RollUp>> byInput = new HashMap<>();

  RollUps(Fields fields) {
    this.fields = fields;
    this.scope = fields.scope;
  }

  List<RollUp> of(InputScope input) {
    return List.copyOf(byInput.getOrDefault(input, Map.of()).values());
  }

  void add(Component component) {
    Annotated use = component.aggregate().orElseThrow();
    Optional<Relation> referring = scope.relations().of(use.written("of"));
    if (referring.filter(Relation::history).isPresent() && !scope.record().has(Current.class)) {
      scope
          .findings()
          .add(
              Problem.HISTORY_WITHOUT_TIME,
              use.written("of").origin(),
              referring.get().simpleName(),
              "Add @Current to roll up today's.");
    }
    List<Fields.Arm> arms =
        fields.inputs.stream()
            .map(
                input ->
                    referring
                        .flatMap(
                            table ->
                                way(table, input.input, use)
                                    .flatMap(via -> arm(component, input, table, via)))
                        .orElseGet(
                            () ->
                                new Fields.Arm(
                                    input.unknown().asDeclared(), input.unknown().datum())))
            .toList();
    fields.add(
        scope.slot(
            component,
            scope.builtName(component),
            arms.isEmpty() ? ColumnType.Scalar.UNKNOWN : arms.get(0).derivation().to()),
        arms);
  }

  /**
   * The one chain of references from the table to the input. A direct one goes before longer ones.
   */
  private Optional<List<String>> way(Relation from, Relation input, Annotated use) {
    List<String> ways = new ArrayList<>();
    search(from.record(), input.record(), new ArrayList<>(), new HashSet<>(), ways);
    Optional<Written> chosen = use.given("via");
    List<String> direct = ways.stream().filter(way -> !way.contains(".")).toList();
    List<String> fitting =
        chosen
            .map(via -> ways.stream().filter(via.value()::equals).toList())
            .orElse(direct.isEmpty() ? ways : direct);
    if (fitting.size() == 1) {
      return Optional.of(List.of(fitting.get(0).split("\\.", -1)));
    }
    scope
        .findings()
        .add(
            Problem.BAD_PATH,
            chosen.orElse(use.written("of")).origin(),
            ways.isEmpty()
                ? "No reference leads from %s to %s, the input of this model. Declare one with @References, or read the table that it refers to."
                    .formatted(from.simpleName(), input.simpleName())
                : "Say with via = \"...\" how %s reaches %s. The ways are: %s"
                    .formatted(from.simpleName(), input.simpleName(), Suggestion.listed(ways)));
    return Optional.empty();
  }

  // By the declarations, since a table on some other path may be built from this very model.
  private void search(
      String record, String target, List<String> steps, Set<String> passed, List<String> ways) {
    if (steps.size() >= MOST_STEPS || !passed.add(record)) {
      return;
    }
    for (Links.Declared reference :
        scope.declarations().find(record).map(Links::uses).orElse(List.of())) {
      List<String> further = Stream.concat(steps.stream(), Stream.of(reference.name())).toList();
      String next = reference.annotation().value().value();
      if (next.equals(target)) {
        ways.add(String.join(".", further));
      } else {
        search(next, target, further, passed, ways);
      }
    }
    passed.remove(record);
  }

  private Optional<Fields.Arm> arm(
      Component component, InputScope input, Relation table, List<String> via) {
    boolean current = scope.record().has(Current.class);
    AggregateReader reader = AggregateReader.over(scope, table, current);
    InputScope rows = reader.input();
    List<String> before = via.subList(0, via.size() - 1);
    Optional<InputScope.Stop> owner = rows.along(before);
    Optional<Link> link =
        owner.flatMap(
            stop ->
                stop.relation()
                    .reference(via.get(before.size()))
                    .flatMap(reference -> new Links(scope).follow(stop.relation(), reference)));
    if (link.isEmpty()) {
      return Optional.empty();
    }
    Map<Column, Located> keys = new LinkedHashMap<>();
    if (input.input.history() && !current) {
      InputScope.Stop version = rows.along(via).orElseThrow();
      link.get().pairs().forEach(pair -> keys.put(pair.theirs(), version.read(pair.theirs())));
      keys.put(input.input.validTo(), version.read(input.input.validTo()));
    } else {
      link.get()
          .pairs()
          .forEach(pair -> keys.put(pair.theirs(), owner.orElseThrow().read(pair.ours())));
    }
    ReadAggregate read =
        reader.read(
            component,
            reader.filterOf(component).orElse(null),
            keys.values().stream().map(Located::datum).toList());
    reader.judge(read, rows.reliable());
    Aggregation aggregation = read.aggregation();
    aggregation.userSql().forEach(sql -> fields.subqueryTables.addAll(sql.tables()));
    String column = scope.builtName(component);
    String name =
        join(
            input,
            List.of(table.name(), via, aggregation.outerFilter()),
            rows.branch(
                current && table.history(), aggregation.outerFilter().orElse(null), List.of()),
            keys,
            column,
            aggregation);
    boolean isZero =
        read.nature().isZeroForNone()
            && (aggregation.method() != Aggregation.Method.CUSTOM || component.isPrimitive());
    Cleanups cleanups =
        new Cleanups(
            false,
            false,
            false,
            List.of(),
            null,
            null,
            isZero ? new Literal(aggregation.type(), "0") : null);
    return Optional.of(
        new Fields.Arm(
            new Derivation(
                new Value.Read(List.of(name), column, false),
                aggregation.type(),
                cleanups,
                aggregation.type(),
                null),
            datum(input, rows.rows(), read.datum(), keys)));
  }

  /** Aggregates of the same rows share one join. Gives its name. */
  private String join(
      InputScope input,
      List<Object> same,
      Branch rows,
      Map<Column, Located> keys,
      String column,
      Aggregation aggregation) {
    Map<List<Object>, RollUp> known =
        byInput.computeIfAbsent(input, unused -> new LinkedHashMap<>());
    RollUp earlier = known.get(same);
    Map<String, Aggregation> columns =
        new LinkedHashMap<>(earlier == null ? Map.of() : earlier.columns());
    columns.put(column, aggregation);
    Map<Column, Derivation> values = new LinkedHashMap<>();
    keys.forEach((ours, theirs) -> values.put(ours, theirs.asDeclared()));
    String name =
        earlier == null
            ? Identifiers.HELPER_PREFIX + "rollup_" + (known.size() + 1)
            : earlier.name();
    known.put(
        same,
        new RollUp(
            name,
            earlier == null ? rows : earlier.rows().alsoJoining(rows.joins()),
            values,
            columns));
    return name;
  }

  /**
   * The aggregate as the input's rows see it. What other groups may hold too becomes something
   * unnamed.
   */
  private static Datum datum(InputScope input, Rows inner, Datum value, Map<Column, Located> keys) {
    Rows rows = input.rows();
    Set<Integer> group = Datum.ids(keys.values().stream().map(Located::datum).toList());
    Datum own = rows.own(value.family(), "", new Trace(value.lineage(), Set.of(), ""));
    rows.determine(Set.of(input.inputRow()), own.id());
    IntSupplier unnamed = () -> rows.own(Family.OTHER, "", Trace.NONE).id();
    List<Home> shared =
        value.amount().homes().stream()
            .filter(home -> !inner.determines(home.ids(), group))
            .map(home -> new Home(Set.of(unnamed.getAsInt()), home.livesAt(), home.how()))
            .toList();
    Denomination unit = value.unit();
    int holder = unit.varies() ? unnamed.getAsInt() : -1;
    if (unit.varies()) {
      rows.determine(Set.of(input.inputRow()), holder);
    }
    return own.with(
            new Amount(
                    List.of(
                        new Home(
                            Set.of(input.inputRow()), input.input.describeRow(), Repetition.COPY)),
                    value.amount().additivity(),
                    value.amount().certain())
                .alsoAt(shared))
        .with(new Denomination(unit.name(), holder, unit.scaled(), unit.clash()));
  }
}
