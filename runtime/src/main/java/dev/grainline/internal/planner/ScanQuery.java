package dev.grainline.internal.planner;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.cast;
import static dev.grainline.internal.sqltree.Exprs.infix;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.raw;
import static dev.grainline.internal.sqltree.Exprs.table;
import static dev.grainline.internal.sqltree.Exprs.template;
import static java.util.Objects.requireNonNull;

import dev.grainline.TimeGrain;
import dev.grainline.internal.metrics.Axis;
import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.metrics.Stride;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.InfixOperator;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SELECT of a scan. */
record ScanQuery(Question question, Labels labels, Scan scan, Feedstock stock) {
  private static final String RANK = Identifiers.HELPER_PREFIX + "rank";
  private static final String PERIODS = Identifiers.HELPER_PREFIX + "periods";
  private static final String PERIOD = Identifiers.HELPER_PREFIX + "period";

  static String label(Labels labels, Scan scan, String metric) {
    return labels.of(List.of(scan, metric), metric);
  }

  /**
   * @param periodTable the step that lists the periods of the result, for a scan that spans them
   */
  Select select(String periodTable) {
    Fact fact = stock.table();
    List<Select.Item> items = new ArrayList<>();
    Frame spanning = scan.spanning();
    scan.periods()
        .forEach(
            (grain, kept) ->
                items.add(
                    new Select.Item(
                        spanning == null ? periods().floor(kept, day()) : name(PERIODS, PERIOD),
                        labels.of(grain))));
    for (String key : scan.keys()) {
      Attribute attribute = question.attribute(key);
      Dimension dimension = stock.read(attribute);
      items.add(
          new Select.Item(
              dimension.type().equals(attribute.type())
                  ? dimension.value().sql()
                  : cast(dimension.value().sql(), attribute.type()),
              labels.ofKey(key)));
    }
    // By position, since a target may add casts to the select list, and then no repeated text
    // matches.
    List<Expr> groups = IntStream.rangeClosed(1, items.size()).<Expr>mapToObj(Exprs::raw).toList();
    stock
        .aggregates()
        .forEach(
            (metric, aggregate) ->
                items.add(
                    new Select.Item(
                        cast(aggregate.sql(), question.model.metric(metric).type().widest()),
                        label(labels, scan, metric))));
    Stream<Fragment> used =
        Stream.of(
                read(attributes()), stock.aggregates().values().stream(), stock.filters().stream())
            .flatMap(each -> each);
    Definition.LastRow balance = stock.isMart() ? null : scan.balance();
    Select rows =
        balance == null
            ? fact.rows(table(fact.table()), used).where(tests(scan.conditions().stream()))
            : fact.rows(new Expr.Subquery("", ranked(balance)), used)
                .where(List.of(infix(name(fact.alias(), RANK), InfixOperator.EQUALS, raw(1))))
                .where(tests(scan.conditions().stream().filter(condition -> !isOfTime(condition))));
    rows = rows.where(stock.filters().stream().map(Fragment::sql).toList());
    return (spanning == null ? rows : spanned(rows, spanning, periodTable))
        .selecting(items)
        .groupedBy(groups, null);
  }

  /** Numbers the rows of each key and period from the last, whatever their other dimensions are. */
  private Select ranked(Definition.LastRow balance) {
    Fact fact = stock.table();
    List<Expr> partition =
        new ArrayList<>(balance.key().stream().map(column -> name(fact.alias(), column)).toList());
    scan.periods().values().forEach(grain -> partition.add(periods().floor(grain, day())));
    scan.keys().stream()
        .map(question::attribute)
        .filter(key -> key.isOfTime(fact))
        .forEach(key -> partition.add(stock.read(key).value().sql()));
    Expr rank =
        new Expr.Window(
            call("ROW_NUMBER"),
            partition,
            List.of(template("{} DESC NULLS LAST", name(fact.alias(), balance.time()))));
    return fact.rows(
            table(fact.table()), read(attributes().filter(attribute -> attribute.isOfTime(fact))))
        .where(tests(scan.conditions().stream().filter(this::isOfTime)))
        .selecting(
            List.of(
                new Select.Item(raw(Quoting.identifier(fact.alias()) + ".*"), ""),
                new Select.Item(rank, RANK)));
  }

  private Select spanned(Select rows, Frame frame, String periodTable) {
    Definition.Accumulated span = requireNonNull(frame.span());
    TimeGrain grain = question.grains.get(0);
    Expr period = periods().plus(name(PERIODS, PERIOD), frame.shift().negated());
    Expr end = periods().plus(period, Stride.of(grain, 1));
    List<Expr> within = new ArrayList<>(List.of(infix(day(), InfixOperator.LESS, end)));
    if (span.within() != null || span.last() > 0) {
      within.add(
          infix(
              day(),
              InfixOperator.AT_LEAST,
              span.within() != null
                  ? periods().floor(span.within(), period)
                  : periods().plus(end, Stride.of(span.by(), -span.last()))));
    }
    Select.Join each =
        new Select.Join(new Select.Aliased(name(periodTable), PERIODS, List.of(PERIOD)), List.of());
    return rows.joining(Stream.concat(rows.joins().stream(), Stream.of(each)).toList())
        .where(within);
  }

  private boolean isOfTime(Condition<Literal> condition) {
    return condition
        .tests()
        .anyMatch(test -> question.attribute(test.name()).isOfTime(stock.table()));
  }

  private Stream<Attribute> attributes() {
    return Stream.of(
            scan.keys().stream(),
            scan.periods().keySet().stream().map(Axis::nameOf),
            scan.conditions().stream().flatMap(Condition::tests).map(Condition.Test::name))
        .flatMap(names -> names)
        .map(question::attribute);
  }

  private Stream<Fragment> read(Stream<Attribute> attributes) {
    return attributes.map(attribute -> stock.read(attribute).value());
  }

  private List<Expr> tests(Stream<Condition<Literal>> conditions) {
    return conditions
        .map(
            new FilterSql(
                    periods(),
                    name -> {
                      Dimension dimension = stock.read(question.attribute(name));
                      return new FilterSql.Subject(dimension.value().sql(), dimension.type());
                    })
                ::of)
        .toList();
  }

  private Expr day() {
    Dimension time = requireNonNull(stock.table().time());
    return periods().day(time.value().sql(), time.type());
  }

  private Periods periods() {
    return new Periods(question.dialect, question.axis);
  }
}
