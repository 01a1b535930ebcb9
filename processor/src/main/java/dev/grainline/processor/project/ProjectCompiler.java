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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.annotation.processing.Processor;
import org.jspecify.annotations.Nullable;

/** Runs the processor. A class of its own, since it cannot be loaded on a Java with no compiler. */
final class ProjectCompiler {
  private final Workload workload;
  private final @Nullable IncrementalCompiler incremental;
  private final Resolutions resolutions = new Resolutions();
  private final ProjectFiles files = new ProjectFiles();

  /** To compile {@code repeatedly} costs more the first time, and far less after that. */
  ProjectCompiler(Workload workload, boolean repeatedly) {
    this.workload = workload;
    this.incremental =
        repeatedly ? new IncrementalCompiler(workload.roots(), workload.classPath()) : null;
  }

  /** For a command, which prints the diagnostics itself. */
  ResolvedProject compile(Function<Warehouse, List<Finding>> fileChecks, PrintWriter diagnostics)
      throws IOException, Refusal {
    return compile(
            fileChecks,
            diagnostics,
            () -> new Refusal("The sources do not compile. Nothing was changed."))
        .orElseThrow(
            () ->
                new Refusal(
                    String.format(
                        "Found no Grainline records under %s. Nothing was changed. Name the source"
                            + " root that holds them; to retire a project, delete its generated"
                            + " files yourself.",
                        workload.roots().stream().map(Path::toString).collect(joining(", ")))));
  }

  /** Empty if the sources declare nothing. */
  Optional<ResolvedProject> compile(
      Function<Warehouse, List<Finding>> fileChecks,
      PrintWriter diagnostics,
      Supplier<Refusal> ifWrong)
      throws IOException, Refusal {
    List<Output> outputs = new ArrayList<>();
    Deque<GrainlineProcessor> started = new ArrayDeque<>();
    Function<Recall, Processor> processors =
        recall -> {
          outputs.clear();
          started.add(
              new GrainlineProcessor(
                  workload.dialect(),
                  workload.target(),
                  outputs::add,
                  fileChecks,
                  new GrainlineProcessor.Memory(recall, resolutions, files)));
          return started.getLast();
        };
    boolean compiled =
        incremental == null
            ? SourceCompiler.compile(
                workload.roots(), workload.classPath(), processors.apply(new Recall()), diagnostics)
            : incremental.compile(processors, diagnostics);
    if (!compiled) {
      throw ifWrong.get();
    }
    return outputs.stream()
        .findFirst()
        .map(output -> new ResolvedProject(started.getLast().declarations(), output));
  }
}
