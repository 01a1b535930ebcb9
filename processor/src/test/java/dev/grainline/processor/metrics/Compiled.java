package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.Dialect;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.javac.ClassResource;
import dev.grainline.processor.run.Records;
import dev.grainline.runtime.MetricPlanner;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** What one run of the processor gives: the models, and a planner for their metrics. */
record Compiled(Output output, MetricPlanner planner) {
  /** Opening all the jars of the tests would take as long as compiling. */
  private static final String ANNOTATIONS =
      Path.of(
              URI.create(
                  Dialect.class.getProtectionDomain().getCodeSource().getLocation().toString()))
          .toString();

  /** Asserts that there is no error. Warnings about random models are of no concern here. */
  static Compiled of(Dialect dialect, String packageAnnotations, String records) {
    List<Output> outputs = new ArrayList<>();
    GrainlineProcessor processor = new GrainlineProcessor(dialect, outputs::add);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(
                null,
                null,
                diagnostics,
                List.of("-proc:only", "-cp", ANNOTATIONS),
                null,
                Records.sources(packageAnnotations, records));
    task.setProcessors(List.of(processor));
    task.call();
    assertWithMessage("%s", records)
        .that(
            diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .toList())
        .isEmpty();
    List<ClassResource> resources =
        ClassResource.of(processor.declarations(), outputs.get(0).warehouse());
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          public @Nullable InputStream getResourceAsStream(String path) {
            return resources.stream()
                .filter(resource -> resource.path().equals(path))
                .findFirst()
                .map(resource -> new ByteArrayInputStream(resource.text().getBytes(UTF_8)))
                .orElse(null);
          }
        };
    return new Compiled(outputs.get(0), MetricPlanner.load("warehouse", loader));
  }
}
