package dev.grainline.internal.metrics;

import static java.util.Objects.requireNonNull;

import dev.grainline.Dialect;
import dev.grainline.TimeGrain;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Version 1 of the resource. The components of these records are its fields, so their names are
 * fixed for good.
 */
record MetricsV1(
    int formatVersion,
    Dialect dialect,
    List<FactV1> facts,
    List<MetricV1> metrics,
    List<MartV1> marts) {
  static final int VERSION = 1;

  /** A name in the file outlives that of its constant. */
  private static final Map<Nature, String> NATURES =
      Map.of(
          Nature.SUM,
          "sum",
          Nature.COUNT,
          "count",
          Nature.ROW_COUNT,
          "rows",
          Nature.DISTINCT_COUNT,
          "distinct",
          Nature.MIN,
          "min",
          Nature.MAX,
          "max",
          Nature.OTHER,
          "other");

  /** It has one of the last three. */
  record MetricV1(
      String name,
      String record,
      TypeV1 type,
      String description,
      String written,
      UnitV1 unit,
      @Nullable MeasureV1 measure,
      @Nullable String formula,
      @Nullable FrameV1 frame) {}

  record UnitV1(String name, boolean varies, List<String> fixedBy) {}

  /** A balance has the columns of its key, then that of its time. */
  record MeasureV1(
      FactV1.FragmentV1 aggregate,
      FactV1.@Nullable FragmentV1 term,
      FactV1.@Nullable FragmentV1 filter,
      String nature,
      boolean exact,
      List<String> balance,
      List<Integer> subqueryTables,
      List<String> lineage) {}

  /** The kind is previous, running or share. */
  record FrameV1(
      String kind,
      String value,
      @Nullable TimeGrain toDate,
      int periods,
      TimeGrain by,
      List<String> within) {}

  record MartV1(
      List<String> table,
      Map<String, Map<String, String>> dimensions,
      Map<TimeGrain, String> periods,
      Map<String, String> metrics,
      boolean balance) {}

  static MetricsV1 of(MetricModel model) {
    SqlDialect dialect = SqlDialect.of(model.dialect());
    return new MetricsV1(
        VERSION,
        model.dialect(),
        model.facts().values().stream().map(fact -> FactV1.of(fact, dialect)).toList(),
        model.metrics().values().stream()
            .map(
                metric ->
                    new MetricV1(
                        metric.name(),
                        metric.record(),
                        TypeV1.of(metric.type()),
                        metric.description(),
                        metric.written(),
                        new UnitV1(
                            metric.unit().name(), metric.unit().varies(), metric.unit().fixedBy()),
                        metric.definition() instanceof Definition.Measured measured
                            ? of(measured, FactV1.sqlOf(model.fact(metric.record()), dialect))
                            : null,
                        metric.definition() instanceof Definition.Calculated formula
                            ? formula.text()
                            : null,
                        frame(metric.definition())))
            .toList(),
        model.marts().stream()
            .map(
                mart ->
                    new MartV1(
                        mart.table().parts(),
                        mart.dimensions(),
                        mart.periods(),
                        mart.metrics(),
                        mart.hasBalance()))
            .toList());
  }

  private static MeasureV1 of(Definition.Measured measured, StoredSql sql) {
    Definition.LastRow balance = measured.balance();
    return new MeasureV1(
        FactV1.FragmentV1.of(measured.aggregate(), sql),
        measured.term() == null ? null : FactV1.FragmentV1.of(measured.term(), sql),
        measured.filter() == null ? null : FactV1.FragmentV1.of(measured.filter(), sql),
        requireNonNull(NATURES.get(measured.nature())),
        measured.isExact(),
        balance == null
            ? List.of()
            : Stream.concat(balance.key().stream(), Stream.of(balance.time())).toList(),
        measured.subqueryTables().stream().map(sql.tables()::indexOf).toList(),
        measured.lineage());
  }

  private static @Nullable FrameV1 frame(Definition definition) {
    if (definition instanceof Definition.Earlier earlier) {
      return new FrameV1(
          "previous", earlier.value(), null, earlier.periods(), earlier.by(), List.of());
    }
    if (definition instanceof Definition.Accumulated running) {
      return new FrameV1(
          "running", running.value(), running.within(), running.last(), running.by(), List.of());
    }
    return definition instanceof Definition.Portion share
        ? new FrameV1("share", share.value(), null, 0, TimeGrain.DAY, share.within())
        : null;
  }

  /** Throws if a field is missing. */
  MetricModel read() throws Misread {
    SqlDialect engine = SqlDialect.of(dialect);
    Map<String, Fact> byRecord = new TreeMap<>();
    facts.forEach(fact -> byRecord.put(fact.record(), fact.read(engine)));
    Map<String, Metric> byName = new LinkedHashMap<>();
    for (MetricV1 metric : metrics) {
      Definition definition =
          metric.measure() != null
              ? read(
                  metric.measure(),
                  FactV1.sqlOf(requireNonNull(byRecord.get(metric.record())), engine))
              : metric.formula() != null
                  ? new Definition.Calculated(metric.formula(), Calculation.parse(metric.formula()))
                  : read(requireNonNull(metric.frame()));
      byName.put(
          metric.name(),
          new Metric(
              metric.name(),
              metric.record(),
              metric.type().read(),
              metric.description(),
              metric.written(),
              new MetricUnit(metric.unit().name(), metric.unit().varies(), metric.unit().fixedBy()),
              definition));
    }
    return new MetricModel(
        dialect,
        byRecord,
        byName,
        marts.stream()
            .map(
                mart ->
                    new StoredMart(
                        TableName.of(mart.table()),
                        mart.dimensions(),
                        mart.periods(),
                        mart.metrics(),
                        mart.balance()))
            .toList());
  }

  private static Definition read(MeasureV1 measure, StoredSql sql) {
    List<String> balance = measure.balance();
    return new Definition.Measured(
        measure.aggregate().read(sql),
        measure.term() == null ? null : measure.term().read(sql),
        measure.filter() == null ? null : measure.filter().read(sql),
        Stream.of(Nature.values())
            .filter(nature -> measure.nature().equals(NATURES.get(nature)))
            .findFirst()
            .orElseThrow(),
        measure.exact(),
        balance.isEmpty()
            ? null
            : new Definition.LastRow(
                balance.subList(0, balance.size() - 1), balance.get(balance.size() - 1)),
        measure.subqueryTables().stream().map(sql.tables()::get).toList(),
        measure.lineage());
  }

  private static Definition read(FrameV1 frame) {
    return switch (frame.kind()) {
      case "previous" -> new Definition.Earlier(frame.value(), frame.by(), frame.periods());
      case "running" ->
          new Definition.Accumulated(frame.value(), frame.toDate(), frame.periods(), frame.by());
      case "share" -> new Definition.Portion(frame.value(), frame.within());
      default -> throw new IllegalArgumentException(frame.kind());
    };
  }
}
