package dev.grainline.processor.uses;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.metrics.Definition;
import dev.grainline.internal.metrics.Dimension;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.FactRows;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the metrics and dimensions of one fact take from its tables.
 *
 * @param own null for the fact of another project, of which only the SQL is known
 */
record FactIntakes(TableIndex tables, Fact fact, @Nullable FactRows own) {
  /** What decides which rows its metrics see. */
  Stream<Intake> rows() {
    Stream<Intake> filters =
        own != null
            ? withRows(branch(own).rows())
            : fact.where().stream()
                .flatMap(
                    condition ->
                        Stream.concat(
                            anyOf(joined(condition), Manner.FILTER), anyOf(read(), Manner.FILTER)));
    return Stream.concat(filters, read().map(this::rowsOf));
  }

  Stream<Intake> dimension(Dimension dimension, Manner manner) {
    if (own != null) {
      return withRows(
          branch(own).of(requireNonNull(own.dimensions().get(dimension.path())).value(), manner));
    }
    return Stream.concat(
        tables.columns(List.of(dimension.column())).map(column -> Intake.of(column, manner)),
        beyondLineage(dimension.value(), Manner.JOIN));
  }

  Stream<Intake> measure(String metric, Definition.Measured measured) {
    Stream<Intake> value =
        own != null
            ? withRows(branch(own).of(requireNonNull(own.measures().get(metric))))
            : Stream.of(
                    tables
                        .columns(measured.lineage())
                        .map(column -> Intake.of(column, Manner.VALUE)),
                    beyondLineage(measured.aggregate(), Manner.JOIN),
                    anyOf(measured.subqueryTables().stream(), Manner.SQL))
                .flatMap(intakes -> intakes);
    Stream<Intake> balance =
        Stream.ofNullable(measured.balance())
            .flatMap(last -> last.key().stream())
            .map(key -> Intake.of(tables.column(fact.table(), key), Manner.GROUP));
    Stream<Intake> time =
        Stream.ofNullable(fact.time()).flatMap(dimension -> dimension(dimension, Manner.TIME));
    return Stream.of(value, balance, time, rows()).flatMap(intakes -> intakes);
  }

  /** A join finds other values if the rows of its table change. */
  private Stream<Intake> withRows(Stream<Intake> intakes) {
    return intakes.flatMap(
        intake ->
            intake.manner() == Manner.JOIN
                ? Stream.of(
                    intake,
                    Intake.of(new Spot(Spot.Species.ROWS, intake.spot().owner(), ""), Manner.READ))
                : Stream.of(intake));
  }

  /** The keys that join the tables of a fragment may be any of their columns. */
  private Stream<Intake> beyondLineage(Fragment fragment, Manner manner) {
    return fragment.joins().isEmpty()
        ? Stream.empty()
        : anyOf(Stream.concat(Stream.of(fact.table()), joined(fragment)), manner);
  }

  private Stream<TableName> joined(Fragment fragment) {
    return fact.joins().stream()
        .filter(join -> fragment.joins().contains(join.alias()))
        .map(Fact.Joined::table);
  }

  private Stream<Intake> anyOf(Stream<TableName> read, Manner manner) {
    return read.flatMap(
        table ->
            Stream.concat(
                tables.columnsOf(table).map(column -> Intake.possibly(column, manner)),
                Stream.of(rowsOf(table))));
  }

  private Stream<TableName> read() {
    return Stream.concat(Stream.of(fact.table()), fact.subqueryTables().stream());
  }

  private Intake rowsOf(TableName table) {
    return Intake.of(tables.rows(table), Manner.READ);
  }

  private BranchIntakes branch(FactRows known) {
    return new BranchIntakes(new SqlIntakes(tables, fact.table()), known.rows());
  }
}
