package dev.grainline.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.put;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.javac.IncrementalCompiler;
import dev.grainline.processor.javac.SourceCompiler;
import dev.grainline.processor.resolve.Resolutions;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.sqlmesh.ProjectFiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * After any edits, compiling with what is remembered says and gives what compiling afresh does.
 * {@code -Dgrainline.edits=1000 -Dgrainline.seed=2} tries more.
 */
class WatchLawTest {
  private static final int EDITS = Integer.getInteger("grainline.edits", 60);
  private static final long SEED = Long.getLong("grainline.seed", 1);

  private record Result(boolean fine, String printed, Map<String, String> files) {}

  @TempDir Path root;
  private final Resolutions resolutions = new Resolutions();
  private final ProjectFiles files = new ProjectFiles();
  private final Dice dice = new Dice(SEED);

  /** Each way in which one source can depend on another. An empty version is no file. */
  @Test
  void forSourcesThatDependOnEachOther() throws IOException {
    Map<String, List<String>> versions = new TreeMap<>();
    for (String part : Sample.resource("watch-versions.txt").substring(5).split("//// ", -1)) {
      int end = part.indexOf('\n');
      versions.put(part.substring(0, end), List.of(part.substring(end + 1).split("(?m)^--\n", -1)));
    }
    walk(versions, EDITS);
  }

  @Test
  void forARandomProject() throws IOException {
    RandomProject project = RandomProject.draw(dice, Engine.DUCKDB, 6, 1);
    Map<String, List<String>> versions = new TreeMap<>();
    versions.put("p/package-info", List.of("@Project(start = \"2024-01-01\")"));
    versions.put("p/Nested", List.of(String.join("\n", project.nestedTypes())));
    for (Table table : project.tables()) {
      List<String> own =
          new ArrayList<>(
              List.of(table.declaration().line(), "/** Edited. */ " + table.declaration().line()));
      for (int i = 0; table.isModel() && i < 5; i++) {
        own.add(new Mutations(dice).edit(table, dice.pick(project.tables()).record()).line());
      }
      versions.put("p/" + table.record(), own);
    }
    walk(versions, EDITS / 5);
  }

  private void walk(Map<String, List<String>> versions, int edits) throws IOException {
    IncrementalCompiler compiler = new IncrementalCompiler(List.of(root), classPath());
    Map<String, String> sources = new TreeMap<>();
    versions.forEach((name, texts) -> sources.put(name, texts.get(0)));
    Map<String, String> lastFine = Map.copyOf(sources);
    Set<Map<String, String>> outputs = new HashSet<>();
    for (int step = 0; step <= edits; step++) {
      save(sources);
      Result fresh = compile(null);
      Result again = compile(compiler);
      assertWithMessage("step %s from %s to %s", step, lastFine, sources)
          .that(again.printed())
          .isEqualTo(fresh.printed());
      assertWithMessage("step %s from %s to %s", step, lastFine, sources)
          .that(again.files())
          .containsExactlyEntriesIn(fresh.files());
      assertThat(again.fine()).isEqualTo(fresh.fine());
      assertWithMessage("%s", fresh.printed()).that(fresh.fine() || step > 0).isTrue();
      if (fresh.fine()) {
        lastFine = Map.copyOf(sources);
        outputs.add(fresh.files());
      } else if (!dice.oneIn(4)) {
        sources.putAll(lastFine);
      }
      do {
        String name = dice.pick(List.copyOf(versions.keySet()));
        sources.put(name, dice.pick(versions.get(name)));
      } while (dice.oneIn(5) || sources.equals(lastFine));
    }
    assertThat(outputs.size()).isGreaterThan(edits / 10);
  }

  private void save(Map<String, String> sources) throws IOException {
    for (Map.Entry<String, String> source : sources.entrySet()) {
      String path = source.getKey() + ".java";
      String head = "package " + path.charAt(0) + ";";
      String imports =
          " import dev.grainline.*; import java.math.*; import java.time.*; import java.util.*;\n";
      if (source.getValue().isEmpty()) {
        Files.deleteIfExists(root.resolve(path));
      } else {
        put(
            root,
            path,
            path.contains("-info")
                ? source.getValue() + head + imports
                : head + imports + source.getValue());
      }
    }
  }

  private Result compile(@Nullable IncrementalCompiler compiler) throws IOException {
    Map<String, String> written = new TreeMap<>();
    StringWriter printed = new StringWriter();
    Consumer<Output> sink = output -> written.putAll(output.files());
    boolean fine =
        compiler == null
            ? SourceCompiler.compile(
                List.of(root),
                classPath(),
                new GrainlineProcessor(null, sink),
                new PrintWriter(printed))
            : compiler.compile(
                recall ->
                    new GrainlineProcessor(
                        null,
                        null,
                        sink,
                        warehouse -> List.of(),
                        new GrainlineProcessor.Memory(recall, resolutions, files)),
                new PrintWriter(printed));
    return new Result(fine, printed.toString(), fine ? written : Map.of());
  }

  private static List<Path> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> jar.contains("jspecify") || jar.contains("jakarta.validation"))
        .map(Path::of)
        .toList();
  }
}
