package dev.grainline.processor.resolve.metrics;

import dev.grainline.Formula;
import dev.grainline.Previous;
import dev.grainline.Running;
import dev.grainline.Share;
import dev.grainline.TimeGrain;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Calculation;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricUnit;
import dev.grainline.internal.metrics.Misread;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.planner.Formulas;
import dev.grainline.internal.planner.Fraction;
import dev.grainline.internal.planner.Reachable;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.runtime.MetricRequestException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a metric that is computed from others. */
record DerivedMetric(RecordScope scope, Component component) {
  /** Leaves a quotient room for its whole digits. */
  private static final int MOST_SCALE = 30;

  private static final int MOST_PERIODS = 10_000;

  /** Empty after an error. */
  Optional<Metric> resolve() {
    Annotated use =
        Stream.of(Formula.class, Previous.class, Running.class, Share.class)
            .flatMap(type -> component.find(type).stream())
            .findFirst()
            .orElse(null);
    if (use == null) {
      return refuse(
          component.origin(),
          "Say how this metric is computed: with an aggregate such as @Sum, or with @Formula,"
              + " @Previous, @Running or @Share.");
    }
    int reports = scope.findings().reports();
    Optional<Metric> metric =
        component.has(Formula.class)
            ? formula(use.value())
            : book()
                .metric(use.value().value(), use.value().origin())
                .flatMap(base -> component.has(Share.class) ? share(use, base) : framed(use, base));
    return metric.filter(
        found ->
            !found.type().isUnknown()
                && (reports == scope.findings().reports() || !scope.failed()));
  }

  private MetricBook book() {
    return scope.relations().metrics();
  }

  private Optional<Metric> formula(Written text) {
    Calculation tree;
    try {
      tree = Calculation.parse(text.value());
    } catch (Misread fault) {
      return refuse(
          text.origin().atOffset(fault.offset()),
          fault.getMessage()
              + " A formula has metrics, numbers, + - * / and brackets; other SQL goes in an"
              + " @Aggregate.");
    }
    List<Optional<Metric>> operands =
        tree.names()
            .map(name -> book().metric(name.name(), text.origin().atOffset(name.offset())))
            .toList();
    if (operands.isEmpty()) {
      return refuse(text.origin(), "A formula names at least one metric.");
    }
    if (operands.stream().anyMatch(Optional::isEmpty)
        || !operands.stream().allMatch(operand -> isNumber(operand.orElseThrow(), text.origin()))) {
      return Optional.empty();
    }
    return calculated(tree, book().known()::metric, text.origin())
        .map(
            type ->
                metric(
                    type,
                    new MetricUnits(scope, component).ofFormula(tree),
                    new Definition.Calculated(text.value(), tree)));
  }

  private Optional<ColumnType> calculated(
      Calculation tree, Function<String, Metric> operands, Origin origin) {
    Fraction exact =
        new Formulas(
                SqlDialect.of(scope.settings().dialect()),
                Exprs::name,
                name -> operands.apply(name).type())
            .exact(tree);
    boolean isFloating =
        tree.names().anyMatch(name -> operands.apply(name.name()).type().isFloating());
    boolean isExact = exact.below() == null && !isFloating;
    ColumnType type =
        scope
            .types()
            .of(
                component,
                isExact
                    ? new ColumnType.Decimal(
                        ColumnType.Decimal.MAX_PRECISION, Math.min(exact.scale(), MOST_SCALE))
                    : null);
    if (!type.isUnknown()
        && (!type.isNumber() || (type.isInteger() && !(isExact && exact.scale() == 0)))) {
      scope
          .findings()
          .add(
              Problem.WRONG_TYPE,
              component.origin(),
              "A value that can have a fraction",
              "a BigDecimal or a double",
              type.label());
      return Optional.empty();
    }
    if (type instanceof ColumnType.Decimal && !(isExact && exact.scale() == 0)) {
      scope.types().warnOfMissingScale(component);
    }
    return !type.isFloating() && !isFloating && Math.max(exact.scale(), type.scale()) > MOST_SCALE
        ? refuse(
            origin,
            "This needs more than "
                + MOST_SCALE
                + " digits after the point on its way. Round a part in a metric of its own, or use"
                + " a double.")
        : Optional.of(type);
  }

  private Optional<Metric> share(Annotated use, Metric base) {
    if (!isNumber(base, use.value().origin())) {
      return Optional.empty();
    }
    List<String> within = use.list("within").stream().map(Written::value).toList();
    if (parts(base).anyMatch(Definition.Portion.class::isInstance)) {
      return refuse(
          use.value().origin(), "\"" + base.name() + "\" is a share already, and has no total.");
    }
    if (!within.contains(Axis.TIME)
        && parts(base)
            .anyMatch(
                part ->
                    part instanceof Definition.Earlier || part instanceof Definition.Accumulated)) {
      return refuse(
          use.value().origin(),
          "\"" + base.name() + "\" has a total only in one period. Add within = \"time\".");
    }
    for (Written dimension : use.list("within")) {
      try {
        book()
            .known()
            .factsOf(List.of(base.name()))
            .forEach(
                fact ->
                    new Reachable(book().known(), List.of(fact), List.of())
                        .get(
                            dimension.value().equals(Axis.TIME)
                                ? Axis.nameOf(TimeGrain.DAY)
                                : dimension.value()));
      } catch (MetricRequestException refusal) {
        scope
            .findings()
            .add(Problem.UNANSWERABLE, dimension.origin(), String.valueOf(refusal.getMessage()));
        return Optional.empty();
      }
    }
    Calculation name = new Calculation.MetricName(base.name(), 0);
    return calculated(new Calculation.Operation('/', name, name), unused -> base, use.origin())
        .map(type -> metric(type, MetricUnit.NONE, new Definition.Portion(base.name(), within)));
  }

