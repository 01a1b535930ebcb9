package dev.grainline.processor.sqlmesh.plan;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.ManifestFile;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the next plan does that an edit's author may not expect, though it is no reason to refuse.
 */
public final class Cautions {
  private static final String BY_TIME = "INCREMENTAL_BY_TIME_RANGE";

  private static final Map<String, Pattern> RECASED =
      Map.of(
          "duckdb", Pattern.compile("upper\\("), "postgres", Pattern.compile("(upper|lower)\\("));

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
      recased(side, before, after).ifPresent(cautions::add);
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

  /** The keys whose letter case a release without the tag {@code grainline} left to the engine. */
  private static Optional<String> recased(CheckedIn side, Revision before, Revision after) {
    String dialect = side.manifest().map(ManifestFile::dialect).orElse("");
    Pattern changed = RECASED.get(dialect);
    List<String> models =
        before.names().stream()
            .filter(
                name ->
                    changed != null
                        && after.has(name)
                        && LoadedModel.isStateful(after.model(name).kind()))
            .filter(name -> !before.model(name).plain("tags").contains("grainline"))
            .filter(
                name ->
                    before.entry(name).stream()
                        .flatMap(entry -> entry.columns().stream())
                        .flatMap(column -> Stream.ofNullable(column.keyRecipes()))
                        .flatMap(List::stream)
                        .anyMatch(changed.asPredicate()))
            .toList();
    return listed(
        "@Upper and @Lower now go letter by letter on every engine, and make the keys of these"
            + " models:",
        models,
        "A stored key that came from a letter such as the German sharp s, a dotted I or a final"
            + " sigma will not match its next load. If you have such keys, keep them with"
            + " @Sql(\"upper(column)\").");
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
