package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.grainline.Grain;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Model;
import dev.grainline.runtime.MetricPlanner;
import jakarta.validation.constraints.NotNull;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.NullMarked;

/**
 * A few declarations, compiled beside the shop of {@code fixtures/shop.txt}. They need no package
 * and no imports; a line {@code //// a/b/Name} starts another file.
 */
public final class Sample {
  private static final String IMPORTS =
      "import dev.grainline.*; import java.math.*; import java.time.*; import java.util.List;"
          + " import java.util.UUID;";
  private static final Pattern FILE = Pattern.compile("(?m)^//// (\\S+)\\n");

  /** Opening all the jars of the tests would take half the time of each compilation. */
  static final List<File> CLASS_PATH =
      Stream.of(Grain.class, MetricPlanner.class, NotNull.class, NullMarked.class)
          .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
          .map(location -> new File(URI.create(location.toString())))
          .toList();

  private Sample() {}

  /** What a compilation gave; there is no output after an error. */
  public record Result(Compilation compilation, Optional<Output> output) {

    public List<Diagnostic<? extends JavaFileObject>> problems() {
      return Stream.concat(compilation.errors().stream(), compilation.warnings().stream()).toList();
    }

    public List<String> messages() {
      return problems().stream().map(problem -> problem.getMessage(Locale.ROOT)).toList();
    }

    /** The output of a compilation without errors or warnings. */
    public Output clean() {
      assertThat(messages()).isEmpty();
      return output.orElseThrow();
    }

    public Model model(String table) {
      return output.orElseThrow(() -> new AssertionError(messages())).warehouse().models().stream()
          .filter(model -> model.name().toString().equals(table))
          .findFirst()
          .orElseThrow();
    }
  }

  public static String resource(String path) {
    try (InputStream stream = Sample.class.getResourceAsStream("/" + path)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The whole text of each file, by path. Each keeps the sample's lines, after one of its own. */
  public static Map<String, String> files(String sample) {
    Map<String, String> files = new LinkedHashMap<>();
    String[] bodies = FILE.split(sample, -1);
    List<String> paths =
        Stream.concat(
                Stream.of("shop/Sample"),
                FILE.matcher(sample).results().map(header -> header.group(1)))
            .toList();
    for (int i = 0; i < bodies.length; i++) {
      String path = paths.get(i);
      String head =
          "package " + path.substring(0, path.lastIndexOf('/')).replace('/', '.') + "; " + IMPORTS;
      files.put(
          path,
          path.endsWith("package-info") ? "\n" + bodies[i] + "\n" + head : head + "\n" + bodies[i]);
    }
    return files;
  }

  public static Result compile(String sample) {
    return compile(withShop(files(sample)));
  }

  public static Map<String, String> withShop(Map<String, String> files) {
    Map<String, String> all = new LinkedHashMap<>(files);
    all.put("shop/Shop", files(resource("fixtures/shop.txt")).get("shop/Sample"));
    return all;
  }

  public static List<JavaFileObject> sources(Map<String, String> files) {
    return files.entrySet().stream()
        .map(
            file ->
                JavaFileObjects.forSourceString(file.getKey().replace('/', '.'), file.getValue()))
        .toList();
  }

  public static Result compile(Map<String, String> files, String... options) {
    List<Output> outputs = new ArrayList<>();
    Compilation compilation =
        Compiler.javac()
            .withClasspath(CLASS_PATH)
            .withProcessors(new GrainlineProcessor(null, outputs::add))
            .withOptions(
                Stream.concat(
                        Stream.of("-proc:only", "-Xmaxerrs", "10000", "-Xmaxwarns", "10000"),
                        Stream.of(options))
                    .toList())
            .compile(sources(files));
    return new Result(compilation, outputs.stream().findFirst());
  }
}
