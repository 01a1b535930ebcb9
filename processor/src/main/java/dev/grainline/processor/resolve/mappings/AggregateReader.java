package dev.grainline.processor.resolve.mappings;

import static java.util.stream.Collectors.joining;

import dev.grainline.Aggregate;
import dev.grainline.Count;
import dev.grainline.CountDistinct;
import dev.grainline.Sum;
import dev.grainline.Unnest;
import dev.grainline.Where;
import dev.grainline.internal.metrics.Nature;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Adding;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Fold;
import dev.grainline.processor.grain.Home;
import dev.grainline.processor.grain.Objection;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.queries.Doubts;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.Purpose;
import dev.grainline.processor.usersql.RowScope;
import dev.grainline.processor.usersql.facts.Doubt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a component's aggregate, and refuses one that would give a wrong number. It serves groups,
 * roll-ups and metrics alike.
 */
public final class AggregateReader {
  private final Fields fields;
  private final RecordScope scope;
  private final Findings findings;

  AggregateReader(Fields fields) {
    this.fields = fields;
    this.scope = fields.scope;
    this.findings = scope.findings();
  }

  /**
   * For a table that is read as it is, and for one aggregate, whose filter is then known to hold.
   */
  public static AggregateReader over(RecordScope scope, Relation table, boolean current) {
    InputScope input = new InputScope(scope, table, new Rows.Ids());
    if (current && table.history()) {
      input.rows().onePer(input.start().table().get(table.grain()));
    }
    return new AggregateReader(Fields.inPlace(scope, input));
  }

  public InputScope input() {
    return fields.inputs.get(0);
  }

  /** From here on, only the rows that pass it are judged. */
  public Optional<UserSql> filter(Written predicate) {
    return fields.predicate(predicate, input());
  }

  public Optional<UserSql> filterOf(Component component) {
    return component.find(Where.class).flatMap(where -> filter(where.value()));
  }

  /**
   * Reads the aggregate of one component.
   *
   * @param group what the rows of each group have in common
   */
  public ReadAggregate read(Component component, @Nullable UserSql where, List<Datum> group) {
    return read(component, where, group, () -> fields.rows);
  }

  /**
   * The same, for an aggregate that shares its rows with others.
   *
   * @param takenIn those that pass its filter; asked for once its operand is among them
   */
  ReadAggregate read(
      Component component, @Nullable UserSql where, List<Datum> group, Supplier<Rows> takenIn) {
    Annotated use = component.aggregate().orElseThrow();
    if (component.has(Count.class)) {
      Datum one = fields.rows.derive(Family.WHOLE, List.of());
      Adding adding = new Adding(takenIn.get(), Datum.ids(group));
      return new ReadAggregate(
          new Aggregation(Aggregation.Method.COUNT, counter(component, use), null, where, false),
          fields.rows.own(Family.WHOLE, "group", Trace.NONE).with(adding.total(one)),
          where == null ? Nature.ROW_COUNT : Nature.COUNT,
          true,
          List.of(new Doubt("count", adding.objections(Fold.TALLY, one), false, use.origin())),
          "A row");
    }
    if (component.has(Aggregate.class)) {
      return custom(component, use.value(), where, group);
    }
    Written path = use.value();
    if (path.value().matches("(?s).*[-+*/(].*")) {
      String call =
          component.has(CountDistinct.class)
              ? "count(DISTINCT "
              : use.name().toLowerCase(Locale.ROOT) + "(";
      findings.add(
          Problem.BAD_PATH,
          path.origin(),
          "@"
              + use.name()
              + " takes the name of one component. For an expression, write @Aggregate(\""
              + call
              + path.value()
              + ")\").");
      return failed(ColumnType.Scalar.UNKNOWN);
    }
    RowScope.Found operand = fields.operand(path);
    Adding adding = new Adding(takenIn.get(), Datum.ids(group));
    return component.has(CountDistinct.class)
        ? distinct(component, use, operand, where, adding)
        : ofNumbers(component, use, operand, where, adding);
  }

