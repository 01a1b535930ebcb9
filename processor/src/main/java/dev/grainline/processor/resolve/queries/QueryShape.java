package dev.grainline.processor.resolve.queries;

import dev.grainline.IncrementalByTime;
import dev.grainline.NoGrain;
import dev.grainline.Query;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.ColumnsRead;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.Placement;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Shape;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.loading.Loading;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.SqlChecker;
import dev.grainline.processor.usersql.SqlContext;
import dev.grainline.processor.usersql.SqlValue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The columns of a model with a {@code @Query}, held against what the query returns. */
public final class QueryShape {
  private final RecordScope scope;
  private final Findings findings;
  private final Written text;
  private final List<Slot> slots = new ArrayList<>();

  public QueryShape(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
    this.text = scope.record().find(Query.class).orElseThrow().value();
  }

  public Shape resolve() {
    Annotated role = scope.roleAnnotation();
    role.list("from").forEach(input -> scope.relations().of(input));
    role.given("where")
        .ifPresent(
            where ->
                findings.add(
                    Problem.CONFLICTING_ANNOTATIONS, where.origin(), "\"where\"", "@Query"));
    Placement.checkConvertsNothing(role, "@Query", findings);
    for (Component component : scope.record().components()) {
      slots.add(
          scope.slot(component, scope.builtName(component), scope.types().of(component, null)));
    }
    boolean byTime = scope.record().has(IncrementalByTime.class);
    SqlContext context =
        new SqlContext(
            byTime ? catalogWithItself() : scope.relations(),
            byTime,
            byTime ? Optional.of(itself()) : Optional.empty(),
            Loading.intervals(scope, slots).orElse(null));
    if (!scope.record().find(Query.class).orElseThrow().flag("checked")) {
      UserSql sql = scope.sql().unchecked(text, context.catalog());
      return trusting(sql, true);
    }
    Optional<CheckedSql> checked = scope.sql().query(text, context);
    if (checked.isEmpty()) {
      return trusting(
          new UserSql(List.of(), List.of(), ColumnsRead.UNKNOWN, UserSql.Checked.NOT, Set.of()),
          false);
    }
    checkReading(checked.get());
    return checked.get().columns().isEmpty()
        ? trusting(checked.get().sql(), true)
        : match(checked.get());
  }

  /** For a query whose columns are not known. */
  private Shape trusting(UserSql sql, boolean reliable) {
    List<Derivation> columns =
        slots.stream()
            .map(slot -> derivation(slot, slot.name(), ColumnType.Scalar.UNKNOWN))
            .toList();
    Body body = new Body.FreeQuery(sql, columns);
    // A record without a grain is taken for a grand total, which the audit then checks.
    Shape shape = Shape.opaque(slots, body);
    return new Shape(
        slots,
        new TreeMap<>(),
        body,
        shape.table(),
        reliable && (!Slot.grain(slots).isEmpty() || scope.record().has(NoGrain.class)),
        reads(sql));
  }

