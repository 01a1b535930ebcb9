package dev.grainline.processor.takeover;

import static java.util.Objects.requireNonNull;

import dev.grainline.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table, and what has been settled so far about the record that stands for it. */
final class Candidate {
  /** What becomes of it, the best first. */
  enum Fate {
    /** The record replaces its file. */
    TAKEN,
    /** It stays, and a managed source with its declared grain stands for it. */
    MANAGED,
    /** The same, without a grain. */
    MANAGED_BARE,
    /** It stays, and no new record stands for it. */
    UNDECLARED
  }

  /** Where its key comes from. */
  enum KeyOrigin {
    UNDECIDED,
    DECLARED,
    DERIVED,
    NONE
  }

  final SurveyedModel model;
  final String packageName;
  final String simpleName;
  final List<DraftedColumn> columns;

  Fate fate = Fate.TAKEN;

  /** Why it is not taken, to follow the word "since". */
  @Nullable String obstacle;

  KeyOrigin keyOrigin = KeyOrigin.UNDECIDED;
  List<String> key = List.of();

  /** Whether it is written as a mapping; if not, {@link #way} picks its query. */
  boolean maps;

  int way;

  /** The rules that the compiler did not take as they were first written, and how often. */
  final Map<ModelFacts.SurveyedRule, Integer> refusedRules = new HashMap<>();

  final SortedSet<String> suppressed = new TreeSet<>();
  final Set<String> findings = new LinkedHashSet<>();
  final Set<String> notes = new LinkedHashSet<>();

  Candidate(SurveyedModel model, String packageName, String simpleName, Dialect dialect) {
    this.model = model;
    this.packageName = packageName;
    this.simpleName = simpleName;
    List<String> obstacles = new ArrayList<>(Stream.ofNullable(model.obstacle()).toList());
    this.columns = DraftedColumn.of(model, dialect, obstacles::add);
    ModelFacts facts = model.definition();
    if (model.generated()) {
      fate = Fate.UNDECLARED;
    } else if (facts == null || !obstacles.isEmpty()) {
      leave(obstacles.isEmpty() ? "the project does not declare it" : obstacles.get(0));
    } else {
      maps = facts.mapping() != null;
      declaredKey(facts.key().isEmpty() ? model.grains() : List.of(facts.key()));
    }
  }

  String record() {
    return packageName + "." + simpleName;
  }

  boolean isTaken() {
    return fate == Fate.TAKEN;
  }

  /** Only one that is taken has them. */
  ModelFacts facts() {
    return requireNonNull(model.definition());
  }

  Optional<ModelFacts.QueryText> query() {
    return isTaken() && !maps ? facts().queries().stream().skip(way).findFirst() : Optional.empty();
  }

  Optional<DraftedColumn> column(String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }

  void leave(String why) {
    fate = columns.isEmpty() ? Fate.UNDECLARED : Fate.MANAGED;
    obstacle = why;
    suppressed.clear();
    findings.clear();
    notes.clear();
    key = List.of();
    declaredKey(model.grains());
  }

  void settleKey(KeyOrigin origin, List<String> columnNames) {
    keyOrigin = origin;
    key = columnNames;
  }

  private void declaredKey(List<List<String>> grains) {
    grains.stream()
        .filter(
            grain ->
                grain.stream()
                    .allMatch(
                        name ->
                            column(name).filter(column -> column.type().canBeKey()).isPresent()))
        .findFirst()
        .ifPresentOrElse(
            grain -> settleKey(KeyOrigin.DECLARED, grain),
            () ->
                grains.stream()
                    .findFirst()
                    .ifPresent(
                        grain ->
                            notes.add(
                                "Its grain (%s) names a column that it lacks, or whose type cannot be part of a key."
                                    .formatted(String.join(", ", grain)))));
  }
}
