package dev.grainline.processor.resolve.mappings;

import dev.grainline.DatePattern;
import dev.grainline.From;
import dev.grainline.Hash;
import dev.grainline.InZone;
import dev.grainline.Lower;
import dev.grainline.NumberPattern;
import dev.grainline.Sql;
import dev.grainline.Trim;
import dev.grainline.Upper;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.queries.Narrowing;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.resolve.references.Located;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.Purpose;
import dev.grainline.processor.usersql.SqlValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps a component that is one column: by name, by path, by SQL or as a hash. */
final class ComponentMapping {

  private final Fields fields;
  private final RecordScope scope;
  private final Findings findings;

  ComponentMapping(Fields fields) {
    this.fields = fields;
    this.scope = fields.scope;
    this.findings = scope.findings();
  }

  /** What one input offers: the value at a path, or that of the user's SQL. */
  private record Offer(Located located, @Nullable CheckedSql sql, Origin origin) {}

  void add(Component component) {
    checkSources(component);
    List<Offer> offers = fields.inputs.stream().map(input -> offer(component, input)).toList();
    ColumnType type = scope.types().of(component, inheritable(offers));
    Derivations derivations = new Derivations(component, findings);
    List<Fields.Arm> arms = new ArrayList<>();
    for (Offer offer : offers) {
      Located located = offer.located();
      if (type.element() instanceof ColumnType.Decimal && mayHaveFraction(offer)) {
        scope.types().warnOfMissingScale(component);
      }
      arms.add(
          offer.sql() == null
              ? new Fields.Arm(
                  derivations.of(
                      located.value(), located.declared(), located.raw(), type, offer.origin()),
                  located.datum())
              : ofSql(component, offer.sql(), type, offer.origin()));
    }
    fields.add(scope.slot(component, scope.builtName(component), type), arms);
  }

  /** A column with a fraction is not among these: to map it so is an error. */
  private static boolean mayHaveFraction(Offer offer) {
    if (offer.sql() == null) {
      ColumnType declared = offer.located().declared().element();
      return declared.isText() || declared.equals(ColumnType.Decimal.UNSIZED);
    }
    SqlValue value = offer.sql().columns().get(0);
    return value.datum().family() != Family.WHOLE
        && value
            .type()
            .map(ColumnType::element)
            .filter(
                from ->
                    from.isText()
                        || from.isFloating()
                        || (from instanceof ColumnType.Decimal digits && digits.scale() > 0))
            .isPresent();
  }

  Fields.Arm ofSql(Component component, CheckedSql sql, ColumnType type, Origin origin) {
    SqlValue value = sql.columns().get(0);
    Optional<ColumnType> fitting = scope.engineTypes().ofSql(value, type, true);
    if (fitting.isEmpty()) {
      findings.add(
          Problem.MISTYPED_COLUMN, origin, scope.engineTypes().nameOf(value), type.label());
    }
    ColumnType from = fitting.orElse(ColumnType.Scalar.UNKNOWN);
    // @Sql is the way to ask for a conversion that loses something.
    if (component.aggregate().isPresent()
        && fitting.isPresent()
        && type.isInteger()
        && scope.settings().dialect() == EngineProfile.EMBEDDED) {
      Narrowing.of(value, type, List.of(), scope.settings().dialect())
          .ifPresent(cause -> scope.warn(Problem.NARROWED_VALUE, origin, cause));
    }
    if (component.has(InZone.class) && from == ColumnType.Scalar.INSTANT) {
      from = ColumnType.Scalar.WALL_CLOCK;
    } else if (from == ColumnType.Scalar.WALL_CLOCK
        && type.isPointInTime()
        && !component.has(InZone.class)) {
      findings.add(Problem.MISSING_ZONE, origin);
    } else if (from.isUnknown()
        && Stream.of(Trim.class, Lower.class, Upper.class, DatePattern.class, NumberPattern.class)
            .anyMatch(component::has)) {
      from = ColumnType.Scalar.TEXT;
    }
    return new Fields.Arm(
        new Derivations(component, findings).unchecked(new Value.Expression(sql.sql()), from, type),
        value.datum());
  }

