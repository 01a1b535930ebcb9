package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.grainline.Project;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.sync.Folders;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Builds projects into jars as a build tool does, with the processor writing through the Filer. */
public record Jars(Path folder) {
  /** What javac said, and where it wrote. */
  public record Build(List<String> messages, Path root) {
    /** Asserts that javac said nothing, and packs the classes. */
    public Path jar() {
      assertThat(messages).isEmpty();
      Path jar = root.resolve("project.jar");
      int code =
          java.util.spi.ToolProvider.findFirst("jar")
              .orElseThrow()
              .run(System.out, System.err, "cf", jar.toString(), "-C", classes().toString(), ".");
      assertThat(code).isEqualTo(0);
      return jar;
    }

    public Path classes() {
      return root.resolve("classes");
    }

    /** Asserts that javac said nothing, and gives the SQLMesh project's files. */
    public SortedMap<String, String> files() throws IOException {
      assertThat(messages).isEmpty();
      return Folders.contents(root.resolve("generated/sqlmesh"));
    }

    /** Asserts that there is one error, and no output. */
    public String error() {
      assertThat(messages).hasSize(1);
      assertThat(Files.exists(root.resolve("generated/sqlmesh"))).isFalse();
      return messages.get(0);
    }
  }

  /** Compiles a sample in the form of {@link Sample#files}. */
  public Build build(String sample, Path... classPath) throws IOException {
    return javac(
        Files.createTempDirectory(folder, "build"),
        Sample.files(sample),
        "-cp",
        path(annotations(), classPath));
  }

  /** The same for the files under a source root. */
  public Build build(Path sourceRoot) throws IOException {
    Map<String, String> sources = new HashMap<>();
    Folders.contents(sourceRoot)
        .forEach((path, text) -> sources.put(path.replaceFirst("\\.java$", ""), text));
    return javac(Files.createTempDirectory(folder, "build"), sources, "-cp", path(annotations()));
  }

  /** The same for a named module, with all that it needs on the module path. */
  public Build buildModule(String moduleInfo, String sample, Path... modulePath)
      throws IOException {
    Map<String, String> sources = new HashMap<>(Sample.files(sample));
    sources.remove("shop/Sample");
    sources.put("module-info", moduleInfo);
    return javac(
        Files.createTempDirectory(folder, "module"),
        sources,
        "-p",
        path(annotationsModule(), modulePath),
        "-cp",
        folder.resolve("nothing").toString());
  }

  /** Compiles some sources into the output of an earlier build. */
  public static Build again(Build earlier, String sample, String... options) throws IOException {
    return javac(
        earlier.root(),
        Sample.files(sample),
        Stream.concat(Stream.of("-cp", path(annotations(), earlier.classes())), Stream.of(options))
            .toArray(String[]::new));
  }

  /** Compiles one file of an earlier build again, as an IDE does after an edit. */
  public static Build alone(Build earlier, String file, String text) throws IOException {
    return javac(
        earlier.root(),
        Map.of(file.replaceFirst("\\.java$", ""), text),
        "-cp",
        path(annotations(), earlier.classes()));
  }

  private static Build javac(Path root, Map<String, String> sources, String... more)
      throws IOException {
    List<String> options = new ArrayList<>(List.of(more));
    options.addAll(
        List.of(
            "-d",
            Files.createDirectories(root.resolve("classes")).toString(),
            "-s",
            Files.createDirectories(root.resolve("generated")).toString()));
    List<Path> files = new ArrayList<>();
    for (Map.Entry<String, String> source : sources.entrySet()) {
      files.add(Folders.put(root, "src/" + source.getKey() + ".java", source.getValue()));
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, null, UTF_8)) {
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              null,
              manager,
              diagnostics,
              options,
              null,
              manager.getJavaFileObjectsFromPaths(files));
      task.setProcessors(List.of(new GrainlineProcessor()));
      task.call();
    }
    return new Build(
        diagnostics.getDiagnostics().stream()
            .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
            .toList(),
        root);
  }

  private static Path annotations() {
    return Path.of(
        URI.create(Project.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  /** From source, because the tests' own copy may be on a class path with no module-info. */
  private Path annotationsModule() throws IOException {
    Path module = folder.resolve("annotations");
    if (!Files.exists(module)) {
      Path sources = Path.of("../annotations/src/main/java");
      Stream<String> files =
          Folders.contents(sources).keySet().stream().map(file -> sources.resolve(file).toString());
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(
                      null,
                      null,
                      null,
                      Stream.concat(
                              Stream.of(
                                  "-proc:none", "-encoding", "UTF-8", "-d", module.toString()),
                              files)
                          .toArray(String[]::new)))
          .isEqualTo(0);
    }
    return module;
  }

  private static String path(Path first, Path... more) {
    return Stream.concat(Stream.of(first), Stream.of(more))
        .map(Path::toString)
        .collect(joining(File.pathSeparator));
  }
}
