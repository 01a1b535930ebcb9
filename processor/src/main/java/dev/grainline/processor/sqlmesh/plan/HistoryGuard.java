package dev.grainline.processor.sqlmesh.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.TargetTool;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.Wording;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sync.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the edits that cost an SCD2 or by-key model what it has accumulated. */
public final class HistoryGuard {
  private HistoryGuard() {}

  /**
   * Refuses such edits.
   *
   * @param allowed the models, as {@code schema.table}, whose history may be lost
   * @return the allowed models that do lose some
   */
  public static List<String> check(CheckedIn checkedIn, Output output, List<String> allowed)
      throws Refusal {
    List<Loss> losses = losses(checkedIn, output);
    List<String> models = losses.stream().map(Loss::model).distinct().toList();
    List<String> refused =
        models.stream()
            .filter(model -> allowed.stream().noneMatch(model::equalsIgnoreCase))
            .toList();
    if (refused.isEmpty()) {
      return models;
    }
    throw new Refusal(
        "Nothing was written, because these edits would lose history:\n"
            + losses.stream()
                .filter(loss -> refused.contains(loss.model()))
                .map(loss -> "  " + loss.model() + ": " + loss.message() + "\n")
                .collect(joining())
            + "If that history may go, or the model was never deployed, run `grainline write` with"
            + models.stream().map(model -> " --allow-history-loss " + model).collect(joining()));
  }

  /**
   * The manifest knows the records, and so the best advice. The models' files are asked as well,
   * because a manifest can be deleted, damaged or taken from one side of a merge.
   */
  public static List<Loss> losses(CheckedIn checkedIn, Output output) {
    Set<Loss> losses = new LinkedHashSet<>();
    List<CheckedIn> sides = checkedIn.sides();
    sides.forEach(side -> losses.addAll(byManifests(side, output)));
    Set<String> known = losses.stream().map(Loss::model).collect(toSet());
    sides.stream()
        .flatMap(side -> byFiles(side.files(), output).stream())
        .filter(loss -> !known.contains(loss.model()))
        .forEach(losses::add);
    return losses.stream().sorted(Comparator.comparing(Loss::model)).toList();
  }

  private static List<Loss> byManifests(CheckedIn side, Output output) {
    if (side.files().entrySet().stream()
        .filter(file -> Manifest.holds(file.getKey()))
        .allMatch(file -> file.getValue().equals(output.files().get(file.getKey())))) {
      return List.of();
    }
    Manifest found = side.manifest();
    return Losses.between(
        StoredTable.of(found), StoredTable.of(Manifest.of(output.warehouse(), found.wording())));
  }

  private static List<Loss> byFiles(Map<String, String> found, Output output) {
    List<StoredTable> before = edited(found, output.files(), Map.of());
    return output.warehouse().settings().target() == TargetTool.SQLMESH
            && before.stream().anyMatch(StoredTable::isStateful)
        ? Losses.between(before, edited(output.files(), found, queries(output.warehouse())))
        : List.of();
  }

  /** The queries of stateful models without this release's respellings, by loaded name. */
  private static Map<String, String> queries(Warehouse warehouse) {
    Map<String, String> queries = new HashMap<>();
    for (Model model : warehouse.models()) {
      if (model.kind().isStateful() && model.body() instanceof Body.FreeQuery query) {
        queries.put(
            Loader.key(model.name().toString()),
            query.sql().parts().stream().map(Wording.FIRST::of).collect(joining()));
      }
    }
    return queries;
  }

  /** The generated models whose file or gate is not the same among the others. */
  private static List<StoredTable> edited(
      Map<String, String> files, Map<String, String> others, Map<String, String> queries) {
    String gate = Companion.STAGED.suffix();
    Map<String, String> edited = new HashMap<>();
    files.forEach(
        (path, text) -> {
          if (path.startsWith("models/")
              && Fingerprint.isStamped(text)
              && !text.equals(others.get(path))) {
            String model = path.replaceFirst("(" + gate + "|" + FileNames.MARK + ")?\\.sql$", "");
            Stream.of(model + ".sql", model + FileNames.MARK + ".sql", model + gate + ".sql")
                .filter(files::containsKey)
                .forEach(file -> edited.put(file, files.get(file)));
          }
        });
    Map<String, LoadedModel> models = Loader.load(edited);
    return models.values().stream()
        .map(
            model ->
                StoredTable.of(model, models.get(model.name() + gate), queries.get(model.name())))
        .toList();
  }
}
