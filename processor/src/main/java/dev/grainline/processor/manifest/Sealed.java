package dev.grainline.processor.manifest;

import com.google.gson.JsonElement;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * JSON in a jar, with its format's version and a fingerprint. What passes both is as some
 * compilation wrote it, so readers need not doubt any of its fields.
 */
final class Sealed {
  /** To be raised with any change to the records that are written. */
  private static final int FORMAT_VERSION = 1;

  private Sealed() {}

  static String write(Record content) {
    // Spliced in as text, so that thousands of descriptors are each serialized only once.
    String json = Json.compact(content);
    return ("{\"formatVersion\": " + FORMAT_VERSION)
        + (", \"fingerprint\": \"" + Fingerprint.sha256(json))
        + ("\", \"content\": " + json + "}\n");
  }

  /** Empty if the text is damaged or of another format. */
  static <T extends Record> Optional<T> read(String json, Class<T> type) {
    return Json.parse(json, Envelope.class)
        .filter(
            envelope ->
                envelope.formatVersion() == FORMAT_VERSION
                    && Fingerprint.sha256(String.valueOf(envelope.content()))
                        .equals(envelope.fingerprint()))
        .flatMap(
            envelope ->
                Optional.ofNullable(envelope.content())
                    .flatMap(content -> Json.parse(content, type)));
  }

  private record Envelope(
      int formatVersion, @Nullable String fingerprint, @Nullable JsonElement content) {}
}
