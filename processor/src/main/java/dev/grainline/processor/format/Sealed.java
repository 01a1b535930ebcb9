package dev.grainline.processor.format;

import com.google.gson.JsonElement;
import java.util.Optional;

/**
 * JSON in a jar, with its format's version and a fingerprint. What passes both is as some
 * compilation wrote it, so readers need not doubt any of its fields.
 */
record Sealed(int formatVersion, String fingerprint, JsonElement content) implements StoredForm {
  static String write(StoredForm content, int formatVersion) {
    // Spliced in as text, so that thousands of descriptors are each serialized only once.
    String json = Json.compact(content);
    return ("{\"formatVersion\": " + formatVersion)
        + (", \"fingerprint\": \"" + Fingerprint.sha256(json))
        + ("\", \"content\": " + json + "}\n");
  }

  /** Empty if the text is damaged. */
  static Optional<Sealed> open(String json) {
    return Json.tree(json)
        .flatMap(tree -> Json.parse(tree, Sealed.class))
        .filter(
            envelope ->
                Fingerprint.sha256(String.valueOf(envelope.content)).equals(envelope.fingerprint));
  }

  /** Empty if the content is of another version. */
  <T extends StoredForm> Optional<T> as(int version, Class<T> form) {
    return formatVersion == version ? Json.parse(content, form) : Optional.empty();
  }
}
