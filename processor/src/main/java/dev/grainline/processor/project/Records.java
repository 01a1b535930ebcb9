package dev.grainline.processor.project;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.javac.IncrementalCompiler;
import dev.grainline.processor.javac.Recall;
import dev.grainline.processor.javac.SourceCompiler;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.Resolutions;
import dev.grainline.processor.sqlmesh.ProjectFiles;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.annotation.processing.Processor;
import org.jspecify.annotations.Nullable;

/** Runs the processor. A class of its own, since it cannot be loaded on a Java with no compiler. */
final class Records {
  private final Workload workload;
  private final @Nullable IncrementalCompiler incremental;
  private final Resolutions resolutions = new Resolutions();
  private final ProjectFiles files = new ProjectFiles();

  /** To compile {@code repeatedly} costs more the first time, and far less after that. */
  Records(Workload workload, boolean repeatedly) {
    this.workload = workload;
    this.incremental =
        repeatedly ? new IncrementalCompiler(workload.roots(), workload.classPath()) : null;
  }

  Output compile(Function<Warehouse, List<Finding>> fileChecks, PrintWriter diagnostics)
      throws IOException, Refusal {
    List<Path> roots = workload.roots();
    List<Output> outputs = new ArrayList<>();
    Function<Recall, Processor> processors =
        recall -> {
          outputs.clear();
          return new GrainlineProcessor(
              workload.dialect(),
              workload.target(),
              outputs::add,
              fileChecks,
              new GrainlineProcessor.Memory(recall, resolutions, files));
        };
    boolean compiled =
        incremental == null
            ? SourceCompiler.compile(
                roots, workload.classPath(), processors.apply(new Recall()), diagnostics)
            : incremental.compile(processors, diagnostics);
    if (!compiled) {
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
