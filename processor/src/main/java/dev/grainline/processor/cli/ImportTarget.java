package dev.grainline.processor.cli;

import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.importer.SourceRoot;
import dev.grainline.processor.javagen.RecordDraft;
import dev.grainline.processor.javagen.RecordSource;
import dev.grainline.processor.project.ConfigFile;
import dev.grainline.processor.sqlmesh.StarterConfig;
import dev.grainline.processor.sync.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Where {@code import} writes: a package under a source root, and a SQLMesh project. */
record ImportTarget(Path root, String packageName, Path project) {
  private static final String PACKAGE_INFO = "package-info.java";

  Dialect configuredDialect() throws IOException, Refusal {
    String name = ConfigFile.dialect(project).orElse(EngineProfile.DEFAULT.name());
    return Stream.of(Dialect.values())
        .filter(known -> known.name().equalsIgnoreCase(name.replaceFirst("[ ,}].*", "")))
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "The project in %s has the dialect %s, which Grainline does not write. Choose one with --dialect."
                        .formatted(project, name)));
  }

  /** SQLMesh runs in its project, so a relative path must start there. */
  String fromProject(String file) {
    // Not a Path until the wildcards are gone, which Windows would refuse.
    String fixed = file.replaceFirst("(?s)[^/\\\\]*[*?].*", "");
    Path path = Path.of(fixed);
    String start =
        (path.isAbsolute()
                ? path
                : project
                    .toAbsolutePath()
                    .normalize()
                    .relativize(path.toAbsolutePath().normalize()))
            .toString();
    return Stream.of(start, file.substring(fixed.length()))
        .filter(part -> !part.isEmpty())
        .collect(joining("/"))
        .replace(File.separatorChar, '/');
  }

  /** Writes all that is missing, or nothing if a file differs. Gives a line for each file. */
  List<String> write(
      List<RecordDraft> records, Dialect dialect, Optional<Path> duckDbFile, Consumer<String> notes)
      throws IOException, Refusal {
    RecordSource source = new RecordSource(packageName);
    Path folder = root.resolve(packageName.replace('.', '/'));
    SortedMap<Path, String> files = new TreeMap<>();
    records.forEach(
        record -> files.put(folder.resolve(record.name() + ".java"), source.text(record)));
    if (new SourceRoot(root).projectDeclaration().isEmpty()) {
      String name =
          ConfigFile.project(project)
              .orElse(packageName.substring(packageName.lastIndexOf('.') + 1));
      if (Files.exists(folder.resolve(PACKAGE_INFO))) {
        notes.accept(
            "Add @Project(name = \"%s\", dialect = Dialect.%s) to %s."
                .formatted(name, dialect, folder.resolve(PACKAGE_INFO)));
      } else {
        files.put(folder.resolve(PACKAGE_INFO), source.packageInfo(name, dialect, null, List.of()));
      }
      if (duckDbFile.isPresent()
          && dialect == EngineProfile.EMBEDDED
          && !ConfigFile.exists(project)) {
        files.put(
            project.resolve("config.yaml"),
            StarterConfig.ofDuckDbFile(name, fromProject(duckDbFile.get().toString())));
      }
    }
    if (duckDbFile.isPresent() && !files.containsKey(project.resolve("config.yaml"))) {
      notes.accept(
          "The project in %s must have %s as its database."
              .formatted(project, fromProject(duckDbFile.get().toString())));
    }
    SourceRoot.refuseToOverwrite(files);
    return SourceRoot.add(files);
  }
}
