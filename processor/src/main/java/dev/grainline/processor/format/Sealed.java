package dev.grainline.processor.format;

import com.google.gson.JsonElement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * JSON in a jar, with its format's version and a fingerprint. What passes both is as some
 * compilation wrote it, so readers need not doubt any of its fields.
 */
final class Sealed {

  private Sealed() {}

  static String write(Record content, int formatVersion) {
    // Spliced in as text, so that thousands of descriptors are each serialized only once.
    String json = Json.compact(content);
    return ("{\"formatVersion\": " + formatVersion)
        + (", \"fingerprint\": \"" + Fingerprint.sha256(json))
        + ("\", \"content\": " + json + "}\n");
  }

  /** The content; empty if the text is damaged or of another format. */
  static Optional<JsonElement> open(String json, int formatVersion) {
    return Json.parse(json, Envelope.class)
        .filter(
            envelope ->
                envelope.formatVersion() == formatVersion
                    && Fingerprint.sha256(String.valueOf(envelope.content()))
                        .equals(envelope.fingerprint()))
        .map(Envelope::content);
  }

  private record Envelope(
      int formatVersion, @Nullable String fingerprint, @Nullable JsonElement content) {}
}
