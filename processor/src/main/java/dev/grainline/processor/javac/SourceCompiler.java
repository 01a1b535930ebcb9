package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.grainline.Project;
import dev.grainline.runtime.MetricPlanner;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs one processor over whole source trees, in this process and without making class files. */
public final class SourceCompiler {

  private SourceCompiler() {}

  /**
   * Returns false if javac reported an error. With no source file it runs nothing.
   *
   * @param classPath what the sources need besides the annotations and the runtime
   * @param diagnostics receives what javac would print
   */
  public static boolean compile(
      List<Path> roots, List<Path> classPath, Processor processor, PrintWriter diagnostics)
      throws IOException {
    return run(SourceFile.under(roots), classPath, processor).print(diagnostics);
  }

  /** The same, with texts that stand in for any files at their paths. */
  public static boolean compile(
      List<Path> roots,
      Map<Path, String> drafts,
      List<Path> classPath,
      Processor processor,
      PrintWriter diagnostics)
      throws IOException {
    List<SourceFile> sources = new ArrayList<>(SourceFile.under(roots));
    sources.removeIf(file -> drafts.containsKey(Path.of(file.getName())));
    drafts.forEach((path, text) -> sources.add(new SourceFile(path, text)));
    return run(sources, classPath, processor).print(diagnostics);
  }

  /** A processor that can tell whether it needs what javac could not find. */
  public interface Discerning extends Processor {
    boolean needsWhatIsMissing();
  }

  /**
   * What javac said.
   *
   * @param relevant all but the errors about types that nothing here needs
   */
  record Report(
      List<Diagnostic<? extends JavaFileObject>> all,
      List<Diagnostic<? extends JavaFileObject>> relevant) {
    /** Returns false after an error. */
    boolean print(PrintWriter diagnostics) {
      relevant.forEach(diagnostics::println);
      diagnostics.flush();
      return relevant.stream().noneMatch(found -> found.getKind() == Diagnostic.Kind.ERROR);
    }
  }

  static Report run(List<SourceFile> all, List<Path> classPath, Processor processor)
      throws IOException {
    List<JavaFileObject> sources = new ArrayList<>();
    List<JavaFileObject> modules = new ArrayList<>();
    all.forEach(file -> (file.isModuleInfo() ? modules : sources).add(file));
    if (sources.isEmpty()) {
      return new Report(List.of(), List.of());
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    // By default javac drops all but the first 100 of each.
    String most = Integer.toString(Integer.MAX_VALUE);
    List<String> options =
        new ArrayList<>(List.of("-proc:only", "-Xmaxerrs", most, "-Xmaxwarns", most));
    options.addAll(ModuleMarker.options(modules));
    DiagnosticCollector<JavaFileObject> reported = new DiagnosticCollector<>();
    StringWriter crash = new StringWriter();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH,
          Stream.concat(
                  Stream.of(Project.class, MetricPlanner.class)
                      .map(SourceCompiler::locationOf)
                      .distinct(),
                  classPath.stream())
              .toList());
      // Otherwise javac would take sources that it finds on the class path.
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      MemoryOutput output = new MemoryOutput(files);
      JavaCompiler.CompilationTask task =
          compiler.getTask(crash, output, reported, options, null, sources);
      Optional<Processor> lombok =
          Lombok.find(sources, files.getClassLoader(StandardLocation.CLASS_PATH));
      Processor ours = new FewestRounds(processor, output::count, lombok.isEmpty());
      task.setProcessors(Stream.concat(lombok.stream(), Stream.of(ours)).toList());
      if (!task.call()
          && reported.getDiagnostics().stream()
              .noneMatch(found -> found.getKind() == Diagnostic.Kind.ERROR)) {
        throw new IOException(
            "javac gave up: " + crash.toString().strip().lines().limit(3).collect(joining(" ")));
      }
    } catch (RuntimeException e) {
      if (!(e.getCause() instanceof FewestRounds.Finished)) {
        throw e;
      }
    }
    List<Diagnostic<? extends JavaFileObject>> said = reported.getDiagnostics();
    return new Report(
        said,
        processor instanceof Discerning discerning
            ? MissingTypes.relevant(said, discerning.needsWhatIsMissing())
            : said);
  }

  private static Path locationOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException(type + " was not loaded from a file", e);
    }
  }
}
