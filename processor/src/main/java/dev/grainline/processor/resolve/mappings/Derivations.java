package dev.grainline.processor.resolve.mappings;

import dev.grainline.DatePattern;
import dev.grainline.Default;
import dev.grainline.From;
import dev.grainline.InZone;
import dev.grainline.Lower;
import dev.grainline.NullIf;
import dev.grainline.NumberPattern;
import dev.grainline.Sql;
import dev.grainline.Trim;
import dev.grainline.Upper;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.DatePatterns;
import dev.grainline.processor.literal.Literals;
import dev.grainline.processor.literal.NumberPatterns;
import dev.grainline.processor.literal.Unusable;
import dev.grainline.processor.literal.Zones;
import dev.grainline.processor.model.Cleanups;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.TextFormat;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.Conversions;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a component's clean-ups, and checks them and the conversion against the raw value. */
public record Derivations(Component component, Findings findings) {

  /**
   * @param declared the type that the raw value is declared to have
   * @param raw the type that it arrives in: a scalar inside JSON arrives as text
   */
  Derivation of(Value value, ColumnType declared, ColumnType raw, ColumnType to, Origin origin) {
    Conversions.fault(declared, to, component.has(InZone.class))
        .ifPresent(problem -> findings.add(problem, origin, declared.label(), to.label(), "@Sql"));
    if (declared.isNumber() && raw.isText()) {
      // A document's number is written as JSON has it, where 1.234 is no thousand.
      onText(NumberPattern.class, declared);
    }
    return unchecked(value, raw, to);
  }

  public Derivation unchecked(Value value, ColumnType from, ColumnType to) {
    boolean trim = onText(Trim.class, from).isPresent();
    boolean lower = onText(Lower.class, from).isPresent();
    boolean upper = onText(Upper.class, from).isPresent();
    Literal fallback =
        component
            .find(Default.class)
            .flatMap(use -> Literals.resolve(use.value(), to, findings))
            .orElse(null);
    Cleanups cleanups =
        new Cleanups(
            trim,
            lower,
            upper,
            nullIf(from, trim, lower, upper),
            format(from, to),
            zone(from, to),
            fallback);
    // Once cleaned, an enum's text is no longer known to be one of its constants.
    boolean changed = from instanceof ColumnType.Enumerated && (trim || lower || upper);
    return new Derivation(value, changed ? ColumnType.Scalar.TEXT : from, cleanups, to, null);
  }

  private Optional<Annotated> onText(Class<? extends Annotation> cleanup, ColumnType from) {
    Optional<Annotated> use = component.find(cleanup);
    if (use.isPresent() && !from.isText() && !from.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE,
          use.get().origin(),
          "@" + use.get().name(),
          "text from the input",
          from.label());
    }
    return use;
  }

  private List<Literal> nullIf(ColumnType from, boolean trim, boolean lower, boolean upper) {
    List<Literal> values = new ArrayList<>();
    for (Written written :
        component.find(NullIf.class).map(use -> use.list("value")).orElse(List.of())) {
      String text = written.value();
      String cased =
          lower ? text.toLowerCase(Locale.ROOT) : upper ? text.toUpperCase(Locale.ROOT) : text;
      String cleaned = trim ? cased.replaceAll("^[\\s\\u00A0]+|[\\s\\u00A0]+\\z", "") : cased;
      if (!cleaned.equals(text)) {
        findings.add(
            Problem.UNMATCHABLE_NULL_IF,
            written.origin(),
            text,
            cased.equals(text) ? "Trim" : lower ? "Lower" : "Upper",
            cleaned);
      } else if (from.isJson() || from instanceof ColumnType.ListOf) {
        findings.add(
            Problem.WRONG_TYPE,
            written.origin(),
            "@NullIf",
            "a single value from the input",
            from.label());
      } else {
        Literals.resolve(written, from.isText() ? ColumnType.Scalar.TEXT : from, findings)
            .ifPresent(values::add);
      }
    }
    return values;
  }

  private @Nullable TextFormat format(ColumnType from, ColumnType to) {
    Optional<Written> date =
        pattern(DatePattern.class, from, to, to.isTemporal(), "a date or timestamp");
    Optional<Written> number = pattern(NumberPattern.class, from, to, to.isNumber(), "a number");
    Written pattern = date.or(() -> number).orElse(null);
    if (pattern == null) {
      return null;
    }
    try {
      return date.isPresent()
          ? DatePatterns.of(pattern.value(), to)
          : NumberPatterns.of(pattern.value());
    } catch (Unusable refusal) {
      findings.add(
          date.isPresent() ? Problem.BAD_DATE_PATTERN : Problem.BAD_NUMBER_PATTERN,
          pattern.origin(),
          pattern.value(),
          String.valueOf(refusal.getMessage()));
      return null;
    }
  }

  private Optional<Written> pattern(
      Class<? extends Annotation> kind,
      ColumnType from,
      ColumnType to,
      boolean fits,
      String wanted) {
    Optional<Annotated> use = onText(kind, from).filter(given -> !to.isUnknown());
    if (use.isPresent() && !fits) {
      findings.add(
          Problem.WRONG_TYPE, use.get().origin(), "@" + use.get().name(), wanted, to.label());
      return Optional.empty();
    }
    return use.map(Annotated::value);
  }

  private @Nullable String zone(ColumnType from, ColumnType to) {
    Optional<Annotated> use = component.find(InZone.class);
    if (use.isEmpty()) {
      return null;
    }
    Written zone = use.get().value();
    ColumnType element = to.element();
    boolean union = component.all(From.class).size() + component.all(Sql.class).size() > 1;
    if (!Zones.check(zone, findings)) {
      return zone.value();
    }
    if (!element.isPointInTime() && !element.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE,
          use.get().origin(),
          "@InZone",
          "an Instant or OffsetDateTime",
          to.label());
    } else if (from.isPointInTime() && !union) {
      findings.add(
          Problem.WRONG_TYPE,
          use.get().origin(),
          "@InZone",
          "text, a LocalDate or a LocalDateTime from the input",
          from.label() + ", which is a point in time already");
    }
    return zone.value();
  }
}