  private Optional<Metric> framed(Annotated use, Metric base) {
    boolean isRunning = component.has(Running.class);
    TimeGrain by = use.choice("by", TimeGrain.class);
    int periods = use.number(isRunning ? "last" : "periods");
    List<Written> within = isRunning ? use.list("within") : List.of();
    if (periods < (isRunning ? 0 : 1)
        || periods > MOST_PERIODS
        || (by.compareTo(TimeGrain.MONTH) >= 0 && periods > 1_000)) {
      return refuse(
          use.origin(),
          "The number of periods is at least 1, and at most 10,000 days or weeks, or 1,000 longer"
              + " ones.");
    }
    if (isRunning
        && (within.size() + Math.min(periods, 1) > 1
            || (periods == 0 && use.stated().contains("by")))) {
      return refuse(
          use.origin(),
          "A running value is either within one period, or over the last so many, by a period. Say"
              + " one of the two.");
    }
    Optional<String> fault = obstacle(base, isRunning, by);
    if (fault.isPresent()) {
      return refuse(
          use.value().origin(),
          "\""
              + base.name()
              + "\" has no "
              + (isRunning ? "running" : "previous")
              + " value: "
              + fault.get()
              + ".");
    }
    ColumnType type = scope.types().of(component, isRunning ? base.type().widest() : base.type());
    if (!type.isUnknown() && !Conversions.holdsMetric(base.type(), type)) {
      scope
          .findings()
          .add(
              Problem.WRONG_TYPE,
              component.origin(),
              "@" + use.name(),
              "a type that holds " + base.type().label(),
              type.label());
    }
    MetricUnit unit =
        new MetricUnits(scope, component).ofFormula(new Calculation.MetricName(base.name(), 0));
    return Optional.of(
        metric(
            type,
            unit,
            isRunning
                ? new Definition.Accumulated(
                    base.name(),
                    within.isEmpty() ? null : TimeGrain.valueOf(within.get(0).value()),
                    periods,
                    by)
                : new Definition.Earlier(base.name(), by, periods)));
  }

  private Optional<String> obstacle(Metric base, boolean isRunning, TimeGrain by) {
    Optional<Fact> timeless =
        book().known().factsOf(List.of(base.name())).stream()
            .filter(fact -> fact.time() == null)
            .findFirst();
    if (timeless.isPresent()) {
      return Optional.of(
          timeless.get().title() + " has no time. Name one in its @Metrics(time = ...)");
    }
    if (parts(base)
        .anyMatch(
            part ->
                part instanceof Definition.Portion share && !share.within().contains(Axis.TIME))) {
      return Optional.of(
          "it is a share of a total over several periods. Declare the share with within ="
              + " \"time\"");
    }
    if (isRunning
        && parts(base)
            .anyMatch(
                part ->
                    part instanceof Definition.Measured measured && measured.balance() != null)) {
      return Optional.of("it is a balance, which holds all that came before already");
    }
    if (isRunning
        && parts(base)
            .anyMatch(
                part ->
                    part instanceof Definition.Earlier || part instanceof Definition.Accumulated)) {
      return Optional.of(
          "it reads other periods itself. Take the previous value of a running one instead");
    }
    boolean inMonths = Stride.of(by, 1).months() > 0;
    return Optional.of(
            "one step back is in days and another in months, which do not add up. Use one kind")
        .filter(
            unused ->
                parts(base)
                    .anyMatch(
                        part ->
                            part instanceof Definition.Earlier earlier
                                && (Stride.of(earlier.by(), 1).months() > 0) != inMonths));
  }

  private Stream<Definition> parts(Metric metric) {
    return book().known().closure(List.of(metric.name())).stream().map(Metric::definition);
  }

  private boolean isNumber(Metric operand, Origin origin) {
    if (!operand.type().isNumber()) {
      scope
          .findings()
          .add(
              Problem.WRONG_TYPE,
              origin,
              "Arithmetic on \"" + operand.name() + "\"",
              "a number",
              operand.type().label());
    }
    return operand.type().isNumber();
  }

  private Metric metric(ColumnType type, MetricUnit unit, Definition definition) {
    return MetricTexts.metric(scope, component, type, unit, definition);
  }

  private <T> Optional<T> refuse(Origin origin, String message) {
    scope.findings().add(Problem.BAD_METRIC, origin, message);
    return Optional.empty();
  }
}
