package dev.grainline.processor.resolve.rules;

import dev.grainline.NoGrain;
import dev.grainline.NotNull;
import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.Unique;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Role;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The rules that need no other table: the grain's, those of the types, and the declared ones. */
public final class Assertions {
  private final RecordScope scope;
  private final Shape shape;
  private final Kind kind;
  private final Findings findings;
  private final List<Rule> rules = new ArrayList<>();

  public Assertions(RecordScope scope, Shape shape, Kind kind) {
    this.scope = scope;
    this.shape = shape;
    this.kind = kind;
    this.findings = scope.findings();
  }

  /** What a breach does; reports a quarantine that has nowhere to put the row. */
  static OnFail onFail(RecordScope scope, Annotated use, boolean aboutOneRow) {
    boolean hasMapping = scope.role() == Role.ENTITY || scope.role() == Role.MART;
    if (use.onFail() == OnFail.QUARANTINE && !(aboutOneRow && hasMapping)) {
      scope
          .findings()
          .add(
              Problem.BAD_ON_FAIL,
              use.origin().inAttribute("onFail"),
              "QUARANTINE",
              aboutOneRow
                  ? "only an @Entity or @Mart has a table for rejected rows. Assert it there"
                  : "the rule is about several rows, so none is the one to move. Use BLOCK or"
                      + " WARN");
      return OnFail.BLOCK;
    }
    return use.onFail();
  }

  public List<Rule> resolve() {
    Origin origin = scope.record().origin();
    if (!Slot.grain(shape.slots()).isEmpty()
        || !(scope.role().isInput() || scope.record().has(NoGrain.class))) {
      rules.add(new Rule("grain", new Claim.OnePerGrain(), OnFail.BLOCK, origin));
    }
    for (Slot slot : shape.slots()) {
      if (!slot.column().type().isUnknown()) {
        presence(slot);
        if (!slot.flattened()) {
          rules.addAll(new ValueRules(scope, slot).resolve());
        }
      }
    }
    for (Annotated unique : scope.record().all(Unique.class)) {
      List<String> columns = scope.columnNames(Slot.columns(shape.slots()), unique.list("value"));
      if (unique.list("value").isEmpty()) {
        findings.add(
            Problem.BAD_SETTING,
            unique.origin(),
            "On a record, @Unique lists the components that are unique together.");
      }
      for (Written path : unique.list("value")) {
        scope
            .column(Slot.columns(shape.slots()), path)
            .ifPresent(
                column ->
                    scope.engineTypes().requireComparable(column.type(), "@Unique", path.origin()));
      }
      rules.add(
          new Rule(
              String.join("_", columns) + "_unique",
              new Claim.Distinct(columns),
              onFail(scope, unique, false),
              unique.origin()));
    }
    if (kind instanceof Kind.ByTime byTime && shape.body() instanceof Body.Mapping) {
      rules.add(new Rule(byTime.column() + "_present", new Claim.Timed(), OnFail.BLOCK, origin));
    }
    List<String> parsed = parsedColumns();
    if (kind instanceof Kind.AsView && !parsed.isEmpty()) {
      rules.add(new Rule("converts", new Claim.Converts(parsed), OnFail.BLOCK, origin));
    }

    return rules;
  }

  private List<String> parsedColumns() {
    Body body = shape.body();
    List<? extends Field> fields =
        body instanceof Body.FileRead file
            ? file.fields()
            : body instanceof Body.Mapping mapping && mapping.onBadValue() == OnBadValue.BLOCK
                ? mapping.fields()
                : List.of();
    return fields.stream()
        .limit(shape.slots().size())
        .filter(
            field ->
                field instanceof Field.Mapped mapped
                    && mapped.derivations().stream().anyMatch(Derivation::parses))
        .map(Field::name)
        .toList();
  }

  private void presence(Slot slot) {
    Component component = slot.component();
    boolean nullIsAGroup = !kind.isStateful() && shape.body().aggregates();
    boolean implied =
        (slot.inGrain() && !nullIsAGroup)
            || component.isPrimitive()
            || (kind instanceof Kind.History history && slot.name().equals(history.updatedAt()));
    Optional<Annotated> declared = component.find(NotNull.class);
    if (implied && declared.filter(use -> use.onFail() == OnFail.WARN).isPresent()) {
      findings.add(
          Problem.BAD_ON_FAIL,
          declared.get().origin().inAttribute("onFail"),
          "WARN",
          "a key, an update time or a primitive is never NULL. Use BLOCK or QUARANTINE");
    }
    boolean conventional =
        slot.share() != Slot.Share.ATTRIBUTE && component.conventions().forbidsNull();
    if (implied || conventional || declared.isPresent()) {
      rules.add(
          new Rule(
              slot.name() + "_not_null",
              new Claim.Present(slot.name()),
              declared.map(use -> onFail(scope, use, true)).orElse(OnFail.BLOCK),
              declared.map(Annotated::origin).orElse(component.origin())));
    }
  }
}
