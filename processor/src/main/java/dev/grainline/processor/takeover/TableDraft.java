package dev.grainline.processor.takeover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.grainline.After;
import dev.grainline.Before;
import dev.grainline.Column;
import dev.grainline.Entity;
import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;
import dev.grainline.IncrementalByTime;
import dev.grainline.Mart;
import dev.grainline.NoGrain;
import dev.grainline.NullIf;
import dev.grainline.OwnedBy;
import dev.grainline.Property;
import dev.grainline.Query;
import dev.grainline.Scd2;
import dev.grainline.Scheduled;
import dev.grainline.Seed;
import dev.grainline.Source;
import dev.grainline.Sql;
import dev.grainline.Tags;
import dev.grainline.View;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.javagen.RecordDraft;
import dev.grainline.processor.javagen.RecordDraft.DraftedComponent;
import dev.grainline.processor.javagen.RecordDraft.Mark;
import dev.grainline.processor.model.Validity;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.Keyless;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record for one table, as far as things are settled.
 *
 * @param start that of the project
 */
record TableDraft(Candidate candidate, Map<TableName, Candidate> all, @Nullable String start) {
  static final String NO_KEY = "It declared no grain, and none could be proved";

  /** Whether the table that a mapping would read has a record with all its columns. */
  boolean canMap() {
    return input()
        .filter(
            input ->
                input.fate != Candidate.Fate.UNDECLARED
                    && components()
                        .allMatch(column -> input.column(renamed(column).column()).isPresent()))
        .isPresent();
  }

  RecordDraft record() {
    RuleMarks rules = new RuleMarks(candidate);
    List<Mark> marks = new ArrayList<>(List.of(role()));
    if (candidate.isTaken()) {
      kind().ifPresent(marks::add);
      noGrain().ifPresent(marks::add);
      marks.addAll(settings());
      marks.addAll(rules.ofRecord());
    }
    if (!candidate.suppressed.isEmpty()) {
      marks.add(new Mark(SuppressWarnings.class).with("value", List.copyOf(candidate.suppressed)));
    }
    candidate
        .query()
        .ifPresent(
            query ->
                marks.add(
                    new Mark(Query.class)
                        .withAny("checked", query.checked() ? null : false)
                        .with("value", withoutTrailingSpaces(query.sql()) + "\n")));
    return new RecordDraft(
        candidate.simpleName,
        candidate.model.description(),
        marks,
        components().map(column -> component(column, rules)).toList(),
        List.of());
  }

  /** A history's validity columns are no components. */
  private Stream<DraftedColumn> components() {
    return candidate.columns.stream()
        .filter(
            column ->
                !candidate.isTaken()
                    || !(column.name().equals(facts().validFrom())
                        || column.name().equals(facts().validTo())));
  }

  private Mark role() {
    String name = candidate.model.table().toString();
    if (!candidate.isTaken() || !candidate.model.isBuilt()) {
      return new Mark(Source.class)
          .with("value", name)
          .withAny("managed", candidate.isTaken() ? null : true);
    }
    ModelFacts.SeedFacts seed = facts().seed();
    if (seed != null) {
      return new Mark(Seed.class).with("value", seed.path()).with("name", name);
    }
    return new Mark(facts().groups() ? Mart.class : Entity.class)
        .withAny(
            "from",
            input()
                .filter(unused -> candidate.maps)
                .map(input -> new RecordDraft.ClassOf(input.simpleName, input.packageName))
                .orElse(null))
        .with("name", name);
  }

  private Optional<Mark> kind() {
    ModelFacts facts = facts();
    if (facts.timeColumn() != null) {
      // Otherwise the next plan would build it again, from an input that may have let rows go.
      return Optional.of(
          new Mark(IncrementalByTime.class)
              .withAny("value", componentOf(facts.timeColumn()))
              .withAny("lookback", facts.lookback() == 0 ? null : facts.lookback())
              .withAny("batchSize", facts.batchSize() == 0 ? null : facts.batchSize())
              .with("forwardOnly", true));
    }
    if (facts.validFrom() != null) {
      List<String> untracked =
          components()
              .map(DraftedColumn::name)
              .filter(
                  name ->
                      facts.tracked() != null
                          && !facts.tracked().contains(name)
                          && !facts.key().contains(name)
                          && !name.equals(facts.observedAt()))
              .map(name -> requireNonNull(componentOf(name)))
              .toList();
      return Optional.of(
          new Mark(Scd2.class)
              .withAny("updatedAt", componentOf(facts.updatedAt()))
              .withAny("observedAt", componentOf(facts.observedAt()))
              .withAny("untracked", untracked.isEmpty() ? null : untracked)
              .withAny("closeDeleted", facts.closeDeleted() ? true : null)
              .withAny(
                  "validFrom",
                  Validity.USUAL.from().equals(facts.validFrom()) ? null : facts.validFrom())
              .withAny(
                  "validTo", Validity.USUAL.to().equals(facts.validTo()) ? null : facts.validTo()));
    }
    return !facts.key().isEmpty()
        ? Optional.of(new Mark(IncrementalByKey.class))
        : Optional.of(new Mark(View.class)).filter(unused -> candidate.model.kind().equals("VIEW"));
  }