  private Shape match(CheckedSql query) {
    Map<String, SqlValue> returned = new LinkedHashMap<>();
    for (SqlValue value : query.columns()) {
      if (returned.putIfAbsent(value.name().toLowerCase(Locale.ROOT), value) != null
          && !value.name().isEmpty()) {
        findings.add(
            Problem.SURPLUS_COLUMN,
            text.origin(),
            "\"" + value.name() + "\" twice",
            "Keep one, or rename it with AS.");
      }
    }
    List<String> surplus = new ArrayList<>(returned.keySet());
    slots.forEach(slot -> surplus.remove(slot.name()));
    List<Derivation> columns = new ArrayList<>();
    Map<String, Datum> data = new LinkedHashMap<>();
    for (Slot slot : slots) {
      SqlValue value = returned.get(slot.name());
      ColumnType type = slot.column().type();
      if (value == null) {
        String suggestion = Suggestion.of(slot.name(), surplus);
        findings.add(
            Problem.MISSING_COLUMN,
            slot.component().origin(),
            slot.name(),
            suggestion + " Name it with AS, or with @Column.");
        // One misspelling is one error.
        surplus.removeIf(name -> suggestion.contains("\"" + name + "\""));
        data.put(slot.name(), query.rows().own(Family.OTHER, "row", Trace.NONE));
        continue;
      }
      Optional<ColumnType> from = scope.engineTypes().ofSql(value, type, false);
      if (from.isEmpty()) {
        findings.add(
            Problem.MISTYPED_COLUMN,
            slot.component().origin(),
            scope.engineTypes().nameOf(value),
            type.label());
      }
      Derivation derivation = derivation(slot, value.name(), from.orElse(type));
      columns.add(derivation);
      Datum datum = value.datum();
      boolean kept =
          Conversions.isOneToOne(derivation)
              || (datum.family() == Family.of(type)
                  && (type.isOpaque()
                      || Set.of(Family.WHOLE, Family.DATE).contains(datum.family())));
      data.put(slot.name(), kept ? datum : query.rows().convert(Family.of(type), datum));
      if (from.isPresent()) {
        Narrowing.of(value, type, query.relations(), scope.settings().dialect())
            .ifPresent(
                cause -> scope.warn(Problem.NARROWED_VALUE, slot.component().origin(), cause));
      }
    }
    surplus.forEach(
        name ->
            findings.add(
                Problem.SURPLUS_COLUMN,
                text.origin(),
                name.isEmpty()
                    ? "a column without a name"
                    : "\"" + name + "\", which the record lacks",
                "Add a component for it, or leave it out."));
    boolean reliable =
        !scope.failed()
            && query.relations().stream().allMatch(relation -> relation.facts().reliable());
    return new Shape(
        slots,
        new TreeMap<>(),
        new Body.FreeQuery(query.sql(), columns),
        new NamedRows(query.rows(), data),
        reliable,
        reads(query.sql()));
  }

  private void checkReading(CheckedSql query) {
    RecordDeclaration record = scope.record();
    for (Relation relation : query.relations()) {
      if (relation.history()
          && !query.readsValidityOf(relation)
          && !record.suppresses(Problem.HISTORY_WITHOUT_TIME)) {
        findings.add(
            Problem.HISTORY_WITHOUT_TIME,
            text.origin(),
            relation.name(),
            "Filter on %2$s IS NULL, join on %1$s and %2$s, or add @SuppressWarnings(\"history-without-time\") to read them all."
                .formatted(relation.validFrom().name(), relation.validTo().name()));
      }
    }
    boolean reliable = query.relations().stream().allMatch(relation -> relation.facts().reliable());
    new Doubts(scope, reliable && !scope.failed()).report(query, true);
    if (reliable && !scope.failed() && SqlChecker.usesInterval(text)) {
      query
          .doubts()
          .intervals()
          .filter(finding -> !record.suppresses(finding.problem()))
          .ifPresent(findings::add);
    }
  }

  private static Derivation derivation(Slot slot, String returnedAs, ColumnType from) {
    return new Derivation(new Value.Read(List.of(), returnedAs, false), from, slot.column().type());
  }

  private List<TableName> reads(UserSql sql) {
    return sql.tables().stream().filter(table -> !table.equals(scope.names().actual())).toList();
  }

  private Relation itself() {
    RowFacts facts =
        RowFacts.ofKeys(Slot.grain(slots).isEmpty() ? List.of() : List.of(Slot.grain(slots)));
    return new Relation(
        scope.record().name(),
        scope.settings().name(),
        scope.names().actual(),
        scope.names().written(),
        Relation.Owner.GRAINLINE,
        scope.names().layer(),
        null,
        Slot.columns(slots),
        Slot.grain(slots),
        new TreeMap<>(),
        List.of(),
        facts,
        List.of());
  }

  private SqlContext.KnownTables catalogWithItself() {
    return new SqlContext.KnownTables() {
      @Override
      public Optional<Relation> find(TableName written, Origin at) {
        boolean own =
            Stream.of(scope.names().written(), scope.names().actual())
                .anyMatch(name -> name.key().equals(written.key()));
        return own ? Optional.of(itself()) : scope.relations().find(written, at);
      }

      @Override
      public List<String> names() {
        return scope.relations().names();
      }
    };
  }
}
