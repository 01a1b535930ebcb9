package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.name;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.format.Bundled;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Python files under {@code macros/}. A macro is emitted only if a model calls it. */
enum MacroFile {
  INDEX,
  SEED_TEXT,
  FILES,
  READERS,
  SOURCE,
  HISTORY,
  /** No macro, nor are those after it: SQLMesh runs them when it loads the project. */
  VERSION,
  FOLDER,
  LOADING,
  GUARDS,
  AUDITS,
  FIRST_INTERVAL,
  LAMBDAS;

  static final List<MacroFile> ALWAYS = List.of(VERSION, FOLDER, LOADING, GUARDS, AUDITS);

  /** Adds the macro's file, and gives a call with the texts as arguments. */
  String use(Map<String, String> files, List<String> arguments) {
    addTo(files);
    return "@"
        + macro()
        + arguments.stream().map(Quoting::property).collect(joining(", ", "(", ")"));
  }

  void addTo(Map<String, String> files) {
    files.computeIfAbsent(path(), unused -> source());
  }

  String path() {
    return "macros/" + macro() + ".py";
  }

  private String macro() {
    return "grainline_" + name().toLowerCase(Locale.ROOT);
  }

  String source() {
    return Bundled.text(MacroFile.class, macro() + ".py");
  }
}
