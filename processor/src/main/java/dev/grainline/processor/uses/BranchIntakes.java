package dev.grainline.processor.uses;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RollUp;
import dev.grainline.processor.model.Value;
import java.util.List;
import java.util.stream.Stream;

/** What values take from one input and the tables that are joined to it. */
record BranchIntakes(SqlIntakes sql, Branch branch) implements ValueIntakes {
  /** For an expression on the rows of a table as they are. */
  static BranchIntakes ofTable(SqlIntakes sql, Relation table) {
    return new BranchIntakes(sql, new Branch(table, false, List.of(), null, null, List.of()));
  }

  /** What a reference compares, on both sides. */
  static Stream<Intake> ofLink(TableName owner, Link link) {
    Stream<Column> ours =
        Stream.concat(link.pairs().stream().map(Link.Pair::ours), Stream.ofNullable(link.asOf()));
    Stream<Column> validity =
        link.asOf() != null
            ? Stream.of(link.target().validFrom(), link.target().validTo())
            : link.target().history() ? Stream.of(link.target().validTo()) : Stream.empty();
    return Stream.concat(
            ours.map(column -> Spot.column(owner, column.name())),
            Stream.concat(link.pairs().stream().map(Link.Pair::theirs), validity)
                .map(column -> Spot.column(link.target().name(), column.name())))
        .map(column -> Intake.of(column, Manner.JOIN));
  }

  /** What decides which of the input's rows there are. */
  Stream<Intake> rows() {
    Stream<Intake> current =
        branch.current() && branch.input().history()
            ? Stream.of(
                Intake.of(column(List.of(), branch.input().validTo().name()), Manner.FILTER))
            : Stream.empty();
    return Stream.of(current, of(branch.where(), Manner.FILTER), element(Manner.UNNEST))
        .flatMap(intakes -> intakes);
  }

  /** What the references on a path compare. */
  Stream<Intake> joins(List<String> via) {
    return branch.joins().stream()
        .filter(
            join ->
                join.via().size() <= via.size()
                    && join.via().equals(via.subList(0, join.via().size())))
        .flatMap(join -> ofLink(table(join.via().subList(0, join.via().size() - 1)), join.link()));
  }

  @Override
  public Stream<Intake> read(Value.Read read, Manner manner) {
    return branch.rollUps().stream()
        .filter(rollUp -> read.via().equals(List.of(rollUp.name())))
        .findFirst()
        .map(rollUp -> rolledUp(rollUp, read.column()))
        .orElseGet(
            () ->
                Stream.concat(
                    Stream.of(Intake.of(column(read.via(), read.column()), manner)),
                    joins(read.via())));
  }

  @Override
  public Stream<Intake> element(Manner manner) {
    return Stream.ofNullable(branch.unnest())
        .flatMap(list -> of(list.value(), manner == Manner.COPY ? Manner.VALUE : manner));
  }

  @Override
  public Stream<Spot> visible() {
    return branch.tables().flatMap(sql.tables()::columnsOf);
  }

  private Stream<Intake> rolledUp(RollUp rollUp, String column) {
    BranchIntakes referring = new BranchIntakes(sql, rollUp.rows());
    return Stream.of(
            referring.of(requireNonNull(rollUp.columns().get(column))),
            referring.rows(),
            rollUp.keys().keySet().stream()
                .map(key -> Intake.of(column(List.of(), key.name()), Manner.JOIN)),
            rollUp.keys().values().stream().flatMap(key -> referring.of(key.value(), Manner.JOIN)))
        .flatMap(intakes -> intakes);
  }

  private Spot column(List<String> via, String name) {
    return sql.tables().column(table(via), name);
  }

  private TableName table(List<String> via) {
    return via.isEmpty()
        ? branch.input().name()
        : branch.joins().stream()
            .filter(join -> join.via().equals(via))
            .findFirst()
            .orElseThrow()
            .link()
            .target()
            .name();
  }
}
