package dev.grainline.processor.resolve;

import dev.grainline.Grain;
import dev.grainline.NoGrain;
import dev.grainline.OnFail;
import dev.grainline.Query;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.Validity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a record's grain, and states what readers may assume about its rows. */
final class GrainFacts {
  private final RecordScope scope;
  private final Shape shape;
  private final Kind kind;
  private final List<String> grain;

  GrainFacts(RecordScope scope, Shape shape, Kind kind) {
    this.scope = scope;
    this.shape = shape;
    this.kind = kind;
    this.grain = Slot.grain(shape.slots());
  }

  /** Whether the grain follows from the inputs' grains. Also reports a missing or unfit one. */
  boolean proved() {
    for (Slot slot : shape.slots()) {
      ColumnType type = slot.column().type();
      if (slot.inGrain() && (!type.canBeKey() || slot.component().isAggregate())) {
        String why =
            slot.component().isAggregate()
                ? "it is computed per group"
                : type.isFloating()
                    ? "floating-point numbers do not compare exactly. Use BigDecimal or an integer"
                    : "engines do not compare it alike. Use its parts, or their @Hash";
        scope
            .findings()
            .add(
                Problem.BAD_GRAIN,
                slot.grainOrigin(),
                slot.component().isAggregate() ? "An aggregate" : type.label(),
                why);
      }
    }
    if (scope.record().has(NoGrain.class)) {
      new Keyless(scope).check();
      return false;
    }
    boolean isKey = shape.table().rows().provesKey(shape.table().get(grain));
    boolean unmarked =
        scope.record().components().stream().noneMatch(component -> component.has(Grain.class));
    boolean total =
        !kind.isStateful()
            && !(kind instanceof Kind.ByTime)
            && (scope.record().has(Query.class)
                ? isKey || !shape.reliable()
                : shape.body().aggregates());
    if (unmarked
        && !scope.record().components().isEmpty()
        && !total
        && (scope.role() == Role.ENTITY || scope.role() == Role.MART)) {
      scope.findings().add(Problem.NO_GRAIN, scope.record().origin());
    }
    // Intervals are loaded at different times, so only the time itself keeps their rows apart.
    return isKey && !(kind instanceof Kind.ByTime byTime && !grain.contains(byTime.column()));
  }

  RowFacts with(List<Rule> rules, @Nullable Validity validity) {
    if (!shape.reliable() || scope.failed()) {
      return RowFacts.UNRELIABLE;
    }
    NamedRows table = shape.table();
    if (!grain.isEmpty()) {
      table.rows().onePer(table.get(grain));
    }
    for (Rule rule : rules) {
      if (rule.onFail() != OnFail.WARN
          && rule.claim() instanceof Claim.Present present
          && table.columns().containsKey(present.column())) {
        table.rows().strata().neverNull(table.get(present.column()));
      }
      if (rule.onFail() == OnFail.BLOCK
          && rule.claim() instanceof Claim.Distinct distinct
          && kind.snapshotTime().isEmpty()) {
        boolean noNulls =
            distinct.columns().stream()
                .allMatch(
                    column ->
                        rules.stream()
                            .anyMatch(
                                other ->
                                    other.onFail() != OnFail.WARN
                                        && other.claim().equals(new Claim.Present(column))));
        table
            .rows()
            .determine(Datum.ids(table.get(distinct.columns())), table.rows().row(), noNulls);
      }
    }
    RowFacts facts = table.facts();
    if (validity != null) {
      List<List<String>> keys =
          validity.columns().stream()
              .map(bound -> Stream.concat(key().stream(), Stream.of(bound.name())).toList())
              .toList();
      return new RowFacts(keys, List.of(), facts.measures(), facts.strata(), true);
    }
    RowFacts stored =
        kind instanceof Kind.Full || kind instanceof Kind.AsView ? facts : accumulated(facts);
    return new Keyless(scope).hidesKeys() ? stored.uncertain() : stored;
  }

  /** The grain of the stored table; for a history, that of the versioned thing. */
  List<String> key() {
    return grain.stream()
        .filter(column -> !kind.snapshotTime().equals(Optional.of(column)))
        .toList();
  }

  /** What held within each load may not hold across loads. */
  private RowFacts accumulated(RowFacts facts) {
    RowFacts likely = facts.uncertain();
    // Only the time keeps the rows of two intervals apart.
    List<List<String>> keys =
        !grain.isEmpty()
            ? List.of(grain)
            : facts.keys().stream()
                .filter(key -> kind instanceof Kind.ByTime byTime && key.contains(byTime.column()))
                .toList();
    return new RowFacts(keys, likely.dependencies(), facts.measures(), facts.strata(), true);
  }
}