  private ReadAggregate ofNumbers(
      Component component,
      Annotated use,
      RowScope.Found operand,
      @Nullable UserSql where,
      Adding adding) {
    boolean isSum = component.has(Sum.class);
    Written path = use.value();
    ColumnType from = operand.derivation().to();
    ColumnType type = scope.types().of(component, from.isUnknown() || isSum ? from.widest() : null);
    Datum datum = operand.datum();
    List<Doubt> doubts = new ArrayList<>();
    if (!from.isNumber() && !from.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE,
          path.origin(),
          "@" + use.name(),
          "a number from the input",
          from.label());
    } else if (!type.isUnknown() && (!type.isNumber() || (!isSum && type.isInteger()))) {
      findings.add(
          Problem.WRONG_TYPE,
          component.origin(),
          "@" + use.name(),
          isSum ? "a number" : "a BigDecimal or a double",
          type.label());
    } else if (isSum
        && !from.isUnknown()
        && !type.isUnknown()
        && Conversions.dropsFraction(from, type)) {
      findings.add(
          Problem.LOSSY_CONVERSION,
          path.origin(),
          "A sum of " + from.label(),
          type.label(),
          "@Aggregate");
    } else {
      doubts.add(
          new Doubt(
              isSum ? "sum" : "avg",
              adding.objections(isSum ? Fold.SUM : Fold.AVERAGE, datum),
              true,
              path.origin()));
    }
    if (!isSum && type instanceof ColumnType.Decimal) {
      scope.types().warnOfMissingScale(component);
    }
    Datum result =
        fields
            .rows
            .own(Family.of(type), "group", datum.trace())
            .with(datum.unit().over(adding.rows(), adding.group()));
    return new ReadAggregate(
        new Aggregation(
            isSum ? Aggregation.Method.SUM : Aggregation.Method.AVERAGE,
            type,
            operand.derivation(),
            where,
            isSum && component.isPrimitive()),
        result.with(isSum ? adding.total(datum) : result.amount().as(Additivity.AVERAGE)),
        isSum ? Nature.SUM : Nature.OTHER,
        isSum && !type.isFloating(),
        doubts,
        "\"" + path.value() + "\"");
  }

  private ReadAggregate distinct(
      Component component,
      Annotated use,
      RowScope.Found operand,
      @Nullable UserSql where,
      Adding adding) {
    ColumnType from = operand.derivation().to();
    if (from.isJson() || from instanceof ColumnType.ListOf) {
      findings.add(
          Problem.WRONG_TYPE,
          use.value().origin(),
          "@CountDistinct",
          "a single value from the input",
          from.label());
    }
    scope.engineTypes().requireComparable(from, "@CountDistinct", use.value().origin());
    Datum count = fields.rows.own(Family.WHOLE, "group", operand.datum().trace());
    Home thing = adding.differentValues(operand.datum(), Repetition.DISTINCT_COUNT);
    return new ReadAggregate(
        new Aggregation(
            Aggregation.Method.COUNT_DISTINCT,
            counter(component, use),
            operand.derivation(),
            where,
            false),
        count.with(count.amount().as(Additivity.TOTAL).alsoAt(List.of(thing))),
        Nature.DISTINCT_COUNT,
        true,
        List.of(),
        "");
  }

  private ColumnType counter(Component component, Annotated use) {
    ColumnType type = scope.types().of(component, null);
    if (!type.isInteger() && !type.isUnknown()) {
      findings.add(
          Problem.WRONG_TYPE, use.origin(), "@" + use.name(), "a long, int or short", type.label());
    }
    return type;
  }

  private ReadAggregate custom(
      Component component, Written sql, @Nullable UserSql where, List<Datum> group) {
    ColumnType type = scope.types().of(component, null);
    CheckedSql checked =
        fields
            .check(sql, fields.aggregatedRow(sql.origin()), new Purpose.OfGroup(group))
            .orElse(null);
    if (checked == null) {
      return failed(type);
    }
    Fields.Arm arm = new ComponentMapping(fields).ofSql(component, checked, type, sql.origin());
    ColumnType from = arm.derivation().from();
    boolean isExact =
        !from.isUnknown()
            && !from.isFloating()
            && !type.isFloating()
            && ((from.isNumber() && type.isNumber())
                ? from.scale() <= type.scale()
                : from.equals(type));
    return new ReadAggregate(
        new Aggregation(Aggregation.Method.CUSTOM, type, arm.derivation(), where, false),
        fields.rows.convert(Family.of(type), arm.raw()),
        type.isNumber() || !checked.nature().isZeroForNone() ? checked.nature() : Nature.OTHER,
        isExact,
        checked.doubts().aggregates(),
        "");
  }

  private ReadAggregate failed(ColumnType type) {
    return new ReadAggregate(
        new Aggregation(Aggregation.Method.COUNT, type, null, null, false),
        fields.rows.own(Family.OTHER, "group", Trace.NONE),
        Nature.OTHER,
        false,
        List.of(),
        "");
  }

  /** Here the joins are Grainline's own, so a plain sum of their copies is sure to be wrong. */
  public void judge(ReadAggregate read, boolean sound) {
    for (Doubt doubt : read.doubts()) {
      String argument =
          read.argument().isEmpty() ? "The argument of " + doubt.function() : read.argument();
      Optional<Objection> copied =
          doubt.objections().stream()
              .filter(
                  objection ->
                      objection.ground() == Objection.Ground.REPEATED && doubt.plainSum() && sound)
              .findFirst();
      if (copied.isPresent()) {
        String rows =
            fields.inputs.stream().map(input -> input.input.describeRow()).collect(joining(" or "));
        findings.add(
            Problem.REPEATED_SUM,
            doubt.origin(),
            argument,
            copied.get().about(),
            scope
                .record()
                .find(Unnest.class)
                .map(unnest -> "element of " + unnest.value().value())
                .orElse(rows));
      } else {
        new Doubts(scope, sound && !fields.readsHistoryBlindly())
            .report(doubt.objections(), "This " + doubt.function(), argument, doubt.origin(), true);
      }
    }
  }
}
