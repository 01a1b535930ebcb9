package dev.grainline.processor.sync;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import dev.grainline.processor.format.ManifestFile;
import java.io.IOException;
import java.io.StringReader;
import java.util.Set;

/** What can be made of the text of a {@code grainline.json}. */
sealed interface Manifest {
  int FORMAT_VERSION = ManifestFile.FORMAT_VERSION;
  Gson JSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();

  record Valid(String project, Set<String> files) implements Manifest {}

  record Newer(String formatVersion) implements Manifest {}

  record Corrupt(String cause) implements Manifest {}

  /** Reads no further into a manifest that has just been generated. */
  static String projectOf(String generated) throws IOException {
    JsonReader json = new JsonReader(new StringReader(generated));
    json.beginObject();
    while (!json.nextName().equals("project")) {
      json.skipValue();
    }
    return json.nextString();
  }

  static Manifest parse(String text) {
    JsonElement json;
    try {
      json = JSON.fromJson(text, JsonElement.class);
    } catch (JsonParseException e) {
      return new Corrupt("it is not valid JSON");
    }
    if (!(json instanceof JsonObject root)) {
      return new Corrupt("it holds no JSON object");
    }
    if (!(root.get("formatVersion") instanceof JsonPrimitive version
        && version.isNumber()
        && version.getAsDouble() >= FORMAT_VERSION)) {
      return new Corrupt("it has no valid \"formatVersion\"");
    }
    if (version.getAsDouble() > FORMAT_VERSION) {
      return new Newer(version.getAsString());
    }
    if (!(root.get("project") instanceof JsonPrimitive project && project.isString())) {
      return new Corrupt("it has no valid \"project\"");
    }
    if (!(root.get("files") instanceof JsonObject files)) {
      return new Corrupt("it has no valid \"files\"");
    }
    for (String path : files.keySet()) {
      if (!Layout.isInGeneratedFolder(path)) {
        return new Corrupt("it lists \"" + path + "\", which is outside the generated folders");
      }
    }
    // The history guard goes by them.
    if (root.has("models") && !ManifestFile.isValid(root)) {
      return new Corrupt("it has no valid \"models\"");
    }
    return new Valid(project.getAsString(), Set.copyOf(files.keySet()));
  }
}
