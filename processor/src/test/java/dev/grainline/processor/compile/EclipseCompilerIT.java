package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.put;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.format.Output;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** ECJ models records in its own way. It must still refuse and emit what javac does. */
@Tag("long")
class EclipseCompilerIT {
  private static final Pattern TAG = Pattern.compile("^\\[([a-z-]+)] ");

  private record Result(List<String> messages, List<Output> outputs) {
    List<String> tags() {
      return messages.stream()
          .flatMap(message -> TAG.matcher(message).results())
          .map(tag -> tag.group(1))
          .toList();
    }
  }

  @TempDir Path work;

  static List<Mistake> mistakes() throws Exception {
    return Mistake.all();
  }

  /** A twin is compiled twice, and differs little from the next. */
  static List<Mistake> everyFifthMistake() throws Exception {
    List<Mistake> all = Mistake.all();
    return IntStream.range(0, all.size()).filter(i -> i % 5 == 0).mapToObj(all::get).toList();
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void reportsTheMistake(Mistake mistake) throws IOException {
    Result result = compile(mistake.wrong());

    assertWithMessage("%s: %s", mistake, result.messages())
        .that(result.tags())
        .containsExactlyElementsIn(mistake.places().stream().map(Mistake.Place::tag).toList());
  }

  @ParameterizedTest
  @MethodSource("everyFifthMistake")
  void emitsWhatJavacEmitsForItsTwin(Mistake mistake) throws IOException {
    Result result = compile(mistake.right());

    assertWithMessage("%s: %s", mistake, result.messages()).that(result.tags()).isEmpty();
    assertThat(result.outputs().stream().map(Output::files).toList())
        .containsExactly(Sample.compile(mistake.right()).clean().files());
  }

  private Result compile(String sample) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Map.Entry<String, String> file : Sample.withShop(Sample.files(sample)).entrySet()) {
      sources.add(put(work, file.getKey() + ".java", file.getValue()));
    }
    String out = Files.createDirectory(work.resolve("out")).toString();
    List<String> options = List.of("-17", "-proc:only", "-d", out, "-s", out);
    List<Output> outputs = new ArrayList<>();
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    JavaCompiler ecj = new EclipseCompiler();
    try (StandardJavaFileManager files = ecj.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
      files.setLocation(StandardLocation.CLASS_PATH, Sample.CLASS_PATH);
      JavaCompiler.CompilationTask task =
          ecj.getTask(
              new StringWriter(),
              files,
              problems,
              options,
              null,
              files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(List.of(new GrainlineProcessor(null, outputs::add)));
      task.call();
    }
    return new Result(
        problems.getDiagnostics().stream().map(problem -> problem.getMessage(Locale.ROOT)).toList(),
        outputs);
  }
}
