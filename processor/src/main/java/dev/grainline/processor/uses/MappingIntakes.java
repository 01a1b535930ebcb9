package dev.grainline.processor.uses;

import dev.grainline.OnBadValue;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Value;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the fields of a mapped model take from its inputs, and from each other. */
record MappingIntakes(SqlIntakes sql, Relation table, Body.Mapping mapping)
    implements ValueIntakes {
  Stream<Intake> ofField(Field field, Manner manner) {
    if (field instanceof Field.Aggregated aggregated) {
      return of(aggregated.aggregation());
    }
    if (field instanceof Field.Hashed hashed) {
      return hashed.parts().stream().flatMap(part -> named(part, Manner.VALUE));
    }
    List<Derivation> derivations = ((Field.Mapped) field).derivations();
    return IntStream.range(0, derivations.size())
        .boxed()
        .flatMap(
            input -> {
              Derivation derivation = derivations.get(input);
              return new BranchIntakes(sql, mapping.branches().get(input))
                  .of(
                      derivation.value(),
                      manner == Manner.COPY && derivation.period() != null ? Manner.VALUE : manner);
            });
  }

  /** What decides which rows the model has, beside its grain and its rules. */
  Stream<Intake> rows() {
    Stream<Intake> dedupe =
        Stream.ofNullable(mapping.dedupe())
            .flatMap(
                winner ->
                    Stream.concat(
                        winner.order().stream().flatMap(by -> named(by.field(), Manner.DEDUPE)),
                        of(winner.where(), Manner.FILTER)));
    Stream<Intake> badValues =
        mapping.fields().stream()
            .filter(
                field ->
                    mapping.onBadValue() == OnBadValue.QUARANTINE
                        && field instanceof Field.Mapped mapped
                        && mapped.derivations().stream().anyMatch(Derivation::parses))
            .flatMap(field -> named(field.name(), Manner.QUARANTINE));
    return Stream.of(branches().flatMap(BranchIntakes::rows), dedupe, badValues)
        .flatMap(intakes -> intakes);
  }

  /** What all its joins compare, whether or not a value comes through them. */
  Stream<Intake> joins() {
    return branches()
        .flatMap(input -> input.branch().joins().stream().flatMap(join -> input.joins(join.via())));
  }

  @Override
  public Stream<Intake> read(Value.Read read, Manner manner) {
    return named(read.column(), manner);
  }

  @Override
  public Stream<Intake> element(Manner manner) {
    return branches().flatMap(input -> input.element(manner));
  }

  @Override
  public Stream<Spot> visible() {
    return branches().flatMap(BranchIntakes::visible);
  }

  /** A field that is no column stands for what it is computed from. */
  private Stream<Intake> named(String field, Manner manner) {
    return table.columns().stream().anyMatch(column -> column.name().equals(field))
        ? Stream.of(Intake.of(Spot.column(table.name(), field), manner))
        : ofField(mapping.field(field), manner);
  }

  private Stream<BranchIntakes> branches() {
    return mapping.branches().stream().map(branch -> new BranchIntakes(sql, branch));
  }
}
