package dev.grainline.processor.catalog;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.UserSql;

/** Puts rules into words. */
record ClaimWords(Model model) implements Claim.ClaimCases<String>, Claim.RowCases<String> {

  static Contents.Assertion describe(Rule rule, Model model) {
    return new Contents.Assertion(
        rule.name(),
        rule.claim().match(new ClaimWords(model)),
        rule.sql().map(UserSql::written).orElse(null),
        Identifiers.lowerName(rule.onFail()));
  }

  @Override
  public String of(Claim.AboutRow claim) {
    return claim.matchRow(this);
  }

  @Override
  public String of(Claim.Present present) {
    return present.column() + " is never NULL";
  }

  @Override
  public String of(Claim.OnePerGrain unused) {
    return (model.loadKey().isEmpty()
            ? "there is one row"
            : "one row per " + String.join(", ", model.loadKey()))
        + inEachLoad();
  }

  @Override
  public String of(Claim.Distinct distinct) {
    return "no two rows share " + String.join(", ", distinct.columns()) + inEachLoad();
  }

  @Override
  public String of(Claim.AtLeast least) {
    return least.column()
        + (least.inclusive() ? " is at least " : " is above ")
        + least.bound().text();
  }

  @Override
  public String of(Claim.AtMost most) {
    return most.column() + (most.inclusive() ? " is at most " : " is below ") + most.bound().text();
  }

  @Override
  public String of(Claim.Among among) {
    return among.column()
        + " is one of "
        + among.values().stream().map(Literal::text).collect(joining(", "));
  }

  @Override
  public String of(Claim.Matching matching) {
    return matching.column() + " matches " + matching.regex().text();
  }

  @Override
  public String of(Claim.OfLength length) {
    return length.column()
        + " has a length of "
        + length.min()
        + (length.max() == Integer.MAX_VALUE ? " or more" : " to " + length.max());
  }

  @Override
  public String of(Claim.OfDigits digits) {
    return digits.column()
        + " has at most "
        + digits.integer()
        + " digits before the point and "
        + digits.fraction()
        + " after it";
  }

  @Override
  public String of(Claim.Refers refers) {
    return refers.link().pairs().stream().map(pair -> pair.ours().name()).collect(joining(", "))
        + " is found in "
        + refers.link().target().name();
  }

  @Override
  public String of(Claim.Timed unused) {
    return "every input row has a time";
  }

  @Override
  public String of(Claim.Converts converts) {
    return "every value of " + String.join(", ", converts.columns()) + " converts";
  }

  @Override
  public String of(Claim.Holds unused) {
    return "every row meets";
  }

  @Override
  public String of(Claim.FindsNothing unused) {
    return "no row is found by";
  }

  /** Rules test what is loaded, and a history keeps the earlier versions beside that. */
  private String inEachLoad() {
    return model.relation().history() ? " in each load" : "";
  }
}
