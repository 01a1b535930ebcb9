package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.Dialect;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.sqlmesh.Output;
import java.util.ArrayList;
import java.util.List;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles source text with the real processor. */
public final class Records {
  private static final String IMPORTS =
      "import dev.grainline.*; import java.math.*; import java.time.*; import java.util.*; ";

  private Records() {}

  /**
   * Compiles records of one package, which need no imports.
   *
   * @param packageAnnotations such as {@code @Project(start = "2024-01-01")}
   */
  public static Output compile(Dialect dialect, String packageAnnotations, String records) {
    return compile(
        dialect,
        List.of(
            JavaFileObjects.forSourceString(
                "test.package-info", packageAnnotations + " package test; " + IMPORTS),
            JavaFileObjects.forSourceString("test.Models", "package test; " + IMPORTS + records)));
  }

  /** Asserts that there is neither an error nor a warning. */
  public static Output compile(Dialect dialect, List<JavaFileObject> sources) {
    List<Output> outputs = new ArrayList<>();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(null, null, diagnostics, List.of("-proc:only"), null, sources);
    task.setProcessors(List.of(new GrainlineProcessor(dialect, outputs::add)));
    task.call();
    assertWithMessage("diagnostics").that(diagnostics.getDiagnostics()).isEmpty();
    return outputs.get(0);
  }
}
