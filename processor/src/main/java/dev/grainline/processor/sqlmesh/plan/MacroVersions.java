package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.processor.format.Fingerprint;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * SQLMesh versions a model with the macros that it calls, so an edit of one is an edit of the
 * model.
 */
final class MacroVersions {
  private static final Pattern DEFINITION = Pattern.compile("(?m)^def ((?:gl|grainline)_\\w+)");
  private static final Pattern CALL = Pattern.compile("@(?:gl|grainline)_\\w+");

  private final Map<String, String> versions = new HashMap<>();

  /**
   * Only the generated files count, and of their macros not those that SQLMesh takes for metadata.
   */
  MacroVersions(Stream<String> files, Collection<String> metadata) {
    files.forEach(
        text ->
            Fingerprint.of(text)
                .ifPresent(
                    version ->
                        DEFINITION
                            .matcher(text)
                            .results()
                            .forEach(macro -> versions.put("@" + macro.group(1), "_" + version))));
    metadata.forEach(versions::remove);
  }

  /** The model's text, with the version of each macro in its name. */
  String named(String model) {
    return CALL.matcher(model)
        .replaceAll(call -> call.group() + versions.getOrDefault(call.group(), ""));
  }
}
