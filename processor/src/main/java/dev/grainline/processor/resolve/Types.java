package dev.grainline.processor.resolve;

import dev.grainline.SqlType;
import dev.grainline.Stored;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.EnumDeclaration;
import dev.grainline.processor.declaration.JavaType;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.SqlTypeText;
import dev.grainline.processor.literal.Unusable;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** From Java types to column types. */
public record Types(Declarations declarations, Findings findings) {
  private static final Map<String, ColumnType> PLAIN = plainTypes();
  private static final String SUPPORTED =
      "Use String, boolean, short, int, long, float, double, BigDecimal, LocalDate, Instant,"
          + " OffsetDateTime, LocalDateTime, UUID, an enum, a record, a List of one of these,"
          + " byte[], LocalTime or Duration. For any other column, add @SqlType to a String.";

  /**
   * The component's type; unknown after an error.
   *
   * @param inherited gives the digits of a {@code BigDecimal} that states none
   */
  public ColumnType of(Component component, @Nullable ColumnType inherited) {
    Optional<Annotated> own = component.find(SqlType.class);
    if (own.isPresent()) {
      return ofEngine(component, own.get());
    }
    if (inherited instanceof ColumnType.Native passed
        && !component.has(dev.grainline.Decimal.class)
        && !component.has(dev.grainline.Json.class)
        && passed.held().equals(new Types(declarations, new Findings()).held(component))) {
      return passed;
    }
    ColumnType type = of(component.type(), component, inherited);
    ColumnType element = type.element();
    if (!type.isUnknown() && !(element instanceof ColumnType.Decimal)) {
      component
          .find(dev.grainline.Decimal.class)
          .ifPresent(
              use ->
                  findings.add(
                      Problem.WRONG_TYPE, use.origin(), "@Decimal", "a BigDecimal", type.label()));
    }
    Optional<Annotated> json = component.find(dev.grainline.Json.class);
    if (json.isPresent() && type == ColumnType.Scalar.TEXT) {
      return ColumnType.Scalar.JSON;
    }
    json.filter(use -> !type.isUnknown() && !type.isJson())
        .ifPresent(
            use ->
                findings.add(Problem.WRONG_TYPE, use.origin(), "@Json", "a String", type.label()));
    return type;
  }

  private ColumnType ofEngine(Component component, Annotated use) {
    for (Class<? extends Annotation> other :
        List.of(dev.grainline.Decimal.class, dev.grainline.Json.class)) {
      if (component.has(other)) {
        findings.add(
            Problem.CONFLICTING_ANNOTATIONS, use.origin(), "@SqlType", "@" + other.getSimpleName());
        return ColumnType.Scalar.UNKNOWN;
      }
    }
    ColumnType held = held(component);
    if (held instanceof ColumnType.Document) {
      findings.add(
          Problem.WRONG_TYPE,
          use.origin(),
          "@SqlType",
          "a String or another type that is no record",
          held.label());
      return ColumnType.Scalar.UNKNOWN;
    }
    Written text = use.value();
    try {
      return held.isUnknown() || !text.isStorable()
          ? ColumnType.Scalar.UNKNOWN
          : new ColumnType.Native(SqlTypeText.canonical(text.value()), held);
    } catch (Unusable refusal) {
      findings.add(
          Problem.BAD_SQL_TYPE, text.origin(), text.value(), String.valueOf(refusal.getMessage()));
      return ColumnType.Scalar.UNKNOWN;
    }
  }

  /** The Java type alone. */
  private ColumnType held(Component component) {
    ColumnType.Decimal unsized = ColumnType.Decimal.UNSIZED;
    boolean isList = component.type() instanceof JavaType.JavaList;
    ColumnType type =
        of(component.type(), component, isList ? new ColumnType.ListOf(unsized) : unsized);
    return type instanceof ColumnType.Decimal ? unsized : type;
  }

  /** For a value that may have a fraction: a scale that is left out is 0, which is seldom meant. */
  public void warnOfMissingScale(Component component) {
    RecordDeclaration record = declarations.get(component.origin().owner());
    component
        .find(dev.grainline.Decimal.class)
        .filter(
            use ->
                !use.stated().contains("scale")
                    && record.inSource()
                    && !record.suppresses(Problem.NARROWED_VALUE))
        .ifPresent(
            use ->
                findings.add(
                    Problem.NARROWED_VALUE,
                    use.origin(),
                    "Without a scale, this holds whole numbers only, and 19.99 would become 20. Add"
                        + " the digits after the point, as in scale = 2, or say scale = 0."));
  }

  /** The keys under which a JSON document may hold the component, in the order to try. */
  public List<String> keys(Component component) {
    Optional<Written> given = component.find(dev.grainline.Column.class).map(Annotated::value);
    given
        .filter(key -> !Naming.canBeJsonKey(key.value()))
        .ifPresent(
            key ->
                findings.add(
                    Problem.BAD_NAME,
                    key.origin(),
                    key.value(),
                    "a JSON key",
                    "a path cannot hold an empty key, \", \\, * or a control character"));
    return given
        .map(key -> List.of(key.value()))
        .orElse(
            Stream.of(Identifiers.snake(component.name()), component.name()).distinct().toList());
  }

