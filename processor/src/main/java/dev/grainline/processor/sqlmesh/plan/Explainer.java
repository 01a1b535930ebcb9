package dev.grainline.processor.sqlmesh.plan;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.format.Manifest.ModelEntry;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.sqlmesh.plan.Explanation.ModelChange;
import dev.grainline.processor.sqlmesh.plan.Explanation.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what replacing the checked-in files with newly generated ones costs. */
public final class Explainer {
  private final Revision before;
  private final Revision after;
  private final Plan plan;
  private final Impact impact;
  private final List<Loss> losses;

  private Explainer(CheckedIn checkedIn, Output output) {
    before = checkedIn.before();
    after = checkedIn.after(output);
    plan = new Plan(before, after);
    impact = new Impact(after);
    losses = HistoryGuard.losses(checkedIn, output);
  }

  public static Explanation explain(CheckedIn checkedIn, Output output) {
    return new Explainer(checkedIn, output)
        .explanation(MetricChanges.of(checkedIn.files(), output));
  }

  private Explanation explanation(List<Explanation.MetricChange> metrics) {
    List<ModelChange> models = new ArrayList<>();
    plan.steps().forEach((name, step) -> models.add(change(name, step)));
    Stream.concat(
            before.names().stream().filter(name -> !after.has(name)),
            losses.stream().map(Loss::model))
        .distinct()
        .filter(name -> !plan.steps().containsKey(name))
        .forEach(
            name ->
                models.add(
                    whole(
                        before,
                        name,
                        after.has(name) ? Status.DIRECT : Status.REMOVED,
                        Cost.BREAKING)));
    return Explanation.of(models, plan.backfills(), metrics, null);
  }

  private ModelChange whole(Revision revision, String name, Status status, Cost cost) {
    return new ModelChange(
        name,
        record(revision, name),
        status,
        unlessLost(name, cost),
        false,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        reasons(name));
  }

  private ModelChange change(String name, Plan.Categorized step) {
    if (step.category() == Plan.Category.ADDED) {
      return whole(after, name, Status.ADDED, Cost.NON_BREAKING);
    }
    ModelDiff diff =
        new ModelDiff(
            before, after, name, impact, lossesOf(name).map(Loss::column).collect(toSet()));
    boolean direct =
        switch (step.category()) {
          case INDIRECT_BREAKING, INDIRECT_NON_BREAKING -> false;
          case METADATA -> !before.model(name).source().equals(after.model(name).source());
          case ADDED, BREAKING, NON_BREAKING -> true;
        };
    Cost cost =
        step.category().breaks()
            ? Cost.BREAKING
            : step.category() == Plan.Category.METADATA ? Cost.METADATA : Cost.NON_BREAKING;
    return new ModelChange(
        name,
        record(after, name),
        direct ? Status.DIRECT : Status.INDIRECT,
        unlessLost(name, cost),
        step.forwardOnly(),
        after.parents(name).stream().filter(plan.steps()::containsKey).toList(),
        diff.columns(),
        diff.details(),
        diff.feltBy(),
        reasons(name));
  }

  private Stream<Loss> lossesOf(String name) {
    return losses.stream().filter(loss -> loss.model().equals(name));
  }

  private List<String> reasons(String name) {
    return lossesOf(name).map(Loss::message).toList();
  }

  private Cost unlessLost(String name, Cost cost) {
    return reasons(name).isEmpty() ? cost : Cost.LOSES_HISTORY;
  }

  private static @Nullable String record(Revision revision, String name) {
    return revision.entry(name).map(ModelEntry::record).orElse(null);
  }
}