  void addHash(Component component) {
    Annotated hash = component.find(Hash.class).orElseThrow();
    ColumnType type = scope.types().of(component, null);
    if (type != ColumnType.Scalar.TEXT && !type.isUnknown()) {
      findings.add(Problem.WRONG_TYPE, hash.origin(), "@Hash", "a String", type.label());
    }
    if (hash.list("value").isEmpty()) {
      findings.add(Problem.BAD_SETTING, hash.origin(), "@Hash needs at least one component.");
    }
    List<Column> plain =
        Slot.columns(
            fields.slots.stream().filter(slot -> !slot.component().has(Hash.class)).toList());
    List<String> parts = new ArrayList<>();
    for (Written path : hash.list("value")) {
      if (scope
          .record()
          .component(path.value())
          .filter(part -> part.has(Hash.class) || part.isAggregate())
          .isPresent()) {
        findings.add(
            Problem.WRONG_TYPE,
            path.origin(),
            "@Hash",
            "plain components",
            "a hash or an aggregate");
        continue;
      }
      scope
          .column(plain, path)
          .ifPresent(
              column -> {
                if (!column.type().canBeKey() || column.type() instanceof ColumnType.Native) {
                  findings.add(
                      Problem.WRONG_TYPE,
                      path.origin(),
                      "@Hash",
                      "values that every engine prints alike",
                      column.type().label());
                }
                parts.add(column.name());
              });
    }
    List<Datum> hashed = parts.stream().map(fields::get).toList();
    Datum datum = fields.rows.derive(Family.TEXT, hashed).with(Amount.joint(Datum.amounts(hashed)));
    // Collisions aside, which the grain audit would catch, the hash tells its parts apart.
    hashed.forEach(part -> fields.rows.determine(Set.of(datum.id()), part.id(), false));
    Slot slot = scope.slot(component, scope.builtName(component), type);
    fields.add(slot, new Field.Hashed(slot.name(), type, parts), datum);
  }

  /** The path by which an input gives the component; none if {@code @Sql} does. */
  Optional<Written> path(Component component, InputScope input) {
    Optional<Annotated> chosen = chosen(component, input);
    return chosen.isEmpty()
        ? Optional.of(new Written(component.name(), component.origin()))
        : chosen.filter(use -> use.name().equals(From.class.getSimpleName())).map(Annotated::value);
  }

  Located locate(Component component, InputScope input, Written path) {
    return input.locate(
        path, chosen(component, input).isEmpty() ? Problem.NO_MAPPING : Problem.UNKNOWN_COMPONENT);
  }

  void checkSources(Component component) {
    List<String> inputs = scope.roleAnnotation().list("from").stream().map(Written::value).toList();
    Set<String> seen = new HashSet<>();
    for (Annotated use : origins(component)) {
      Written source = use.written("source");
      if (!source.value().equals(Annotated.NO_CLASS) && !inputs.contains(source.value())) {
        findings.add(
            Problem.BAD_SOURCE,
            source.origin(),
            Identifiers.simpleName(source.value())
                + " is not an input of this model. Name one of those in \"from\".");
      } else if (!seen.add(source.value())) {
        findings.add(
            Problem.BAD_SOURCE,
            use.origin(),
            "The component is mapped twice for the same input. Keep one @From or @Sql, or give each"
                + " a \"source\".");
      }
    }
  }

  private Offer offer(Component component, InputScope input) {
    Optional<Written> path = path(component, input);
    if (path.isPresent()) {
      return new Offer(locate(component, input, path.get()), null, path.get().origin());
    }
    Written sql = chosen(component, input).orElseThrow().value();
    return new Offer(
        input.unknown(), fields.check(sql, input, new Purpose.OfRow()).orElse(null), sql.origin());
  }

  private @Nullable ColumnType inheritable(List<Offer> offers) {
    if (offers.isEmpty()
        || offers.stream()
            .anyMatch(offer -> offer.sql() == null && offer.located().declared().isUnknown())) {
      return ColumnType.Scalar.UNKNOWN;
    }
    List<ColumnType> declared =
        offers.stream()
            .filter(offer -> offer.sql() == null)
            .map(offer -> offer.located().inheritable())
            .filter(
                type ->
                    type instanceof ColumnType.Decimal
                        || type instanceof ColumnType.ListOf
                        || type instanceof ColumnType.Native)
            .toList();
    return declared.stream()
        .filter(
            widest ->
                declared.stream()
                    .allMatch(other -> Conversions.fault(other, widest, false).isEmpty()))
        .findFirst()
        .orElse(null);
  }

  private static Optional<Annotated> chosen(Component component, InputScope input) {
    List<Annotated> origins = origins(component);
    for (String source : List.of(input.input.record(), Annotated.NO_CLASS)) {
      for (Annotated use : origins) {
        if (use.written("source").value().equals(source)) {
          return Optional.of(use);
        }
      }
    }
    return Optional.empty();
  }

  private static List<Annotated> origins(Component component) {
    List<Annotated> origins = new ArrayList<>(component.all(From.class));
    origins.addAll(component.all(Sql.class));
    return origins;
  }
}
