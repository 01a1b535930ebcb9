package dev.grainline.processor.uses;

import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import java.util.List;
import java.util.stream.Stream;

/** What a rule tests. */
record RuleIntakes(SqlIntakes sql, Model model)
    implements Claim.ClaimCases<Stream<Intake>>, Claim.RowCases<Stream<Intake>> {
  @Override
  public Stream<Intake> of(Claim.AboutRow claim) {
    return claim.matchRow(this);
  }

  @Override
  public Stream<Intake> of(Claim.OnePerGrain unused) {
    return tested(model.loadKey());
  }

  @Override
  public Stream<Intake> of(Claim.Distinct distinct) {
    return tested(distinct.columns());
  }

  @Override
  public Stream<Intake> of(Claim.FindsNothing audit) {
    return sql.of(audit.query(), Manner.RULE);
  }

  @Override
  public Stream<Intake> of(Claim.Timed unused) {
    return tested(
        model.kind() instanceof Kind.ByTime byTime ? List.of(byTime.column()) : List.of());
  }

  @Override
  public Stream<Intake> of(Claim.Converts converts) {
    return tested(converts.columns());
  }

  @Override
  public Stream<Intake> of(Claim.Present claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.AtLeast claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.AtMost claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.Among claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.Matching claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.OfLength claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.OfDigits claim) {
    return tested(List.of(claim.column()));
  }

  @Override
  public Stream<Intake> of(Claim.Holds holds) {
    return BranchIntakes.ofTable(sql, model.relation()).of(holds.predicate(), Manner.RULE);
  }

  @Override
  public Stream<Intake> of(Claim.Refers refers) {
    return Stream.concat(
        BranchIntakes.ofLink(model.name(), refers.link()),
        Stream.of(Intake.of(Spot.rows(refers.link().target().name()), Manner.READ)));
  }

  private Stream<Intake> tested(List<String> columns) {
    return columns.stream()
        .map(column -> Intake.of(Spot.column(model.name(), column), Manner.RULE));
  }
}
