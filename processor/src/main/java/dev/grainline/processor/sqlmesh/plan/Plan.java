package dev.grainline.processor.sqlmesh.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code sqlmesh plan} makes of an edit in production, by the rules of its plan builder. */
final class Plan {
  private static final String NO_START = "none";

  /** SQLMesh's categories. */
  enum Category {
    ADDED,
    BREAKING,
    NON_BREAKING,
    INDIRECT_BREAKING,
    INDIRECT_NON_BREAKING,
    METADATA;

    boolean breaks() {
      return this == ADDED || this == BREAKING || this == INDIRECT_BREAKING;
    }
  }

  /**
   * The fate of a model that differs, itself or through a parent.
   *
   * @param forwardOnly whether it keeps its table
   * @param allForwardOnly whether that also holds for all that differs upstream
   */
  record Categorized(Category category, boolean forwardOnly, boolean allForwardOnly) {}

  private final Revision before;
  private final Revision after;
  private final Map<String, Categorized> steps = new LinkedHashMap<>();
  private final Map<String, String> startsBefore;
  private final Map<String, String> startsAfter;

  Plan(Revision before, Revision after) {
    this.before = before;
    this.after = after;
    this.startsBefore = starts(before);
    this.startsAfter = starts(after);
    after.buildOrder().forEach(name -> step(name).ifPresent(step -> steps.put(name, step)));
  }

  /** In the order of building. */
  Map<String, Categorized> steps() {
    return steps;
  }

  private Optional<Categorized> step(String name) {
    List<Categorized> parents =
        after.parents(name).stream().map(steps::get).filter(Objects::nonNull).toList();
    boolean upstreamForwardOnly = parents.stream().allMatch(Categorized::allForwardOnly);
    if (!before.has(name)) {
      return Optional.of(new Categorized(Category.ADDED, false, false));
    }
    LoadedModel was = before.model(name);
    LoadedModel now = after.model(name);
    if (!now.hasDataOf(was)) {
      boolean newTable = needsNewTable(was, now);
      boolean forwardOnly = now.isForwardOnly() && !newTable;
      return Optional.of(
          new Categorized(
              newTable || breaks(was, now) ? Category.BREAKING : Category.NON_BREAKING,
              forwardOnly,
              forwardOnly && upstreamForwardOnly));
    }
    // Another project's model is in neither revision, and is a parent all the same.
    boolean rewired =
        !before.parents(name).equals(after.parents(name))
            || !was.mentions().containsAll(now.dependsOn())
            || !now.mentions().containsAll(was.dependsOn());
    if (parents.stream().allMatch(parent -> parent.category() == Category.METADATA)
        && !(rewired && parents.isEmpty())) {
      return parents.isEmpty() && now.source().equals(was.source())
          ? Optional.empty()
          : Optional.of(new Categorized(Category.METADATA, false, false));
    }
    boolean forwardOnly = now.isForwardOnly() || (!parents.isEmpty() && upstreamForwardOnly);
    boolean breaks =
        parents.isEmpty() || parents.stream().anyMatch(parent -> parent.category().breaks());
    return Optional.of(
        new Categorized(
            breaks ? Category.INDIRECT_BREAKING : Category.INDIRECT_NON_BREAKING,
            forwardOnly,
            forwardOnly && upstreamForwardOnly));
  }

  private static boolean needsNewTable(LoadedModel was, LoadedModel now) {
    return !was.kind().equals(now.kind())
        && !(LoadedModel.isStateful(was.kind()) && LoadedModel.isStateful(now.kind()));
  }

  private static boolean breaks(LoadedModel was, LoadedModel now) {
    if (Stream.of("lookback", "path")
        .anyMatch(
            key -> !Objects.equals(was.kindSettings().get(key), now.kindSettings().get(key)))) {
      return true;
    }
    return now.query().isEmpty()
        ? !now.columns().entrySet().containsAll(was.columns().entrySet())
        : !Additions.only(was.query(), now.query());
  }

  /** The models that the plan computes, in order. */
  List<Explanation.Backfill> backfills() {
    List<Explanation.Backfill> backfills = new ArrayList<>();
    steps.forEach(
        (name, step) ->
            work(name, step)
                .ifPresent(work -> backfills.add(new Explanation.Backfill(name, work))));
    return backfills;
  }

  private Optional<Explanation.Work> work(String name, Categorized step) {
    LoadedModel model = after.model(name);
    boolean view = model.kind().equals(LoadedModel.VIEW);
    boolean newVersion =
        !step.forwardOnly()
            && switch (step.category()) {
              case METADATA -> false;
              case INDIRECT_NON_BREAKING -> view;
              case ADDED, BREAKING, NON_BREAKING, INDIRECT_BREAKING -> true;
            };
    if (!newVersion && !startsEarlier(name)) {
      return Optional.empty();
    }
    if (model.kind().equals(LoadedModel.EXTERNAL)) {
      return model.properties().containsKey("audits")
          ? Optional.of(Explanation.Work.AUDITS)
          : Optional.empty();
    }
    if (view) {
      return Optional.of(Explanation.Work.VIEW);
    }
    if (model.kind().equals(LoadedModel.BY_TIME)) {
      return Optional.of(
          newVersion ? Explanation.Work.ALL_INTERVALS : Explanation.Work.EARLIER_INTERVALS);
    }
    return Optional.of(
        !newVersion && model.isForwardOnly() ? Explanation.Work.ONE_LOAD : Explanation.Work.TABLE);
  }

  private boolean startsEarlier(String name) {
    return startsAfter
            .getOrDefault(name, NO_START)
            .compareTo(startsBefore.getOrDefault(name, NO_START))
        < 0;
  }

  /** A model with no start has the earliest of its parents. ISO dates sort as text. */
  private static Map<String, String> starts(Revision revision) {
    Map<String, String> starts = new HashMap<>();
    for (String name : revision.buildOrder()) {
      Optional.ofNullable(revision.model(name).properties().get("start"))
          .map(start -> start.replaceAll("['\"]", ""))
          .or(
              () ->
                  revision.parents(name).stream()
                      .map(starts::get)
                      .filter(Objects::nonNull)
                      .min(Comparator.naturalOrder()))
          .ifPresent(start -> starts.put(name, start));
    }
    return starts;
  }
}
