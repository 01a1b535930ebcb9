package dev.grainline.internal.types;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats of data files. */
public enum FileFormat {
  CSV("csv tsv"),
  JSON("json jsonl ndjson"),
  PARQUET("parquet");

  private final String extensions;

  FileFormat(String extensions) {
    this.extensions = extensions;
  }

  /** By extension, which that of a compression may follow. */
  public static Optional<FileFormat> of(String path) {
    String name = path.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zst)$", "");
    return Stream.of(values())
        .filter(format -> format.own().anyMatch(extension -> name.endsWith("." + extension)))
        .findFirst();
  }

  public static List<String> extensions() {
    return Stream.of(values()).flatMap(FileFormat::own).sorted().toList();
  }

  private Stream<String> own() {
    return Stream.of(extensions.split(" ", -1));
  }
}
