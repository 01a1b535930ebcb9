package dev.grainline.processor.resolve.rules;

import dev.grainline.Audit;
import dev.grainline.Check;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.resolve.references.Links;
import dev.grainline.processor.usersql.Purpose;
import dev.grainline.processor.usersql.SqlContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The rules that may read other tables: references, checks and audits. */
public final class LateRules {
  private final RecordScope scope;
  private final Model model;
  private final Relation relation;
  private final Findings findings;
  private final List<Rule> rules;

  public LateRules(RecordScope scope, Model model) {
    this.scope = scope;
    this.model = model;
    this.relation = model.relation();
    this.findings = scope.findings();
    this.rules = new ArrayList<>(model.rules());
  }

  public Model add() {
    RecordDeclaration record = scope.record();
    Set<String> seen = new HashSet<>();
    for (Links.Declared use : Links.uses(record)) {
      relation
          .reference(use.name())
          .filter(reference -> seen.add(reference.name()))
          .flatMap(reference -> new Links(scope).follow(relation, reference))
          .ifPresent(
              link ->
                  add(
                      Identifiers.snake(use.name()) + "_references",
                      new Claim.Refers(link),
                      use.annotation(),
                      true));
    }
    Stream.concat(
            record.components().stream().flatMap(component -> component.all(Check.class).stream()),
            record.all(Check.class).stream())
        .forEach(this::check);
    record.all(Audit.class).forEach(this::audit);
    return model.withRules(rules);
  }

  private void check(Annotated check) {
    Written sql = check.written("sql");
    Relation withoutHistory =
        new Relation(
            relation.record(),
            relation.project(),
            relation.name(),
            relation.writtenName(),
            relation.owner(),
            relation.layer(),
            null,
            relation.columns(),
            relation.grain(),
            relation.groups(),
            List.of(),
            RowFacts.NONE,
            List.of());
    scope
        .sql()
        .expression(
            sql,
            scope.expressionContext(),
            new InputScope(scope, withoutHistory, new Rows.Ids()),
            new Purpose.OfTest(false))
        .ifPresent(
            checked -> add(name(check) + "_check", new Claim.Holds(checked.sql()), check, true));
  }

  private void audit(Annotated audit) {
    Written query = audit.written("query");
    String name = name(audit) + "_audit";
    if (!audit.flag("checked")) {
      add(
          name,
          new Claim.FindsNothing(
              scope.sql().unchecked(query, scope.relations()),
              relation.history()
                  && Stream.of(relation.validFrom(), relation.validTo())
                      .map(Column::name)
                      .anyMatch(query.value().toLowerCase(Locale.ROOT)::contains)),
          audit,
          false);
      return;
    }
    scope
        .sql()
        .query(
            query,
            new SqlContext(
                scope.relations(), model.kind() instanceof Kind.ByTime, Optional.of(relation)))
        .ifPresent(
            checked -> {
              boolean validity = relation.history() && checked.readsValidityOf(relation);
              add(name, new Claim.FindsNothing(checked.sql(), validity), audit, false);
            });
  }

  private String name(Annotated use) {
    Written name = use.written("name");
    if (!name.value().matches("[\\p{L}\\p{N}_ -]{1,100}")) {
      findings.add(
          Problem.BAD_NAME,
          name.origin(),
          name.value(),
          "an audit",
          "use up to 100 letters, digits, spaces, - and _");
    }
    return Identifiers.snake(name.value()).replaceAll("[ -]", "_");
  }

  private void add(String name, Claim claim, Annotated use, boolean aboutOneRow) {
    rules.add(
        new Rule(
            name,
            claim,
            Assertions.onFail(scope, use, aboutOneRow),
            use.given("name").map(Written::origin).orElse(use.origin())));
  }
}
