package dev.grainline.processor.uses;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.grainline.OnFail;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.ColumnsRead;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Rule;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what the columns, the rows, the rules and the settings of one model use. */
final class ModelUses implements Body.BodyCases<Stream<Intake>>, Kind.KindCases<Stream<Intake>> {
  private final Model model;
  private final Relation table;
  private final SqlIntakes sql;
  private final MetricUses metrics;
  private final Ledger ledger = new Ledger();

  ModelUses(Model model, TableIndex tables, MetricUses metrics) {
    this.model = model;
    this.table = model.relation();
    this.sql = new SqlIntakes(tables, model.name());
    this.metrics = metrics;
  }

  Ledger entries() {
    Spot rows = Spot.rows(model.name());
    ledger.add(rows, model.body().match(this));
    ledger.add(rows, own(table.grain(), grainManner()));
    ledger.add(rows, model.kind().match(this));
    ledger.add(
        rows, model.reads().stream().map(read -> Intake.of(sql.tables().rows(read), Manner.READ)));
    for (Column column : table.columns()) {
      RowFacts.UnitFact unit =
          table.facts().measures().getOrDefault(column.name(), RowFacts.Measure.PLAIN).unit();
      if (unit != null && unit.holder() != null) {
        ledger.add(
            column(column.name()),
            sql.tables()
                .columns(List.of(model.name() + "." + unit.holder()))
                .map(holder -> Intake.of(holder, Manner.UNIT)));
      }
    }
    for (Rule rule : model.rules()) {
      Spot spot = new Spot(Spot.Species.RULE, model.name().toString(), rule.name());
      ledger.add(spot, rule.claim().match(new RuleIntakes(sql, model)));
      if (rule.onFail() == OnFail.QUARANTINE) {
        ledger.add(rows, Stream.of(Intake.of(spot, Manner.QUARANTINE)));
      }
    }
    enterSettings(model.options());
    enterListed();
    return ledger;
  }

  private void enterListed() {
    Set<Spot> listed =
        sql.tables()
            .listedFor(ledger.all(), model.userSql().stream())
            .collect(toCollection(LinkedHashSet::new));
    // What it uses anyway needs no second mention.
    Set<Spot> covered = ledger.all().map(Intake::spot).collect(toSet());
    listed.removeAll(covered);
    covered.addAll(listed);
    Spot text = setting("generated SQL");
    ledger.add(text, listed.stream().map(column -> Intake.of(column, Manner.LISTED)));
    if (model.body() instanceof Body.OfMetrics mart) {
      ledger.add(
          text, metrics.listed(mart.ask()).filter(intake -> !covered.contains(intake.spot())));
    }
  }

  private Manner grainManner() {
    if (model.body().aggregates()) {
      return Manner.GROUP;
    }
    return model.body() instanceof Body.Mapping mapping && mapping.dedupe() != null
        ? Manner.DEDUPE
        : Manner.GRAIN;
  }

  private void enterSettings(Options options) {
    ledger.add(
        setting("@Index"), options.indexes().stream().flatMap(index -> own(index, Manner.STORAGE)));
    ledger.add(setting("@PartitionBy"), own(options.partitions(), Manner.STORAGE));
    ledger.add(setting("@Before"), options.before().stream().flatMap(sql::ofStatement));
    ledger.add(setting("@After"), options.after().stream().flatMap(sql::ofStatement));
    ledger.add(
        setting("@Property"),
        Stream.of(options.properties(), options.kindSettings())
            .flatMap(settings -> settings.values().stream())
            .flatMap(text -> sql.namedIn(text, model.name(), Manner.STORAGE)));
  }

  // Each body enters what its columns use, and gives what its rows use.

  @Override
  public Stream<Intake> of(Body.Mapping mapping) {
    MappingIntakes fields = new MappingIntakes(sql, table, mapping);
    Set<Intake> entered = new HashSet<>();
    for (Column column : table.columns()) {
      List<Intake> taken = fields.ofField(mapping.field(column.name()), Manner.COPY).toList();
      ledger.add(column(column.name()), taken.stream());
      entered.addAll(taken);
    }
    return Stream.concat(fields.rows(), fields.joins().filter(key -> !entered.contains(key)));
  }

  @Override
  public Stream<Intake> of(Body.FreeQuery query) {
    model
        .lineage()
        .forEach(
            (name, sources) ->
                ledger.add(
                    column(name),
                    sql.tables()
                        .columns(sources)
                        .map(
                            source -> {
                              boolean isCopy =
                                  sources.size() == 1
                                      && source.name().equals(name)
                                      && (!query.aggregates() || table.grain().contains(name));
                              return Intake.of(source, isCopy ? Manner.COPY : Manner.VALUE);
                            })));
    Set<String> values = model.lineage().values().stream().flatMap(Set::stream).collect(toSet());
    ColumnsRead read = query.sql().columns();
    List<String> others =
        read.named().stream()
            .filter(column -> read.decisive().contains(column) || !values.contains(column))
            .toList();
    return Stream.concat(
        sql.tables().columns(others).map(column -> Intake.of(column, Manner.SQL)),
        sql.beyondNamed(query.sql(), Manner.SQL));
  }

  @Override
  public Stream<Intake> of(Body.OfMetrics mart) {
    mart.metrics()
        .forEach(
            (name, metric) ->
                ledger.add(column(name), Stream.of(metrics.metric(metric, Manner.COPY))));
    mart.dimensions()
        .forEach(
            (name, dimension) ->
                ledger.add(column(name), metrics.dimension(mart.ask(), dimension, Manner.COPY)));
    return metrics.filters(mart.ask());
  }

  @Override
  public Stream<Intake> of(Body.Foreign unused) {
    return Stream.empty();
  }

  @Override
  public Stream<Intake> of(Body.FileRead unused) {
    return Stream.empty();
  }

  @Override
  public Stream<Intake> of(Body.SeedFile unused) {
    return Stream.empty();
  }

  @Override
  public Stream<Intake> of(Body.Calendar unused) {
    return Stream.empty();
  }

  // Each kind gives what decides which of the loaded rows are kept.

  @Override
  public Stream<Intake> of(Kind.ByTime byTime) {
    return own(List.of(byTime.column()), Manner.TIME);
  }

  @Override
  public Stream<Intake> of(Kind.History history) {
    return own(
        Stream.of(
                history.tracked().stream(),
                Stream.ofNullable(history.updatedAt()),
                Stream.ofNullable(history.observedAt()))
            .flatMap(names -> names)
            .toList(),
        Manner.HISTORY);
  }

  @Override
  public Stream<Intake> of(Kind.Full unused) {
    return Stream.empty();
  }

  @Override
  public Stream<Intake> of(Kind.AsView unused) {
    return Stream.empty();
  }

  @Override
  public Stream<Intake> of(Kind.ByKey unused) {
    return Stream.empty();
  }

  private Stream<Intake> own(List<String> columns, Manner manner) {
    return columns.stream().map(name -> Intake.of(column(name), manner));
  }

  private Spot column(String name) {
    return Spot.column(model.name(), name);
  }

  private Spot setting(String annotation) {
    return new Spot(Spot.Species.SETTING, model.name().toString(), annotation);
  }
}