  private Optional<Mark> noGrain() {
    boolean needsOne = !facts().queries().isEmpty() && facts().key().isEmpty();
    return Optional.ofNullable(
            switch (candidate.keyOrigin) {
              case UNDECIDED -> Keyless.UNDECIDED;
              case NONE -> NO_KEY;
              case DECLARED, DERIVED -> null;
            })
        .filter(reason -> needsOne)
        .map(reason -> new Mark(NoGrain.class).with("value", reason));
  }

  private List<Mark> settings() {
    ModelFacts facts = facts();
    boolean ownStart = !Objects.equals(facts.start(), start) && candidate.model.isBuilt();
    List<Mark> marks =
        new ArrayList<>(
            List.of(
                new Mark(Scheduled.class)
                    .withAny("cron", facts.cron().equals("@daily") ? null : facts.cron())
                    .withAny("start", ownStart ? facts.start() : null)
                    .withAny("end", facts.end()),
                new Mark(Tags.class).withAny("value", facts.tags().isEmpty() ? null : facts.tags()),
                new Mark(OwnedBy.class).withAny("value", facts.owner()),
                new Mark(Before.class)
                    .withAny("value", facts.before().isEmpty() ? null : facts.before()),
                new Mark(After.class)
                    .withAny("value", facts.after().isEmpty() ? null : facts.after())));
    marks.removeIf(mark -> mark.attributes().isEmpty());
    facts
        .properties()
        .forEach(
            (name, value) ->
                marks.add(new Mark(Property.class).with("name", name).with("value", value)));
    return marks;
  }

  private DraftedComponent component(DraftedColumn column, RuleMarks rules) {
    List<Mark> marks = new ArrayList<>();
    if (candidate.fate != Candidate.Fate.MANAGED_BARE && candidate.key.contains(column.name())) {
      marks.add(new Mark(Grain.class));
    }
    if (!Identifiers.snake(column.component()).equals(column.name())) {
      marks.add(new Mark(Column.class).with("value", column.name()));
    }
    if (candidate.isTaken()) {
      input()
          .filter(unused -> candidate.maps)
          .flatMap(input -> origin(column, input))
          .ifPresent(marks::add);
      Optional.ofNullable(facts().seed())
          .map(seed -> seed.nulls().getOrDefault(column.name(), List.of()))
          .filter(texts -> !texts.isEmpty())
          .ifPresent(texts -> marks.add(new Mark(NullIf.class).with("value", texts)));
    }
    marks.addAll(rules.of(column));
    return new DraftedComponent(
        column.component(), column.type(), false, column.description(), marks);
  }

  /** A mapping converts text more strictly than a cast, so it stands only for one that widens. */
  private Optional<Mark> origin(DraftedColumn column, Candidate input) {
    ModelFacts.Renamed renamed = renamed(column);
    DraftedColumn read = input.column(renamed.column()).orElseThrow();
    boolean widens =
        read.type().isNumber()
            && column.type().isNumber()
            && !column.type().isFloating()
            && Conversions.fault(read.type(), column.type(), false).isEmpty();
    boolean mayCut =
        renamed.cast() != null && column.type().isText() && renamed.cast().endsWith("))");
    if (mayCut || !(read.type().equals(column.type()) || widens)) {
      return Optional.of(
          new Mark(Sql.class)
              .with("value", requireNonNullElse(renamed.cast(), Quoting.identifier(read.name()))));
    }
    return Optional.of(new Mark(From.class).with("value", read.component()))
        .filter(unused -> !read.component().equals(column.component()));
  }

  private ModelFacts.Renamed renamed(DraftedColumn column) {
    return requireNonNull(facts().mapping())
        .columns()
        .getOrDefault(column.name(), new ModelFacts.Renamed(column.name(), null));
  }

  private Optional<Candidate> input() {
    return Optional.ofNullable(facts().mapping())
        .map(mapping -> all.get(SurveyedModel.table(mapping.input())));
  }

  private @Nullable String componentOf(@Nullable String column) {
    return column == null
        ? null
        : candidate.column(column).map(DraftedColumn::component).orElse(column);
  }

  private ModelFacts facts() {
    return candidate.facts();
  }

  /** A text block would show each as an escape. Those in literals stay. */
  private static String withoutTrailingSpaces(String sql) {
    StringBuilder text = new StringBuilder();
    int kept = 0;
    for (Token token : Token.split(sql.stripTrailing())) {
      if (token.text().equals("\n")) {
        text.setLength(kept);
      }
      text.append(token.text());
      if (token.type() != Token.Type.SPACE || token.text().equals("\n")) {
        kept =
            text.length()
                - (token.type() == Token.Type.COMMENT
                    ? token.text().length() - token.text().stripTrailing().length()
                    : 0);
      }
    }
    return text.toString();
  }
}
