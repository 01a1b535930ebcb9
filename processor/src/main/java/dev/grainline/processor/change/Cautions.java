package dev.grainline.processor.change;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.manifest.Fingerprint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the next plan does that an edit's author may not expect, though it is no reason to refuse.
 */
public final class Cautions {
  private static final String BY_TIME = "INCREMENTAL_BY_TIME_RANGE";

  private Cautions() {}

  public static List<String> of(CheckedIn checkedIn, Map<String, String> generated) {
    if (checkedIn.files().entrySet().stream()
        .noneMatch(
            file ->
                file.getKey().startsWith("models/")
                    && Fingerprint.isStamped(file.getValue())
                    && !file.getValue().equals(generated.get(file.getKey())))) {
      return List.of();
    }
    Set<String> cautions = new LinkedHashSet<>();
    for (CheckedIn side : checkedIn.sides()) {
      Revision before = new Revision(side.files());
      Revision after = new Revision(side.with(generated));
      rescheduled(side, before, after).ifPresent(cautions::add);
      rebuilt(before, after).ifPresent(cautions::add);
    }
    return List.copyOf(cautions);
  }

  private static Optional<String> rebuilt(Revision before, Revision after) {
    List<String> models =
        new Plan(before, after)
            .backfills().stream()
                .filter(backfill -> backfill.work() == Explanation.Work.ALL_INTERVALS)
                .map(Explanation.Backfill::model)
                .filter(name -> before.has(name) && before.model(name).kind().equals(BY_TIME))
                .toList();
    return listed(
        "The next plan builds these time-incremental models again from their start:",
        models,
        "If one holds rows that its input no longer has, keep its table with `sqlmesh plan"
            + " --forward-only`.");
  }

  /** The models that took their schedule from the configuration, and now state another. */
  private static Optional<String> rescheduled(CheckedIn side, Revision before, Revision after) {
    Set<String> keys = new HashSet<>(ModelDefaults.of(side.files()).keySet());
    keys.remove("start");
    if (keys.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> files = new HashMap<>(side.files());
    files.keySet().removeAll(ModelDefaults.FILES);
    Revision stated = new Revision(files);
    List<String> models =
        before.names().stream()
            .filter(name -> after.has(name) && after.owner(name).equals(name))
            .filter(
                name ->
                    keys.stream()
                        .filter(key -> !stated.model(name).properties().containsKey(key))
                        .anyMatch(
                            key ->
                                !before
                                    .model(name)
                                    .plain(key)
                                    .equals(after.model(name).plain(key))))
            .toList();
    return listed(
        "These models took their schedule from model_defaults, which does not apply to them any"
            + " more:",
        models,
        "To keep it, give the cron in @Scheduled on the package, and a cron_tz or interval_unit in"
            + " @Property; then write again.");
  }

  private static Optional<String> listed(String head, List<String> models, String advice) {
    return models.isEmpty()
        ? Optional.empty()
        : Optional.of(models.stream().collect(joining("\n  ", head + "\n  ", "\n" + advice)));
  }
}
