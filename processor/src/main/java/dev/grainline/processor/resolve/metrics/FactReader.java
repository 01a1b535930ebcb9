package dev.grainline.processor.resolve.metrics;

import static java.util.stream.Collectors.toMap;

import dev.grainline.Current;
import dev.grainline.Metrics;
import dev.grainline.TimeAxis;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricUnit;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.Zones;
import dev.grainline.processor.lower.FactSql;
import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.FactRows;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.mappings.AggregateReader;
import dev.grainline.processor.resolve.mappings.ReadAggregate;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.usersql.RowScope;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@code @Metrics} record's fact, and the metrics that aggregate it. */
final class FactReader {
  private final RecordScope scope;
  private final Findings findings;
  private final Annotated use;
  private final boolean current;

  /** An aggregate, with the rows that it was judged on. */
  private record Measuring(
      Component component,
      InputScope rows,
      ReadAggregate read,
      Definition.@Nullable LastRow balance,
      MetricUnit unit) {}

  FactReader(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
    this.use = scope.record().find(Metrics.class).orElseThrow();
    this.current = scope.record().has(Current.class);
  }

  /** Empty for a record without a fact, and after an error. */
  Optional<ReadFact> read() {
    List<Component> components =
        scope.record().components().stream()
            .filter(component -> component.aggregate().isPresent())
            .toList();
    Written of = use.written("of");
    if (of.value().equals(Annotated.NO_CLASS)) {
      refuseWhatNeedsATable(components);
      return Optional.empty();
    }
    Relation table = scope.relations().of(of).orElse(null);
    if (table == null) {
      return Optional.empty();
    }
    if (table.history() && !current) {
      findings.add(
          Problem.HISTORY_WITHOUT_TIME,
          of.origin(),
          table.simpleName(),
          "Add @Current to read today's.");
    } else if (current && !table.history()) {
      findings.add(
          Problem.MISPLACED_ANNOTATION,
          scope.record().find(Current.class).orElseThrow().origin(),
          "Current",
          "metrics whose fact has no @Scd2");
    }
    Reaches reaches = new Reaches(scope, table);
    AggregateReader whole = AggregateReader.over(scope, table, true);
    UserSql where =
        use.given("where")
            .flatMap(
                sql ->
                    whole
                        .filter(sql)
                        .filter(checked -> new StandaloneSql(scope).check(checked, sql.origin())))
            .orElse(null);
    Optional<Reaches.ReachedValue> time =
        use.given("time").flatMap(path -> time(path, reaches, whole.input()));
    Axis axis = axis();
    List<Measuring> measures =
        components.stream().map(component -> measure(component, table, reaches)).toList();
    if (!reaches.input().reliable()
        || !findings.all().stream().allMatch(finding -> isHarmless(finding, components))) {
      return Optional.empty();
    }
    Branch rows =
        reaches
            .input()
            .branch(current, where, List.of())
            .alsoJoining(
                Stream.concat(Stream.of(whole.input()), measures.stream().map(Measuring::rows))
                    .flatMap(input -> input.branch(false, null, List.of()).joins().stream())
                    .toList());
    FactSql sql =
        new FactSql(SqlDialect.of(scope.settings().dialect()), scope.record().simpleName(), rows);
    Map<String, Dimension> dimensions = reaches.dimensions(time.orElse(null), sql);
    Stream<TableName> subqueries =
        Stream.concat(
                rows.userSql(),
                measures.stream().flatMap(measure -> measure.read().aggregation().userSql()))
            .flatMap(text -> text.tables().stream());
    List<Fact.UsedTable> tables =
        Stream.concat(rows.tables(), subqueries).distinct().map(this::used).toList();
    Fact fact =
        new Fact(
            scope.record().name(),
            sql.alias(),
            sql.joins(),
            sql.where(),
            dimensions,
            time.map(found -> dimensions.get(found.path())).orElse(null),
            axis,
            tables,
            where == null ? List.of() : where.tables());
    Map<String, Metric> metrics = new LinkedHashMap<>();
    measures.forEach(measure -> metrics.put(measure.component().name(), metric(measure, sql)));
    return Optional.of(
        new ReadFact(
            fact,
            metrics,
            new FactRows(
                rows,
                reaches.derivations(),
                measures.stream()
                    .collect(
                        toMap(
                            measure -> measure.component().name(),
                            measure -> measure.read().aggregation())))));
  }

  private void refuseWhatNeedsATable(List<Component> aggregates) {
    Stream.concat(
            aggregates.stream().map(Component::origin),
            Stream.of("time", "where")
                .flatMap(attribute -> use.given(attribute).stream())
                .map(Written::origin))
        .findFirst()
        .ifPresent(
            origin ->
                findings.add(
                    Problem.BAD_METRIC,
                    origin,
                    "This needs a table to read. Name one in @Metrics(of = ...)."));
  }

  /** An error in a formula is none of the fact's. */
  private boolean isHarmless(Finding finding, List<Component> aggregates) {
    Origin origin = finding.origin();
    return !finding.problem().isError()
        || !origin.owner().equals(scope.record().name())
        || (origin.member() != null
            && aggregates.stream()
                .noneMatch(component -> component.name().equals(origin.member())));
  }

