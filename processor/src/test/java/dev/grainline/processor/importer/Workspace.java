package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.cli.Main;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A folder to import into, with the package {@code shop} under {@code src}. */
record Workspace(Path folder, Path project) {
  /** A finished command, with all that it printed. */
  record Result(int code, String output) {
    String succeeded() {
      assertWithMessage(output).that(code).isEqualTo(0);
      return output;
    }

    String failed(int expected) {
      assertWithMessage(output).that(code).isEqualTo(expected);
      return output;
    }
  }

  Workspace(Path folder) {
    this(folder, folder.resolve("sqlmesh"));
  }

  static Result grainline(Object... arguments) {
    StringWriter output = new StringWriter();
    PrintWriter printer = new PrintWriter(output, true);
    int code =
        Main.run(
            printer, printer, Stream.of(arguments).map(Object::toString).toArray(String[]::new));
    return new Result(code, output.toString());
  }

  /** An import asks another process, which lacks the variables that name the test's server. */
  static void pinConnection(LiveProject project) throws IOException {
    Map<String, Object> connection = project.connectionWith(Map.of());
    Path config = project.folder().resolve("config.yaml");
    Files.writeString(
        config,
        Pattern.compile("(\\w+): .*env_var.*")
            .matcher(Files.readString(config))
            .replaceAll(
                line ->
                    "$1: "
                        + (connection.get(line.group(1)) instanceof Double port
                            ? port.intValue()
                            : "'" + connection.get(line.group(1)) + "'")));
    project.reload();
  }

  Result importFrom(Object... arguments) {
    return grainline(
        Stream.concat(
                Stream.of("import", "--to", sources(), "--package", "shop", "--sqlmesh", project),
                Stream.of(arguments))
            .toArray());
  }

  /** Imports the project itself. */
  Result takeOver(Object... arguments) {
    return takeOverWith("../bin/python", arguments);
  }

  Result takeOverWith(Object python, Object... arguments) {
    return grainline(
        Stream.concat(
                Stream.of(
                    "import", project, "--to", sources(), "--package", "shop", "--python", python),
                Stream.of(arguments))
            .toArray());
  }

  Path sources() {
    return folder.resolve("src");
  }

  Path file(String record) {
    return sources().resolve("shop/" + record + ".java");
  }

  /** A record from its first annotation on, as one line. */
  String declaration(String record) throws IOException {
    return Files.readString(file(record))
        .replaceFirst("(?s)^.*?\n(?=@)", "")
        .replaceAll("\\(\n *", "(")
        .replaceAll("\\s+", " ")
        .strip();
  }

  /** Adds a record of the user's, which needs no imports. */
  void add(String record, String text) throws IOException {
    Files.createDirectories(file(record).getParent());
    Files.writeString(
        file(record),
        "package shop; import dev.grainline.*; import java.math.*; import java.time.*;\n" + text);
  }

  /** Compiles to classes, and asserts that neither javac nor Grainline has anything to say. */
  Output compile() throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    List<Output> outputs = new ArrayList<>();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    String classes = Files.createDirectories(folder.resolve("classes")).toString();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
        Stream<Path> walk = Files.walk(sources())) {
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null,
              files,
              diagnostics,
              List.of("-Xlint:all", "-Xdoclint:all,-missing", "-d", classes),
              null,
              files.getJavaFileObjectsFromPaths(walk.filter(Files::isRegularFile).toList()));
      task.setProcessors(List.of(new GrainlineProcessor(null, outputs::add)));
      task.call();
    }
    assertThat(diagnostics.getDiagnostics()).isEmpty();
    return outputs.get(0);
  }
}
