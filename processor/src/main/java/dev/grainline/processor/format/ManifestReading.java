package dev.grainline.processor.format;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What can be made of the manifest among a folder's files. There is no other way to read one.
 *
 * @param manifest as much as could be read
 * @param newerVersion that of {@code grainline.json}, if a later release wrote it
 * @param faults why a file of the manifest is corrupt, by path
 */
public record ManifestReading(
    Manifest manifest, @Nullable String newerVersion, SortedMap<String, String> faults) {
  public static final int VERSION = ManifestV2.VERSION;

  /** Takes texts by path, and looks only at those of the manifest. */
  public static ManifestReading of(Map<String, String> files) {
    String text = files.get(Manifest.PATH);
    if (text == null) {
      return withModels(null, List.of(), files, new TreeMap<>());
    }
    JsonElement json = Json.tree(text).orElse(null);
    if (!(json instanceof JsonObject root)) {
      return corrupt(json == null ? "it is not valid JSON" : "it holds no JSON object", files);
    }
    double version =
        root.get("formatVersion") instanceof JsonPrimitive number && number.isNumber()
            ? number.getAsDouble()
            : 0;
    if (version > VERSION) {
      return new ManifestReading(
          new Manifest(null, Wording.WRITTEN, Set.of(), new TreeMap<>()),
          root.get("formatVersion").getAsString(),
          new TreeMap<>());
    }
    if (version != 1 && version != VERSION) {
      return corrupt(invalid("formatVersion"), files);
    }
    if (!(root.get("project") instanceof JsonPrimitive project && project.isString())) {
      return corrupt(invalid("project"), files);
    }
    return version == 1 ? first(root, files) : second(root, files);
  }

  /** Whether all of it was there and could be read. */
  public boolean isWhole() {
    return manifest.heading() != null && faults.isEmpty() && !manifest.models().isEmpty();
  }

  /** Any files of models beside it are those of an upgrade that did not finish. */
  private static ManifestReading first(JsonObject root, Map<String, String> files) {
    if (!(root.get("files") instanceof JsonObject listed)) {
      return corrupt(invalid("files"), files);
    }
    return outside(listed.keySet())
        .map(fault -> corrupt(fault, files))
        .or(
            () ->
                read(root, ManifestV1.class, ManifestV1::read)
                    .map(manifest -> new ManifestReading(manifest, null, new TreeMap<>())))
        .orElseGet(() -> corrupt(invalid("models"), files));
  }

  private static ManifestReading second(JsonObject root, Map<String, String> files) {
    List<String> shared =
        read(root, ManifestV2.class, stored -> List.copyOf(stored.files())).orElse(null);
    if (shared == null) {
      return corrupt(invalid("files"), files);
    }
    return outside(shared)
        .map(fault -> corrupt(fault, files))
        .or(
            () ->
                read(root, ManifestV2.class, ManifestV2::heading)
                    .map(heading -> withModels(heading, shared, files, new TreeMap<>())))
        .orElseGet(() -> corrupt(invalid("dialect"), files));
  }

  private static ManifestReading corrupt(String cause, Map<String, String> files) {
    return withModels(null, List.of(), files, new TreeMap<>(Map.of(Manifest.PATH, cause)));
  }

  private static ManifestReading withModels(
      Manifest.@Nullable Heading heading,
      List<String> shared,
      Map<String, String> files,
      SortedMap<String, String> faults) {
    Set<String> listed = new HashSet<>(shared);
    SortedMap<String, Manifest.ModelEntry> models = new TreeMap<>();
    files.forEach(
        (path, text) -> {
          // Without grainline.json, what cannot be read may be of a later version, and is let go.
          if (Manifest.holds(path) && !path.equals(Manifest.PATH)) {
            addModel(text, listed, models)
                .filter(fault -> heading != null)
                .ifPresent(fault -> faults.put(path, fault));
          }
        });
    return new ManifestReading(
        new Manifest(heading, Wording.WRITTEN, listed, models), null, faults);
  }

  /** Gives the fault that kept it from being added. */
  private static Optional<String> addModel(
      String text, Set<String> listed, Map<String, Manifest.ModelEntry> models) {
    record Described(String table, Manifest.ModelEntry entry, List<String> files) {}
    JsonElement json = Json.tree(text).orElse(null);
    if (json == null) {
      return Optional.of("it is not valid JSON");
    }
    Described model =
        read(
                json,
                ManifestV2.ModelForm.class,
                form ->
                    new Described(
                        requireNonNull(form.table()), form.read(), List.copyOf(form.files())))
            .orElse(null);
    if (model == null) {
      return Optional.of("it does not describe a model");
    }
    Optional<String> fault = outside(model.files());
    if (fault.isEmpty()) {
      listed.addAll(model.files());
      models.put(model.table(), model.entry());
    }
    return fault;
  }

  private static <F extends StoredForm, T> Optional<T> read(
      JsonElement json, Class<F> form, Function<F, T> meaning) {
    return Json.parse(json, form).flatMap(stored -> Json.attempt(() -> meaning.apply(stored)));
  }

  private static Optional<String> outside(Collection<String> paths) {
    return paths.stream()
        .filter(path -> !Manifest.isInGeneratedFolder(path))
        .findFirst()
        .map(path -> "it lists \"" + path + "\", which is outside the generated folders");
  }

  private static String invalid(String field) {
    return "it has no valid \"" + field + "\"";
  }
}
