package dev.grainline.processor.resolve;

import dev.grainline.Default;
import dev.grainline.Length;
import dev.grainline.Matches;
import dev.grainline.Max;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.OnBadValue;
import dev.grainline.OnFail;
import dev.grainline.OneOf;
import dev.grainline.Unique;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Literal;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.sync.Refusal;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The rules that need no other table: the grain's, those of the types, and the declared ones. */
final class Assertions {
  private final RecordScope scope;
  private final Shape shape;
  private final Kind kind;
  private final Findings findings;
  private final List<Rule> rules = new ArrayList<>();

  Assertions(RecordScope scope, Shape shape, Kind kind) {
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

  List<Rule> resolve() {
    Origin origin = scope.record().origin();
    if (!Slot.grain(shape.slots()).isEmpty() || !scope.role().isInput()) {
      rules.add(new Rule("grain", new Claim.OnePerGrain(), OnFail.BLOCK, origin));
    }
    for (Slot slot : shape.slots()) {
      if (!slot.column().type().isUnknown()) {
        presence(slot);
        if (!slot.flattened()) {
          values(slot);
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
      rules.add(new Rule("converts", new Claim.Readable(parsed), OnFail.BLOCK, origin));
    }
    rules.addAll(shape.rules());
    return rules;
  }

  private List<String> parsedColumns() {
    Body body = shape.body();
    List<? extends Field> fields =
        body instanceof Body.FileRead file
            ? file.fields()
            : body instanceof Body.SeedFile seed
                ? seed.fields()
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
    boolean nullIsAGroup =
        !kind.isStateful()
            && (shape.body() instanceof Body.Mapping mapping
                ? mapping.aggregates()
                : shape.body() instanceof Body.FreeQuery query
                    && query.sql().traits().contains(UserSql.Trait.AGGREGATE));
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
    if (implied || declared.isPresent()) {
      rules.add(
          new Rule(
              slot.name() + "_not_null",
              new Claim.Present(slot.name()),
              declared.map(use -> onFail(scope, use, true)).orElse(OnFail.BLOCK),
              declared.map(Annotated::origin).orElse(component.origin())));
    }
  }

  private void values(Slot slot) {
    Component component = slot.component();
    ColumnType type = slot.column().type();
    String column = slot.name();
    Optional<Literal> fallback =
        component.find(Default.class).flatMap(use -> Literals.parse(use.value().value(), type));
    Adder add =
        (use, suffix, claim, allows) -> {
          rules.add(new Rule(column + "_" + suffix, claim, onFail(scope, use, true), use.origin()));
          fallback
              .filter(value -> !allows.test(value))
              .ifPresent(
                  value ->
                      findings.add(
                          Problem.DEFAULT_NOT_ALLOWED,
                          component.find(Default.class).orElseThrow().value().origin(),
                          value.text(),
                          use.name()));
        };

    Optional<Literal> min = bound(slot, Min.class);
    Optional<Literal> max = bound(slot, Max.class);
    min.ifPresent(
        least ->
            add.rule(
                component.find(Min.class).orElseThrow(),
                "min",
                new Claim.AtLeast(column, least),
                value -> Literals.compare(value, least) >= 0));
    max.ifPresent(
        most ->
            add.rule(
                component.find(Max.class).orElseThrow(),
                "max",
                new Claim.AtMost(column, most),
                value -> Literals.compare(value, most) <= 0));
    if (min.isPresent() && max.isPresent() && Literals.compare(min.get(), max.get()) > 0) {
      findings.add(
          Problem.EMPTY_RANGE,
          component.find(Min.class).orElseThrow().value().origin(),
          min.get().text(),
          max.get().text());
    }
    on(slot, OneOf.class, type.canBeKey(), "values that compare exactly")
        .ifPresent(
            use -> {
              List<Literal> allowed =
                  use.list("value").stream()
                      .flatMap(value -> Literals.resolve(value, type, findings).stream())
                      .distinct()
                      .toList();
              if (use.list("value").isEmpty()) {
                findings.add(Problem.BAD_SETTING, use.origin(), "@OneOf needs at least one value.");
              }
              add.rule(use, "one_of", new Claim.Among(column, allowed), allowed::contains);
            });
    on(slot, Matches.class, type.isText(), "text").ifPresent(use -> matches(use, column, add));
    on(slot, Length.class, type.isText(), "text")
        .ifPresent(
            use -> {
              int least = use.number("min");
              int most = use.number("max");
              if (least > most || most < 0) {
                findings.add(
                    Problem.EMPTY_RANGE, use.origin().inAttribute("min"), least + " long", most);
              } else if (least <= 0 && most == Integer.MAX_VALUE) {
                findings.add(
                    Problem.BAD_SETTING, use.origin(), "@Length needs a min above 0, or a max.");
              }
              add.rule(
                  use,
                  "length",
                  new Claim.OfLength(column, least, most),
                  value ->
                      value.text().codePoints().count() >= least
                          && value.text().codePoints().count() <= most);
            });
    for (Annotated unique : component.all(Unique.class)) {
      if (!unique.list("value").isEmpty()) {
        findings.add(
            Problem.BAD_SETTING,
            unique.origin().inAttribute("value"),
            "On a component, @Unique is about that component. Move it to the record to list"
                + " several.");
      }
      rules.add(
          new Rule(
              column + "_unique",
              new Claim.Distinct(List.of(column)),
              onFail(scope, unique, false),
              unique.origin()));
    }
    // A source's enum may hold aliases and bad values; the model that reads it converts them.
    if (type instanceof ColumnType.Enumerated constants && scope.role() != Role.SOURCE) {
      rules.add(
          new Rule(
              column + "_constant",
              new Claim.Among(
                  column,
                  constants.storedValues().stream()
                      .map(value -> new Literal(type, value))
                      .toList()),
              OnFail.BLOCK,
              component.origin()));
    }
  }

  /** Adds a rule about a column, and holds the column's default against it. */
  private interface Adder {
    void rule(Annotated use, String suffix, Claim claim, Predicate<Literal> allows);
  }

  private void matches(Annotated use, String column, Adder add) {
    Written regex = use.value();
    try {
      add.rule(
          use,
          "matches",
          new Claim.Matching(column, PortableRegex.of(regex.value(), scope.settings().dialect())),
          value -> value.text().matches(regex.value()));
    } catch (Refusal refusal) {
      findings.add(Problem.BAD_REGEX, regex.origin(), String.valueOf(refusal.getMessage()));
    }
  }

  private Optional<Literal> bound(Slot slot, Class<? extends Annotation> annotation) {
    ColumnType type = slot.column().type();
    return on(
            slot,
            annotation,
            type.isNumber() || type.isTemporal(),
            "a number, date or timestamp" + (type.isText() ? " (text has @Length)" : ""))
        .flatMap(use -> Literals.resolve(use.value(), type, findings));
  }

  private Optional<Annotated> on(
      Slot slot, Class<? extends Annotation> annotation, boolean fits, String needed) {
    Optional<Annotated> use = slot.component().find(annotation);
    if (use.isPresent() && !fits) {
      findings.add(
          Problem.WRONG_TYPE,
          use.get().origin(),
          "@" + use.get().name(),
          needed,
          slot.column().type().label());
    }
    return use.filter(given -> fits);
  }
}
