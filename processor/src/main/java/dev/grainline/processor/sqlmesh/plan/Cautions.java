package dev.grainline.processor.sqlmesh.plan;

import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineTrait;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.ShellWord;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the next plan does that an edit's author may not expect, though it is no reason to refuse.
 */
public final class Cautions {

  private Cautions() {}

  /** The folder is named in the commands that they give. */
  public static List<String> of(CheckedIn checkedIn, Output output, Path folder) {
    if (checkedIn.files().entrySet().stream()
        .noneMatch(
            file ->
                (file.getKey().startsWith("models/") || file.getKey().startsWith("macros/"))
                    && Fingerprint.isStamped(file.getValue())
                    && !file.getValue().equals(output.files().get(file.getKey())))) {
      return List.of();
    }
    Set<String> cautions = new LinkedHashSet<>();
    for (CheckedIn side : checkedIn.sides()) {
      if (!mayHaveAny(side)) {
        continue;
      }
      Revision before = side.before();
      Revision after = side.after(output);
      rescheduled(side, before, after).ifPresent(cautions::add);
      rebuilt(before, after, folder).ifPresent(cautions::add);
      recased(output.warehouse().settings().dialect(), before, after).ifPresent(cautions::add);
    }
    return List.copyOf(cautions);
  }

  /** To load every model twice takes seconds, and each caution needs a word that shows without. */
  private static boolean mayHaveAny(CheckedIn side) {
    return !scheduleKeys(side).isEmpty()
        || says(side, path -> path.startsWith("models/"), LoadedModel.BY_TIME)
        || says(side, Manifest::holds, "UPPER")
        || says(side, Manifest::holds, "LOWER");
  }

  private static boolean says(CheckedIn side, Predicate<String> paths, String word) {
    return List.copyOf(side.files().entrySet()).parallelStream()
        .anyMatch(
            file ->
                paths.test(file.getKey())
                    && file.getValue().toUpperCase(Locale.ROOT).contains(word));
  }

  private static Set<String> scheduleKeys(CheckedIn side) {
    Set<String> keys = new HashSet<>(UserConfig.schedule(side.files()).keySet());
    keys.remove("start");
    return keys;
  }

  private static Optional<String> rebuilt(Revision before, Revision after, Path folder) {
    List<String> models =
        new Plan(before, after)
            .backfills().stream()
                .filter(backfill -> backfill.work() == Explanation.Work.ALL_INTERVALS)
                .map(Explanation.Backfill::model)
                .filter(
                    name ->
                        before.has(name) && before.model(name).kind().equals(LoadedModel.BY_TIME))
                .toList();
    return listed(
        "The next plan builds these time-incremental models again from their start:",
        models,
        "If one holds rows that its input no longer has, keep its table with this plan in place of"
            + " the usual one:\n  cd "
            + ShellWord.ofPath(folder.toString())
            + " && sqlmesh plan --forward-only");
  }

  /** The keys whose letter case a release without the tag {@code grainline} left to the engine. */
  private static Optional<String> recased(Dialect dialect, Revision before, Revision after) {
    Predicate<String> changed =
        recipe ->
            (recipe.contains("upper(") && EngineTrait.HAS_OWN_CAPITALS.on(dialect))
                || (recipe.contains("lower(") && EngineTrait.HAS_OWN_SMALL_LETTERS.on(dialect));
    List<String> models =
        before.names().stream()
            .filter(name -> after.has(name) && LoadedModel.isStateful(after.model(name).kind()))
            .filter(name -> !before.model(name).plain("tags").contains("grainline"))
            .filter(
                name ->
                    before.entry(name).stream()
                        .flatMap(entry -> entry.columns().stream())
                        .flatMap(column -> column.keyRecipes().stream())
                        .anyMatch(changed))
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
    Set<String> keys = scheduleKeys(side);
    if (keys.isEmpty()) {
      return Optional.empty();
    }
    Map<String, String> files = new HashMap<>(side.files());
    files.keySet().removeAll(UserConfig.FILES);
    Revision stated = new Revision(files, side.manifest());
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
