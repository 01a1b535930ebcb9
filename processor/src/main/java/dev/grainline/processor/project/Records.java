package dev.grainline.processor.project;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.javac.SourceCompiler;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.Output;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs the processor. A class of its own, since it cannot be loaded on a Java with no compiler. */
final class Records {
  private Records() {}

  static Output compile(
      Workload workload, Function<Warehouse, List<Finding>> fileChecks, PrintWriter diagnostics)
      throws IOException, Refusal {
    List<Path> roots = workload.roots();
    List<Output> outputs = new ArrayList<>();
    GrainlineProcessor processor =
        new GrainlineProcessor(workload.dialect(), outputs::add, fileChecks);
    if (!SourceCompiler.compile(roots, workload.classPath(), processor, diagnostics)) {
      throw new Refusal("The sources do not compile. Nothing was changed.");
    }
    if (outputs.isEmpty()) {
      throw new Refusal(
          String.format(
              "Found no Grainline records under %s. Nothing was changed. Name the source root that"
                  + " holds them; to retire a project, delete its generated files yourself.",
              roots.stream().map(Path::toString).collect(joining(", "))));
    }
    return outputs.get(0);
  }
}
