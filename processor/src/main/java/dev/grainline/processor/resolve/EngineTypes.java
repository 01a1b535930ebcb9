package dev.grainline.processor.resolve;

import static dev.grainline.internal.dialect.EngineTrait.COMPARES_ALL_TYPES;
import static dev.grainline.internal.dialect.EngineTrait.NESTS_TYPES_IN_BRACKETS;

import dev.grainline.SqlType;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.dialect.StoredTypes;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.usersql.SqlValue;
import dev.grainline.processor.usersql.binding.Engine;
import java.util.Optional;

/** Holds a component's type against the project's engine, and against what its SQL gives. */
public record EngineTypes(RecordScope scope) {

  /** The type; unknown, and reported, if the engine's table cannot have it. */
  ColumnType stored(Component component, ColumnType type) {
    if (!type.isOpaque()) {
      return type;
    }
    Optional<String> fault =
        new StoredTypes(scope.settings().dialect())
            .fault(type, scope.role() != Role.SOURCE)
            .or(() -> ofText(type))
            .or(() -> bound(type).flatMap(Engine.BoundType::fault));
    fault.ifPresent(
        cause ->
            scope
                .findings()
                .add(
                    Problem.UNSUPPORTED_BY_DIALECT,
                    component.find(SqlType.class).map(Annotated::origin).orElse(component.origin()),
                    type.label(),
                    scope.settings().dialect(),
                    cause));
    return fault.isPresent() ? ColumnType.Scalar.UNKNOWN : type;
  }

  private Optional<String> ofText(ColumnType type) {
    return Optional.of(
            "It cannot be read from text. Declare a @Json String, and convert that with @Sql.")
        .filter(
            cause ->
                scope.role() == Role.SEED
                    && type instanceof ColumnType.Native own
                    && own.isNested()
                    && NESTS_TYPES_IN_BRACKETS.on(scope.settings().dialect()));
  }

  /**
   * The type to convert the result of the user's SQL from, if it fits the component.
   *
   * @param explicit whether the SQL is the component's own, and so says how to round and parse
   */
  public Optional<ColumnType> ofSql(SqlValue value, ColumnType to, boolean explicit) {
    Optional<ColumnType> from =
        to instanceof ColumnType.Native
            ? Optional.of(to).filter(own -> isUntouched(value, own))
            : Conversions.ofSql(value, to, explicit, scope.settings().dialect())
                .filter(any -> explicit || to.isUnknown() || !isOfEngine(value));
    return from.map(
        type -> type.equals(to) && Derivation.needsCheck(to) ? ColumnType.Scalar.UNKNOWN : type);
  }

  /** Whether the engine can tell two values of the type apart. */
  public boolean canCompare(ColumnType type) {
    return !(type instanceof ColumnType.Native own)
        || own.hasEquality()
        || COMPARES_ALL_TYPES.on(scope.settings().dialect());
  }

  /** Reports a type that the engine can neither group nor index by. */
  public void requireComparable(ColumnType type, String user, Origin origin) {
    if (!canCompare(type)) {
      scope
          .findings()
          .add(
              Problem.WRONG_TYPE, origin, user, "values that the engine can compare", type.label());
    }
  }

  /** What the SQL gives, for a message. */
  public String nameOf(SqlValue value) {
    return isOfEngine(value)
        ? "a column of a @SqlType"
        : value.typeName().isEmpty() ? "text" : value.typeName();
  }

  /** Whether it is of a type that only the project's engine knows. */
  private boolean isOfEngine(SqlValue value) {
    return scope.settings().dialect() != EngineProfile.EMBEDDED
        && (value.typeName().equals("BIT[]")
            || (value.typeName().isEmpty() && value.datum().family() == Family.NATIVE));
  }

  /** A cast that changes a whole number or a label fails; any other might round unseen. */
  private boolean isUntouched(SqlValue value, ColumnType to) {
    String wanted = bound(to).map(Engine.BoundType::name).orElse("");
    String given = value.typeName();
    return wanted.isEmpty()
        || given.isEmpty()
        || given.equalsIgnoreCase(wanted)
        || value.datum().family() == Family.NULL
        || (given.matches("U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?")
            && wanted.matches("U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|BIGNUM"))
        || (given.matches("VARCHAR|ENUM.*") && wanted.startsWith("ENUM"));
  }

  /** Empty where only the project's own engine could tell. */
  private Optional<Engine.BoundType> bound(ColumnType type) {
    return type instanceof ColumnType.Native own
            && scope.settings().dialect() == EngineProfile.EMBEDDED
        ? scope.sql().type(own)
        : Optional.empty();
  }
}
