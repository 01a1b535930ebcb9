package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.template;
import static java.util.Objects.requireNonNull;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Pipeline;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Plans a request: {@link Question} checks it, {@link Terms} takes its metrics apart, {@link Scans}
 * and {@link Marts} choose what to read, {@link Combination} puts that side by side, and {@link
 * Evaluation} computes the rest.
 */
public final class Planner {
  private final Question question;
  private final Labels labels = new Labels();
  private final Pipeline steps = new Pipeline(Select.of(List.of(), null));
  private final Set<String> explanation = new LinkedHashSet<>();

  private Planner(Question question) {
    this.question = question;
  }

  /** Throws a {@link MetricRequestException} if the request has no right answer. */
  public static Planned plan(MetricModel model, Ask ask) {
    return new Planner(new Question(model, ask)).plan();
  }

  /** Those that the metrics can be asked by together. */
  public static List<String> dimensions(MetricModel model, List<String> metrics) {
    return new Reachable(model, Question.factsOf(model, metrics), List.of()).all();
  }

  private Planned plan() {
    Terms terms = new Terms(question);
    Scans scans = new Scans(question, terms.leaves);
    Marts marts = new Marts(question, scans);
    Scan rows = scans.present.iterator().next();
    Optional<Feedstock> whole = marts.holdingAll(rows, terms);
    if (whole.isPresent()) {
      explain(whole.get());
      steps.set(new ScanQuery(question, labels, rows, whole.get()).select(""));
      steps.finish("stored");
      return finish(metric -> ScanQuery.label(labels, rows, metric));
    }
    Map<Scan, Feedstock> stocks = new LinkedHashMap<>();
    scans.all.forEach(
        (scan, metrics) ->
            stocks.put(
                scan,
                marts
                    .serving(scan, metrics)
                    .orElseGet(() -> Feedstock.detail(question.model, scan, metrics))));
    // A grand total has its one row anyway, so nothing is read for its groups alone.
    stocks.values().stream()
        .filter(stock -> !question.dimensions.isEmpty() || !stock.aggregates().isEmpty())
        .forEach(this::explain);
    Combination combination = new Combination(question, scans, labels, steps);
    combination.build(stocks);
    Evaluation evaluation = new Evaluation(question, labels, steps);
    evaluation.build(terms, scans, combination);
    if (!terms.derived.isEmpty()
        && !(question.having.isEmpty() && question.ask.order().isEmpty())) {
      steps.finish("computed");
    }
    return finish(metric -> evaluation.label(requireNonNull(terms.roots.get(metric))));
  }

  private Planned finish(UnaryOperator<String> columnOf) {
    Periods periods = new Periods(question.dialect, question.axis);
    Map<String, FilterSql.Subject> results = new LinkedHashMap<>();
    for (Attribute dimension : question.dimensions) {
      TimeGrain grain = dimension.grain();
      TimeGrain held = grain == null ? null : question.grainWithin(grain).orElseThrow();
      Expr value = steps.get(held == null ? labels.ofKey(dimension.name()) : labels.of(held));
      results.put(
          dimension.name(),
          new FilterSql.Subject(
              grain == null || grain == held ? value : periods.floor(grain, value),
              dimension.type()));
    }
    for (String metric : question.ask.metrics()) {
      ColumnType type = question.model.metric(metric).type();
      results.put(
          metric, new FilterSql.Subject(cast(steps.get(columnOf.apply(metric)), type), type));
    }
    Function<String, FilterSql.Subject> result = name -> requireNonNull(results.get(name));
    question.having.stream().map(new FilterSql(periods, result)::of).forEach(steps::where);
    Map<String, Expr> order = new LinkedHashMap<>();
    Stream.concat(
            question.ask.order().stream(),
            question.ask.dimensions().stream().map(name -> new Ask.Sort(name, false)))
        .forEach(
            sort ->
                order.putIfAbsent(
                    sort.name(),
                    template(
                        sort.descending() ? "{} DESC NULLS LAST" : "{} NULLS LAST",
                        question.dialect.sortable(
                            result.apply(sort.name()).value(), result.apply(sort.name()).type()))));
    List<Select.Item> items = new ArrayList<>();
    List<Planned.Yield> columns = new ArrayList<>();
    results.forEach(
        (name, column) -> {
          items.add(new Select.Item(column.value(), name));
          columns.add(
              new Planned.Yield(name, column.type(), columns.size() >= question.dimensions.size()));
        });
    return new Planned(
        steps.build(items),
        columns,
        List.copyOf(order.values()),
        question.ask.limit(),
        List.copyOf(question.attributes()),
        question.tested,
        List.copyOf(explanation));
  }

  private void explain(Feedstock stock) {
    Fact fact = stock.table();
    String purpose =
        " for "
            + (stock.aggregates().isEmpty()
                ? "the groups of " + fact.title()
                : String.join(", ", stock.aggregates().keySet()));
    explanation.add(
        stock.isMart()
            ? "Reads the mart "
                + fact.table()
                + purpose
                + ", which gives the same answer as the detail did at the mart's last run."
            : "Reads " + fact.table() + purpose + ".");
    for (Attribute attribute : question.attributes()) {
      if (!stock.isMart()
          && attribute.grain() == null
          && !attribute.of(fact).path().equals(attribute.name())) {
        explanation.add(
            fact.title()
                + " reaches "
                + attribute.name()
                + " as "
                + attribute.of(fact).path()
                + ".");
      }
    }
  }
}