  private Fact.UsedTable used(TableName name) {
    Relation relation = scope.relations().resolved(name).orElseThrow();
    return new Fact.UsedTable(name, relation.record(), relation.owner() == Relation.Owner.EXTERNAL);
  }

  private Optional<Reaches.ReachedValue> time(Written path, Reaches reaches, InputScope input) {
    ColumnType type = input.locate(path, Problem.UNKNOWN_COMPONENT).declared();
    Optional<Reaches.ReachedValue> time =
        reaches.at(path.value()).filter(unused -> type.isTemporal());
    if (time.isEmpty() && !type.isUnknown()) {
      findings.add(
          Problem.BAD_TIME_COLUMN,
          path.origin(),
          path.value(),
          type.label(),
          "the time of a fact",
          "a date or a timestamp among its dimensions");
    }
    return time;
  }

  private Axis axis() {
    return scope.declarations().outwardFrom(scope.record()).stream()
        .flatMap(around -> around.find(TimeAxis.class).stream())
        .findFirst()
        .filter(given -> Zones.check(given.written("zone"), findings))
        .map(
            given ->
                new Axis(
                    given.written("zone").value(),
                    given.choice("firstDayOfWeek", DayOfWeek.class),
                    given.choice("firstMonthOfYear", Month.class)))
        .orElse(Axis.USUAL);
  }

  private Measuring measure(Component component, Relation table, Reaches reaches) {
    AggregateReader reader = AggregateReader.over(scope, table, true);
    use.given("where").ifPresent(reader::filter);
    UserSql where = reader.filterOf(component).orElse(null);
    // A request may ask for the grand total.
    ReadAggregate read = reader.read(component, where, List.of());
    Definition.LastRow balance =
        read.sumsBalance() && read.nature() == Nature.SUM
            ? lastRow(component, reader, where)
            : null;
    reader.judge(read.nature() == Nature.SUM ? read.takingLast() : read, reader.input().reliable());
    ColumnType type = read.aggregation().type();
    Origin origin = component.aggregate().orElseThrow().origin();
    if (component.isRollUp() || component.aggregate().orElseThrow().given("via").isPresent()) {
      findings.add(
          Problem.BAD_METRIC,
          origin,
          "A metric aggregates the rows of its own fact. Declare this one in the @Metrics of the"
              + " other table.");
    } else if (type.isJson()
        || type instanceof ColumnType.ListOf
        || type.isOpaque()
        || type == ColumnType.Scalar.UUID) {
      findings.add(
          Problem.WRONG_TYPE,
          component.origin(),
          "A metric",
          "a number, a date, a timestamp, text or a boolean",
          type.label());
    }
    read.aggregation().userSql().forEach(sql -> new StandaloneSql(scope).check(sql, origin));
    return new Measuring(
        component,
        reader.input(),
        read,
        balance,
        new MetricUnits(scope, component).ofAggregate(read, reader.input(), reaches));
  }

  /** A balance adds up at one time, and that must be the time by which the periods go. */
  private Definition.@Nullable LastRow lastRow(
      Component component, AggregateReader reader, @Nullable UserSql where) {
    Relation table = reader.input().input;
    Optional<Column> time =
        use.given("time")
            .flatMap(path -> table.columnAt(path.value()))
            .filter(
                column ->
                    table.grain().contains(column.name())
                        && !reader
                            .read(
                                component,
                                where,
                                reader.input().start().table().get(List.of(column.name())))
                            .sumsBalance());
    if (time.isEmpty()) {
      findings.add(
          Problem.BAD_METRIC,
          component.origin(),
          "This sums a balance, and so takes each key's last row. Name the balance's own time,"
              + " which is part of the fact's grain, in @Metrics(time = ...).");
    }
    return time.map(
            column ->
                new Definition.LastRow(
                    table.grain().stream().filter(key -> !key.equals(column.name())).toList(),
                    column.name()))
        .orElse(null);
  }

  private Metric metric(Measuring measure, FactSql sql) {
    Component component = measure.component();
    ReadAggregate read = measure.read();
    Aggregation declared = read.aggregation();
    // Whether no rows give 0 is for the planner to say.
    Aggregation aggregation =
        new Aggregation(
            declared.method(), declared.type(), declared.operand(), declared.where(), false);
    Stream<String> tested =
        aggregation
            .userSql()
            .flatMap(text -> text.uses().stream())
            .flatMap(
                part ->
                    measure
                                .rows()
                                .lookUp(List.of(part.written().replace("\"", "").split("\\.", -1)))
                            instanceof RowScope.Found found
                        ? found.datum().lineage().stream()
                        : Stream.empty());
    return MetricTexts.metric(
        scope,
        component,
        aggregation.type(),
        measure.unit(),
        new Definition.Measured(
            sql.of(aggregation, component.name()),
            sql.term(aggregation, component.name()).orElse(null),
            aggregation.outerFilter().map(sql::of).orElse(null),
            read.nature(),
            read.isExact(),
            measure.balance(),
            aggregation.userSql().flatMap(text -> text.tables().stream()).distinct().toList(),
            Stream.concat(read.datum().lineage().stream(), tested).distinct().sorted().toList()));
  }
}
