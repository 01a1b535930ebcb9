package dev.grainline.processor.format;

import dev.grainline.Dialect;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.run.Records;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A project in {@code released/1}: its records, and the folder that the first release wrote. */
public record Released(String name, Dialect dialect) {
  public static final Released KEYS = new Released("keys", Dialect.DUCKDB);

  /** In the form of {@link Sample#files}. */
  public String records() {
    return Sample.resource("released/1/" + name + ".records.txt");
  }

  public SortedMap<String, String> files() {
    String all =
        Sample.resource(
            "released/1/" + name + "." + dialect.name().toLowerCase(Locale.ROOT) + ".txt");
    SortedMap<String, String> files = new TreeMap<>();
    for (String file : all.substring("## ".length()).split("(?m)^## ", -1)) {
      files.put(file.substring(0, file.indexOf('\n')), file.substring(file.indexOf('\n') + 1));
    }
    return files;
  }

  /** Puts the records in {@code src}, and the release's files in {@code sqlmesh}. */
  public void checkOut(Path root) throws IOException {
    for (Map.Entry<String, String> file : Sample.files(records()).entrySet()) {
      Folders.put(root, "src/" + file.getKey() + ".java", file.getValue());
    }
    for (Map.Entry<String, String> file : files().entrySet()) {
      Folders.put(root, "sqlmesh/" + file.getKey(), file.getValue());
    }
  }

  /** What today's processor makes of the records. */
  public Output today() {
    return today(UnaryOperator.identity());
  }

  public Output today(UnaryOperator<String> edit) {
    return Records.compile(dialect, Sample.sources(Sample.files(edit.apply(records()))));
  }
}
