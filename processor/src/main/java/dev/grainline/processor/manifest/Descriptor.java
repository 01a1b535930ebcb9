package dev.grainline.processor.manifest;

import static java.util.stream.Collectors.joining;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.grainline.Dialect;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Warehouse;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a compilation leaves beside each record's class file, for other projects to build on.
 *
 * @param formatVersion raised when an older release could misread the content
 */
public record Descriptor(int formatVersion, Dialect dialect, Relation relation) {
  public static final int FORMAT_VERSION = 1;

  /** Its path in a jar. */
  public static String path(String record) {
    // Not every file system takes a name outside ASCII.
    return "META-INF/grainline/"
        + record
            .chars()
            .mapToObj(c -> c < 128 ? Character.toString(c) : "-" + Integer.toHexString(c))
            .collect(joining())
        + ".json";
  }

  /** The JSON of each of the project's records, by its path in a jar. */
  public static Map<String, String> of(Warehouse warehouse) {
    Map<String, String> files = new TreeMap<>();
    warehouse
        .models()
        .forEach(
            model ->
                files.put(
                    path(model.relation().record()),
                    Json.GSON.toJson(
                            new Descriptor(
                                FORMAT_VERSION, warehouse.settings().dialect(), model.relation()))
                        + "\n"));
    return files;
  }

  /** Empty if the text is damaged or of a later format. */
  public static Optional<Descriptor> parse(String json) {
    try {
      JsonObject tree = JsonParser.parseString(json).getAsJsonObject();
      boolean readable =
          tree.has("relation")
              && tree.get("formatVersion") instanceof JsonPrimitive version
              && version.getAsInt() <= FORMAT_VERSION;
      return readable ? Optional.of(Json.GSON.fromJson(tree, Descriptor.class)) : Optional.empty();
    } catch (JsonParseException | IllegalStateException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
