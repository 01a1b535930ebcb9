package dev.grainline.processor.resolve.rules;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Conventions;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.Literals;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.Slot;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Jakarta Validation's constraints on the values of one column, as rules that block. */
final class Constraints {
  /** What {@code Character.isWhitespace} is true of, by which Jakarta defines blank. */
  private static final String WHITESPACE =
      "\\t-\\r\\x1C-\\x20\\u1680\\u2000-\\u2006\\u2008-\\u200A\\u2028\\u2029\\u205F\\u3000";

  private static final String NOT_BLANK = "(?s)[" + WHITESPACE + "]*[^" + WHITESPACE + "].*";

  private final ValueRules rules;
  private final Findings findings;
  private final Conventions conventions;
  private final String column;
  private final ColumnType type;

  Constraints(ValueRules rules, Slot slot, Findings findings) {
    this.rules = rules;
    this.findings = findings;
    this.conventions = slot.component().conventions();
    this.column = slot.name();
    this.type = slot.column().type();
  }

  void add() {
    boolean numeric = type.isNumber() || type == ColumnType.Scalar.TEXT;
    for (Annotated use :
        on(numeric, "a number or text", "Min", "Max", "DecimalMin", "DecimalMax")) {
      bound(
          use,
          String.valueOf(use.values().get("value")),
          use.name().endsWith("Min"),
          !use.values().containsKey("inclusive") || use.flag("inclusive"));
    }
    for (Annotated use :
        on(
            numeric,
            "a number or text",
            "Positive",
            "PositiveOrZero",
            "Negative",
            "NegativeOrZero")) {
      bound(use, "0", use.name().startsWith("Positive"), use.name().endsWith("OrZero"));
    }
    boolean sized =
        type.isText()
            || type instanceof ColumnType.ListOf
            || (type instanceof ColumnType.Document document && document.many());
    on(sized, "text or a list", "Size").stream()
        .filter(use -> use.number("min") > 0 || use.number("max") < Integer.MAX_VALUE)
        .forEach(use -> rules.length(use, use.number("min"), use.number("max")));
    // JSON is never blank, so there these two only forbid NULL.
    if (type != ColumnType.Scalar.JSON) {
      on(sized, "text or a list", "NotEmpty")
          .forEach(use -> rules.length(use, 1, Integer.MAX_VALUE));
      on(type.isText(), "text", "NotBlank")
          .forEach(use -> rules.matches(use, new Written(NOT_BLANK, use.origin())));
    }
    on(type.isText(), "text", "Pattern").forEach(this::pattern);
    on(numeric && !type.isFloating(), "an integer, a BigDecimal or text", "Digits")
        .forEach(this::digits);
  }

  /** Jakarta allows a bound that is no value of the type, such as 0.5 or 1e30 for an int. */
  private void bound(Annotated use, String text, boolean lower, boolean inclusive) {
    Origin origin = use.origin().inAttribute("value");
    Optional<RangeEnd> wanted =
        RangeEnd.number(text).map(number -> RangeEnd.of(number, lower, inclusive, origin));
    if (wanted.isEmpty()) {
      findings.add(
          Problem.BAD_LITERAL, origin, text, "BigDecimal", " Write a number, such as 0.5.");
    } else if (type == ColumnType.Scalar.TEXT) {
      rules.bound(use, wanted.get());
    } else if (type.isFloating()) {
      rules.bound(use, wanted.get().nearestFloating(type));
    } else {
      exactBound(use, wanted.get());
    }
  }

  private void exactBound(Annotated use, RangeEnd wanted) {
    RangeEnd.Range range = RangeEnd.Range.of(type);
    Literal near = wanted.lower() ? range.least() : range.most();
    Literal far = wanted.lower() ? range.most() : range.least();
    if (!wanted.allows(far)) {
      findings.add(
          Problem.EMPTY_RANGE,
          wanted.origin(),
          wanted.describe(),
          new RangeEnd(far, !wanted.lower(), true, wanted.origin()).describe()
              + ", the limit of "
              + type.label());
    } else if (!wanted.allows(near) || Literals.compare(near, wanted.value()) == 0) {
      rules.bound(use, wanted.nearestExact(type));
    }
  }

  private void pattern(Annotated use) {
    Written regex = use.written("regexp");
    StringBuilder flags = new StringBuilder();
    for (Written flag : use.list("flags")) {
      switch (flag.value()) {
        case "CASE_INSENSITIVE" -> flags.append("(?i)");
        case "DOTALL" -> flags.append("(?s)");
        default ->
            findings.add(
                Problem.BAD_REGEX,
                flag.origin(),
                "engines differ on flags other than CASE_INSENSITIVE and DOTALL. Spell it out in"
                    + " the expression");
      }
    }
    rules.matches(use, new Written(flags + regex.value(), regex.origin()));
  }

  private void digits(Annotated use) {
    int integer = use.number("integer");
    int fraction = use.number("fraction");
    if (integer < 0 || fraction < 0) {
      findings.add(
          Problem.BAD_SETTING,
          use.origin(),
          "@Digits counts digits, so neither number can be negative.");
      return;
    }
    if (type.isText()) {
      // Text keeps its trailing zeros, and they count.
      rules.add(
          use,
          new Claim.OfDigits(column, integer, fraction),
          value ->
              RangeEnd.number(value.text())
                  .filter(
                      number ->
                          number.precision() - number.scale() <= integer
                              && number.scale() <= fraction)
                  .isPresent());
      return;
    }
    ColumnType.Decimal held = Conversions.digits(type);
    boolean implied = held.precision() - held.scale() <= integer && held.scale() <= fraction;
    if (!implied || rules.isForeign()) {
      rules.add(
          use,
          new Claim.OfDigits(column, integer, fraction),
          value -> {
            BigDecimal number = new BigDecimal(value.text()).stripTrailingZeros();
            return number.signum() == 0
                || (number.precision() - number.scale() <= integer && number.scale() <= fraction);
          });
    }
  }

  private List<Annotated> on(boolean fits, String needed, String... names) {
    return conventions.named(names).stream().filter(use -> rules.fits(use, fits, needed)).toList();
  }
}
