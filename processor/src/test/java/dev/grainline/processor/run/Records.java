package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.format.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles source text with the real processor. */
public final class Records {
  /**
   * The tool that the suite runs under, which the system property {@code grainline.under} names.
   */
  public static final TargetTool TOOL =
      TargetTool.valueOf(System.getProperty("grainline.under", "sqlmesh").toUpperCase(Locale.ROOT));

  private static final String IMPORTS =
      "import dev.grainline.*; import java.math.*; import java.time.*; import java.util.*; ";

  /** Kept, because opening all the jars of the tests takes as long as compiling. */
  private static final ThreadLocal<JavaFileManager> FILES =
      ThreadLocal.withInitial(
          () -> ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, null));

  private Records() {}

  /**
   * Compiles records of one package, which need no imports.
   *
   * @param packageAnnotations such as {@code @Project(start = "2024-01-01")}
   */
  public static Output compile(Dialect dialect, String packageAnnotations, String records) {
    return compile(dialect, sources(packageAnnotations, records));
  }

  /** Asserts that there is neither an error nor a warning. */
  public static Output compile(Dialect dialect, List<JavaFileObject> sources) {
    return compile(dialect, TargetTool.SQLMESH, sources);
  }

  public static Output compile(Dialect dialect, TargetTool tool, List<JavaFileObject> sources) {
    List<Output> outputs = new ArrayList<>();
    assertWithMessage("diagnostics")
        .that(diagnostics(dialect, tool, sources, outputs::add))
        .isEmpty();
    return outputs.get(0);
  }

  /** The records keep their line numbers. */
  public static List<JavaFileObject> sources(String packageAnnotations, String records) {
    return List.of(
        JavaFileObjects.forSourceString(
            "test.package-info", packageAnnotations + " package test; " + IMPORTS),
        JavaFileObjects.forSourceString("test.Models", "package test; " + IMPORTS + records));
  }

  /** What javac reports. If that is no error, the output goes to the consumer. */
  public static List<Diagnostic<? extends JavaFileObject>> diagnostics(
      Dialect dialect, List<JavaFileObject> sources, Consumer<Output> output) {
    return diagnostics(dialect, TargetTool.SQLMESH, sources, output);
  }

  public static List<Diagnostic<? extends JavaFileObject>> diagnostics(
      Dialect dialect, TargetTool tool, List<JavaFileObject> sources, Consumer<Output> output) {
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(null, FILES.get(), diagnostics, List.of("-proc:only"), null, sources);
    task.setProcessors(List.of(new GrainlineProcessor(dialect, tool, output)));
    task.call();
    return diagnostics.getDiagnostics();
  }
}
