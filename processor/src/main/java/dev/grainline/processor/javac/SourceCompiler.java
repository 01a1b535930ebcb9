package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import dev.grainline.Project;
import dev.grainline.processor.model.Kind;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URISyntaxException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs one processor over whole source trees, in this process and without making class files. */
public final class SourceCompiler {

  private SourceCompiler() {}

  /**
   * Returns false if javac reported an error. With no source file it runs nothing.
   *
   * @param classPath what the sources need besides the annotations
   * @param diagnostics receives what javac would print
   */
  public static boolean compile(
      List<Path> roots, List<Path> classPath, Processor processor, PrintWriter diagnostics)
      throws IOException {
    List<JavaFileObject> sources = new ArrayList<>();
    List<JavaFileObject> modules = new ArrayList<>();
    for (Path file : javaFiles(roots)) {
      (file.endsWith("module-info.java") ? modules : sources).add(new SourceFile(file, read(file)));
    }
    if (sources.isEmpty()) {
      return true;
    }
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    // By default javac drops all but the first 100 of each.
    String all = Integer.toString(Integer.MAX_VALUE);
    List<String> options =
        new ArrayList<>(List.of("-proc:only", "-Xmaxerrs", all, "-Xmaxwarns", all));
    options.addAll(ModuleMarker.options(compiler, modules));
    DiagnosticCollector<JavaFileObject> reported = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH,
          Stream.concat(Stream.of(annotationsLocation()), classPath.stream()).toList());
      // Otherwise javac would take sources that it finds on the class path.
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      MemoryOutput output = new MemoryOutput(files);
      JavaCompiler.CompilationTask task =
          compiler.getTask(diagnostics, output, reported, options, null, sources);
      Optional<Processor> lombok =
          Lombok.find(sources, files.getClassLoader(StandardLocation.CLASS_PATH));
      Processor ours = new FewestRounds(processor, output::count, lombok.isEmpty());
      task.setProcessors(Stream.concat(lombok.stream(), Stream.of(ours)).toList());
      return task.call();
    } catch (RuntimeException e) {
      if (!(e.getCause() instanceof FewestRounds.Finished)) {
        throw e;
      }
      return reported.getDiagnostics().stream()
          .noneMatch(found -> found.getKind() == Diagnostic.Kind.ERROR);
    } finally {
      reported.getDiagnostics().forEach(diagnostics::println);
      diagnostics.flush();
    }
  }

  /** Each file once, also where roots overlap. */
  private static List<Path> javaFiles(List<Path> roots) throws IOException {
    SortedMap<Path, Path> byRealPath = new TreeMap<>();
    for (Path root : roots) {
      try (Stream<Path> walk = Files.walk(root, FOLLOW_LINKS)) {
        for (Path file : walk.filter(SourceCompiler::isSource).toList()) {
          byRealPath.putIfAbsent(file.toRealPath(), file);
        }
      }
    }
    return List.copyOf(byRealPath.values());
  }

  private static boolean isSource(Path file) {
    return file.toString().endsWith(".java") && Files.isRegularFile(file);
  }

  private static String read(Path file) throws IOException {
    try {
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new FileSystemException(file.toString(), null, "Not UTF-8 text; save it as UTF-8");
    }
  }

  private static Path annotationsLocation() {
    try {
      return Path.of(Project.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IllegalStateException("The annotations were not loaded from a file", e);
    }
  }

  private static final class SourceFile extends SimpleJavaFileObject {
    private final Path file;
    private final String text;

    SourceFile(Path file, String text) {
      super(file.toUri(), Kind.SOURCE);
      this.file = file;
      this.text = text;
    }

    @Override
    public String getName() {
      return file.toString();
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }
  }
}
