package dev.grainline.processor.resolve;

import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Conventions;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.ColumnType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** Jakarta Validation's constraints on the values of one column, as rules that block. */
final class Constraints {
  /** What {@code String.trim} leaves something of. */
  private static final String NOT_BLANK =
      "[\\x01-\\x20]*[^\\x01-\\x20](?:.|[\\n\\r\\u0085\\u2028\\u2029])*";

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
    for (Annotated use :
        on(type.isNumber(), "a number", "Min", "Max", "DecimalMin", "DecimalMax")) {
      bound(
          use,
          String.valueOf(use.values().get("value")),
          use.name().endsWith("Min"),
          !use.values().containsKey("inclusive") || use.flag("inclusive"));
    }
    for (Annotated use :
        on(
            type.isNumber(),
            "a number",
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
    on(sized, "text or a list", "NotEmpty").forEach(use -> rules.length(use, 1, Integer.MAX_VALUE));
    on(type.isText(), "text", "NotBlank")
        .forEach(use -> rules.matches(use, new Written(NOT_BLANK, use.origin())));
    on(type.isText(), "text", "Pattern").forEach(this::pattern);
    on(type.isNumber() && !type.isFloating(), "an integer or a BigDecimal", "Digits")
        .forEach(this::digits);
  }

  /** Jakarta allows a bound between two values of the type, such as 0.5 for an int. */
  private void bound(Annotated use, String text, boolean lower, boolean inclusive) {
    Optional<BigDecimal> nearest =
        Literals.parse(text, ColumnType.Scalar.DOUBLE)
            .filter(literal -> !type.isFloating())
            .map(
                literal ->
                    new BigDecimal(literal.text())
                        .setScale(
                            type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0,
                            lower ? RoundingMode.CEILING : RoundingMode.FLOOR));
    boolean moved = nearest.filter(value -> value.compareTo(new BigDecimal(text)) != 0).isPresent();
    rules.bound(
        use,
        new Written(
            moved ? nearest.orElseThrow().toPlainString() : text,
            use.origin().inAttribute("value")),
        lower,
        inclusive || moved);
  }

  private void pattern(Annotated use) {
    Written regex = use.written("regexp");
    List<Written> flags = use.list("flags");
    flags.stream()
        .filter(flag -> !flag.value().equals("CASE_INSENSITIVE"))
        .forEach(
            flag ->
                findings.add(
                    Problem.BAD_REGEX,
                    flag.origin(),
                    "engines differ on flags other than CASE_INSENSITIVE. Spell it out in the"
                        + " expression"));
    rules.matches(
        use, new Written((flags.isEmpty() ? "" : "(?i)") + regex.value(), regex.origin()));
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
