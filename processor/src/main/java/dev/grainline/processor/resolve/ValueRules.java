package dev.grainline.processor.resolve;

import dev.grainline.Default;
import dev.grainline.Length;
import dev.grainline.Matches;
import dev.grainline.Max;
import dev.grainline.Min;
import dev.grainline.OnFail;
import dev.grainline.OneOf;
import dev.grainline.Unique;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Literal;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.sync.Refusal;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The assertions about the values of one column. */
final class ValueRules {
  private final RecordScope scope;
  private final Findings findings;
  private final Component component;
  private final String column;
  private final ColumnType type;
  private final List<Rule> rules = new ArrayList<>();

  ValueRules(RecordScope scope, Slot slot) {
    this.scope = scope;
    this.findings = scope.findings();
    this.component = slot.component();
    this.column = slot.name();
    this.type = slot.column().type();
  }

  List<Rule> resolve() {
    range();
    on(OneOf.class, type.canBeKey(), "values that compare exactly").ifPresent(this::oneOf);
    on(Matches.class, type.isText(), "text").ifPresent(this::matches);
    on(Length.class, type.isText(), "text").ifPresent(this::length);
    component.all(Unique.class).forEach(this::unique);
    // A source's enum may hold aliases and bad values; the model that reads it converts them.
    if (type instanceof ColumnType.Enumerated constants && scope.role() != Role.SOURCE) {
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

  private void range() {
    Optional<Literal> min = bound(Min.class);
    Optional<Literal> max = bound(Max.class);
    min.ifPresent(
        least ->
            add(
                component.find(Min.class).orElseThrow(),
                new Claim.AtLeast(column, least),
                value -> Literals.compare(value, least) >= 0));
    max.ifPresent(
        most ->
            add(
                component.find(Max.class).orElseThrow(),
                new Claim.AtMost(column, most),
                value -> Literals.compare(value, most) <= 0));
    if (min.isPresent() && max.isPresent() && Literals.compare(min.get(), max.get()) > 0) {
      findings.add(
          Problem.EMPTY_RANGE,
          component.find(Min.class).orElseThrow().value().origin(),
          min.get().text(),
          max.get().text());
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

  private void matches(Annotated use) {
    Written regex = use.value();
    try {
      add(
          use,
          new Claim.Matching(column, PortableRegex.of(regex.value(), scope.settings().dialect())),
          value -> value.text().matches(regex.value()));
    } catch (Refusal refusal) {
      findings.add(Problem.BAD_REGEX, regex.origin(), String.valueOf(refusal.getMessage()));
    }
  }

  private void length(Annotated use) {
    int least = use.number("min");
    int most = use.number("max");
    if (least > most || most < 0) {
      findings.add(Problem.EMPTY_RANGE, use.origin().inAttribute("min"), least + " long", most);
    } else if (least <= 0 && most == Integer.MAX_VALUE) {
      findings.add(Problem.BAD_SETTING, use.origin(), "@Length needs a min above 0, or a max.");
    }
    add(
        use,
        new Claim.OfLength(column, least, most),
        value -> {
          long length = value.text().codePoints().count();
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
    rules.add(
        new Rule(
            column + "_unique",
            new Claim.Distinct(List.of(column)),
            Assertions.onFail(scope, use, false),
            use.origin()));
  }

  /** Adds the rule, and holds the column's default against it. */
  private void add(Annotated use, Claim claim, Predicate<Literal> allows) {
    rules.add(
        new Rule(
            column + "_" + Naming.snake(use.name()),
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

  private Optional<Literal> bound(Class<? extends Annotation> annotation) {
    return on(
            annotation,
            type.isNumber() || type.isTemporal(),
            "a number, date or timestamp" + (type.isText() ? " (text has @Length)" : ""))
        .flatMap(use -> Literals.resolve(use.value(), type, findings));
  }

  private Optional<Annotated> on(
      Class<? extends Annotation> annotation, boolean fits, String needed) {
    Optional<Annotated> use = component.find(annotation);
    if (use.isPresent() && !fits) {
      findings.add(
          Problem.WRONG_TYPE, use.get().origin(), "@" + use.get().name(), needed, type.label());
    }
    return use.filter(given -> fits);
  }
}
