package dev.grainline.processor.takeover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.grainline.Audit;
import dev.grainline.Check;
import dev.grainline.Length;
import dev.grainline.Max;
import dev.grainline.Min;
import dev.grainline.NotNull;
import dev.grainline.OnFail;
import dev.grainline.OneOf;
import dev.grainline.Unique;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.importer.JavaNames;
import dev.grainline.processor.javagen.RecordDraft.Mark;
import dev.grainline.processor.takeover.ModelFacts.SurveyedRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's audits as annotations. One that the compiler has refused is said in a plainer way: as a
 * predicate, and then as a query that is not checked.
 */
final class RuleMarks {
  private final Candidate candidate;
  private final List<Mark> ofRecord = new ArrayList<>();
  private final Map<String, List<Mark>> byColumn = new HashMap<>();
  private final Map<String, SurveyedRule> byPlace = new HashMap<>();
  private final Set<String> names = new HashSet<>();

  RuleMarks(Candidate candidate) {
    this.candidate = candidate;
    if (candidate.isTaken()) {
      // A component holds one of each, and the stricter must be that one.
      candidate.facts().rules().stream()
          .distinct()
          .sorted(Comparator.comparing(rule -> !rule.blocking()))
          .forEach(this::add);
    }
  }

  List<Mark> ofRecord() {
    return ofRecord;
  }

  List<Mark> of(DraftedColumn column) {
    return byColumn.getOrDefault(column.name(), List.of());
  }

  /** The rule whose annotation stands there. */
  Optional<SurveyedRule> at(Origin origin) {
    return Optional.ofNullable(
        byPlace.get(origin.member() + "@" + origin.annotation() + origin.repeat()));
  }

  private void add(SurveyedRule rule) {
    int refusals = candidate.refusedRules.getOrDefault(rule, 0);
    List<DraftedColumn> columns =
        requireNonNullElse(rule.columns(), List.<String>of()).stream()
            .flatMap(name -> candidate.column(name).stream())
            .toList();
    List<Mark> marks =
        refusals == 0 && columns.size() == 1 ? onComponent(rule, columns.get(0)) : List.of();
    if (isImplied(rule)) {
      return;
    }
    if (!marks.isEmpty()
        && marks.stream()
            .noneMatch(
                mark ->
                    of(columns.get(0)).stream().anyMatch(other -> other.type() == mark.type()))) {
      marks.forEach(mark -> put(rule, columns.get(0), mark));
    } else if (rule.form() == ModelFacts.RuleForm.UNIQUE) {
      if (columns.size() > 1) {
        put(
            rule,
            null,
            new Mark(Unique.class)
                .with("value", columns.stream().map(DraftedColumn::component).toList()));
      }
    } else if (rule.form() == ModelFacts.RuleForm.QUERY) {
      audit(rule, requireNonNull(rule.sql()), refusals == 0);
    } else if (rule.sql() != null
        && refusals <= (rule.form() == ModelFacts.RuleForm.CHECK ? 0 : 1)) {
      put(
          rule,
          null,
          new Mark(Check.class).with("name", name(rule, columns)).with("sql", rule.sql()));
    } else if (rule.sql() != null) {
      audit(rule, "SELECT * FROM @this_model WHERE NOT (" + rule.sql() + ")", false);
    }
  }

  /** The grain's own audits say it already. A group may be NULL, so there a blocking rule stays. */
  private boolean isImplied(SurveyedRule rule) {
    Set<String> columns = Set.copyOf(requireNonNullElse(rule.columns(), List.of()));
    return switch (rule.form()) {
      case UNIQUE -> !columns.isEmpty() && columns.equals(Set.copyOf(candidate.key));
      case NOT_NULL -> !rule.blocking() && candidate.key.containsAll(columns);
      default -> false;
    };
  }

  private static List<Mark> onComponent(SurveyedRule rule, DraftedColumn column) {
    ColumnType type = column.type();
    return switch (rule.form()) {
      case NOT_NULL -> List.of(new Mark(NotNull.class));
      case UNIQUE -> List.of(new Mark(Unique.class));
      case ONE_OF ->
          type.isText() || type.isInteger()
              ? List.of(new Mark(OneOf.class).with("value", requireNonNull(rule.values())))
              : List.of();
      case RANGE ->
          type.isNumber() || type == ColumnType.Scalar.DATE
              ? Stream.concat(
                      Stream.ofNullable(rule.min())
                          .map(min -> new Mark(Min.class).with("value", min)),
                      Stream.ofNullable(rule.max())
                          .map(max -> new Mark(Max.class).with("value", max)))
                  .toList()
              : List.of();
      case LENGTH ->
          type.isText()
                  && Stream.of(rule.min(), rule.max())
                      .allMatch(bound -> bound == null || bound.matches("[0-9]{1,9}"))
              ? List.of(
                  new Mark(Length.class)
                      .withAny("min", whole(rule.min()))
                      .withAny("max", whole(rule.max())))
              : List.of();
      case CHECK, QUERY -> List.of();
    };
  }

  private static @Nullable Integer whole(@Nullable String digits) {
    return digits == null ? null : Integer.valueOf(digits);
  }

  private void audit(SurveyedRule rule, String query, boolean checked) {
    put(
        rule,
        null,
        new Mark(Audit.class)
            .with("name", name(rule, List.of()))
            .withAny("checked", checked ? null : false)
            .with("query", query.contains("\n") ? query + "\n" : query));
  }

  private String name(SurveyedRule rule, List<DraftedColumn> columns) {
    String wanted =
        Stream.concat(columns.stream().map(DraftedColumn::name), Stream.of(rule.name()))
            .collect(joining("_"))
            .replaceAll("\\W", "_");
    return JavaNames.free(wanted, JavaNames.LONGEST, name -> names.add(Identifiers.snake(name)));
  }

  private void put(SurveyedRule rule, @Nullable DraftedColumn column, Mark mark) {
    List<Mark> marks =
        column == null
            ? ofRecord
            : byColumn.computeIfAbsent(column.name(), unused -> new ArrayList<>());
    long repeat = marks.stream().filter(other -> other.type() == mark.type()).count();
    byPlace.put(
        (column == null ? null : column.component()) + "@" + mark.type().getSimpleName() + repeat,
        rule);
    marks.add(mark.withAny("onFail", rule.blocking() ? null : OnFail.WARN));
  }
}