  private ColumnType of(JavaType type, Component component, @Nullable ColumnType inherited) {
    if (type instanceof JavaType.RecordType record) {
      return new ColumnType.Document(record.name(), false);
    }
    if (type instanceof JavaType.EnumType constants) {
      return enumerated(constants.declaration(), component);
    }
    if (type instanceof JavaType.JavaList list) {
      if (list.element() instanceof JavaType.JavaList) {
        return unsupported(component, "A list of lists", "Wrap the inner list in a record.");
      }
      ColumnType element =
          of(
              list.element(),
              component,
              inherited instanceof ColumnType.ListOf source ? source.element() : inherited);
      if (element.isOpaque()) {
        return unsupported(
            component,
            "A list of " + element.label(),
            "Use a List<String> with the array's @SqlType.");
      }
      return element instanceof ColumnType.Document document
          ? new ColumnType.Document(document.record(), true)
          : element.isUnknown() ? element : new ColumnType.ListOf(element);
    }
    String name = ((JavaType.Named) type).name();
    if (name.equals(BigDecimal.class.getName())) {
      return decimal(component, inherited);
    }
    ColumnType plain = PLAIN.get(name);
    return plain != null ? plain : unsupported(component, name, SUPPORTED);
  }

  private ColumnType decimal(Component component, @Nullable ColumnType inherited) {
    Optional<Annotated> digits = component.find(dev.grainline.Decimal.class);
    if (digits.isEmpty()) {
      Optional<ColumnType> constrained =
          component.conventions().named("Digits").stream()
              .map(
                  use ->
                      new ColumnType.Decimal(
                          use.number("integer") + use.number("fraction"), use.number("fraction")))
              .filter(
                  type ->
                      type.precision() > 0 && type.precision() <= ColumnType.Decimal.MAX_PRECISION)
              .map(ColumnType.class::cast)
              .findFirst();
      if (inherited instanceof ColumnType.Decimal || inherited == ColumnType.Scalar.UNKNOWN) {
        return inherited.equals(ColumnType.Decimal.UNSIZED)
            ? constrained.orElse(inherited)
            : inherited;
      }
      if (constrained.isPresent()) {
        return constrained.get();
      }
      findings.add(Problem.MISSING_PRECISION, component.origin());
      return ColumnType.Scalar.UNKNOWN;
    }
    int precision = digits.get().number("precision");
    int scale = digits.get().number("scale");
    boolean badPrecision = precision < 1 || precision > ColumnType.Decimal.MAX_PRECISION;
    if (badPrecision || scale < 0 || scale > precision) {
      findings.add(
          Problem.BAD_DECIMAL,
          digits.get().origin().inAttribute(badPrecision ? "precision" : "scale"),
          precision,
          scale);
      return ColumnType.Scalar.UNKNOWN;
    }
    // The values of a file, a seed or a JSON document come as text.
    if (declarations
        .find(component.origin().owner())
        .filter(
            record ->
                Role.of(record).filter(role -> role == Role.SOURCE || !role.isInput()).isEmpty())
        .isPresent()) {
      warnOfMissingScale(component);
    }
    return new ColumnType.Decimal(precision, scale);
  }

  private ColumnType enumerated(EnumDeclaration declared, Component component) {
    if (declared.constants().isEmpty()) {
      return unsupported(component, "An enum without constants", "Add one.");
    }
    Map<String, String> meaning = new HashMap<>();
    List<ColumnType.Constant> constants = new ArrayList<>();
    for (EnumDeclaration.DeclaredConstant constant : declared.constants()) {
      Optional<Annotated> stored = constant.find(Stored.class);
      Written text =
          stored
              .flatMap(use -> use.given("value"))
              .orElse(new Written(constant.name(), constant.origin()));
      List<Written> aliases = stored.map(use -> use.list("aliases")).orElse(List.of());
      Stream.concat(Stream.of(text), aliases.stream())
          .forEach(
              spelling -> {
                String first = meaning.putIfAbsent(spelling.value(), constant.name());
                if (first != null && !first.equals(constant.name())) {
                  findings.add(Problem.AMBIGUOUS_ENUM, spelling.origin(), spelling.value(), first);
                }
              });
      constants.add(
          new ColumnType.Constant(
              constant.name(),
              text.value(),
              aliases.stream()
                  .map(Written::value)
                  .filter(alias -> !alias.equals(text.value()))
                  .distinct()
                  .toList()));
    }
    return new ColumnType.Enumerated(declared.name(), constants);
  }

  private ColumnType unsupported(Component component, String what, String wayOut) {
    findings.add(Problem.UNSUPPORTED_TYPE, component.origin(), what, wayOut);
    return ColumnType.Scalar.UNKNOWN;
  }

  private static Map<String, ColumnType> plainTypes() {
    Map<String, ColumnType> types = new HashMap<>();
    Map.of(
            ColumnType.Scalar.BOOLEAN, Boolean.class,
            ColumnType.Scalar.SHORT, Short.class,
            ColumnType.Scalar.INT, Integer.class,
            ColumnType.Scalar.LONG, Long.class,
            ColumnType.Scalar.FLOAT, Float.class,
            ColumnType.Scalar.DOUBLE, Double.class)
        .forEach(
            (type, boxed) -> {
              types.put(type.label(), type);
              types.put(boxed.getName(), type);
            });
    types.put("java.lang.String", ColumnType.Scalar.TEXT);
    types.put("java.util.UUID", ColumnType.Scalar.UUID);
    types.put("byte[]", ColumnType.Scalar.BYTES);
    types.put("java.time.LocalTime", ColumnType.Scalar.TIME);
    types.put("java.time.Duration", ColumnType.Scalar.DURATION);
    Stream.of(ColumnType.Scalar.values())
        .filter(ColumnType::isTemporal)
        .forEach(type -> types.put("java.time." + type.label(), type));
    return Map.copyOf(types);
  }
}
