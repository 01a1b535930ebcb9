package dev.grainline.processor.resolve.rules;

import dev.grainline.Default;
import dev.grainline.Length;
import dev.grainline.Matches;
import dev.grainline.Max;
import dev.grainline.Min;
import dev.grainline.OnFail;
import dev.grainline.OneOf;
import dev.grainline.Unique;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.Literals;
import dev.grainline.processor.literal.PortableRegex;
import dev.grainline.processor.literal.Unusable;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Role;
import dev.grainline.processor.resolve.Slot;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The assertions about the values of one column. */
final class ValueRules {
  private final RecordScope scope;
  private final Findings findings;
  private final Slot slot;
  private final Component component;
  private final String column;
  private final ColumnType type;
  private final List<Rule> rules = new ArrayList<>();
  private final List<RangeEnd> bounds = new ArrayList<>();

  ValueRules(RecordScope scope, Slot slot) {
    this.scope = scope;
    this.findings = scope.findings();
    this.slot = slot;
    this.component = slot.component();
    this.column = slot.name();
    this.type = slot.column().type();
  }

  List<Rule> resolve() {
    boolean ordered = type.isNumber() || type.isTemporal();
    String needed =
        type.isText()
            ? "a number, date or timestamp (text has @Length)"
            : "a number, date or timestamp";
    on(Min.class, ordered, needed).ifPresent(use -> bound(use, use.value(), true));
    on(Max.class, ordered, needed).ifPresent(use -> bound(use, use.value(), false));
    on(OneOf.class, type.canBeKey(), "values that compare exactly").ifPresent(this::oneOf);
    on(Matches.class, type.isText(), "text").ifPresent(use -> matches(use, use.value()));
    on(Length.class, type.isText(), "text")
        .ifPresent(use -> length(use, use.number("min"), use.number("max")));
    component.all(Unique.class).forEach(this::unique);
    if (!component.conventions().constraints().isEmpty()) {
      new Constraints(this, slot, findings).add();
    }
    checkRange();
    // A source's enum may hold aliases and bad values; the model that reads it converts them.
    if (type instanceof ColumnType.Enumerated constants && !isForeign()) {
      List<Literal> stored =
          constants.storedValues().stream().map(value -> new Literal(type, value)).toList();
      rules.add(
          new Rule(
              column + "_constant",
              new Claim.Among(column, stored),
              OnFail.BLOCK,
              component.origin()));
    }
    return rules;
  }

  boolean isForeign() {
    return scope.role() == Role.SOURCE;
  }

  private void bound(Annotated use, Written text, boolean lower) {
    Literals.resolve(text, type, findings)
        .ifPresent(value -> bound(use, new RangeEnd(value, lower, true, text.origin())));
  }

  void bound(Annotated use, RangeEnd bound) {
    bounds.add(bound);
    add(
        use,
        bound.lower()
            ? new Claim.AtLeast(column, bound.value(), bound.inclusive())
            : new Claim.AtMost(column, bound.value(), bound.inclusive()),
        bound::allows);
  }

  private void checkRange() {
    for (RangeEnd least : bounds) {
      for (RangeEnd most : bounds) {
        if (least.lower()
            && !most.lower()
            && !(least.allows(most.value()) && most.allows(least.value()))) {
          findings.add(Problem.EMPTY_RANGE, least.origin(), least.describe(), most.describe());
        }
      }
    }
  }

  private void oneOf(Annotated use) {
    List<Literal> allowed =
        use.list("value").stream()
            .flatMap(value -> Literals.resolve(value, type, findings).stream())
            .distinct()
            .toList();
    if (use.list("value").isEmpty()) {
      findings.add(Problem.BAD_SETTING, use.origin(), "@OneOf needs at least one value.");
    }
    add(use, new Claim.Among(column, allowed), allowed::contains);
  }

  void matches(Annotated use, Written regex) {
    try {
      add(
          use,
          new Claim.Matching(column, PortableRegex.of(regex.value(), scope.settings().dialect())),
          value -> value.text().matches(regex.value()));
    } catch (Unusable refusal) {
      findings.add(Problem.BAD_REGEX, regex.origin(), String.valueOf(refusal.getMessage()));
    }
  }

  void length(Annotated use, int least, int most) {
    if (least > most || most < 0) {
      findings.add(
          Problem.EMPTY_RANGE,
          use.origin().inAttribute("min"),
          "at least " + least + " long",
          "at most " + most);
    } else if (least <= 0 && most == Integer.MAX_VALUE) {
      findings.add(Problem.BAD_SETTING, use.origin(), "@Length needs a min above 0, or a max.");
    }
    add(
        use,
        new Claim.OfLength(column, least, most),
        value -> {
          // The only list that a default can be is the empty one.
          long length = type.isText() ? value.text().codePoints().count() : 0;
          return length >= least && length <= most;
        });
  }

  private void unique(Annotated use) {
    if (!use.list("value").isEmpty()) {
      findings.add(
          Problem.BAD_SETTING,
          use.origin().inAttribute("value"),
          "On a component, @Unique is about that component. Move it to the record to list"
              + " several.");
    }
    scope.engineTypes().requireComparable(type, "@Unique", use.origin());
    rules.add(
        new Rule(
            column + "_unique",
            new Claim.Distinct(List.of(column)),
            Assertions.onFail(scope, use, false),
            use.origin()));
  }

  /** Adds the rule, and holds the column's default against it. */
  void add(Annotated use, Claim claim, Predicate<Literal> allows) {
    String name = column + "_" + Identifiers.snake(use.name());
    long alike =
        rules.stream().filter(rule -> use.name().equals(rule.origin().annotation())).count();
    rules.add(
        new Rule(
            alike == 0 ? name : name + "_" + (alike + 1),
            claim,
            Assertions.onFail(scope, use, true),
            use.origin()));
    component
        .find(Default.class)
        .map(Annotated::value)
        .filter(
            fallback -> Literals.parse(fallback.value(), type).filter(allows.negate()).isPresent())
        .ifPresent(
            fallback ->
                findings.add(
                    Problem.DEFAULT_NOT_ALLOWED, fallback.origin(), fallback.value(), use.name()));
  }

  /** Reports an annotation that the column's type does not fit. */
  boolean fits(Annotated use, boolean fits, String needed) {
    if (!fits) {
      findings.add(Problem.WRONG_TYPE, use.origin(), "@" + use.name(), needed, type.label());
    }
    return fits;
  }

  private Optional<Annotated> on(
      Class<? extends Annotation> annotation, boolean fits, String needed) {
    return component.find(annotation).filter(use -> fits(use, fits, needed));
  }
}
