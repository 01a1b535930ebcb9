package dev.grainline.processor.project;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.javac.SourceCompiler;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A compilation with sources that are not on the disk yet.
 *
 * @param output empty after an error
 * @param diagnostics as javac prints them
 */
public record DryCompile(Optional<Output> output, List<Finding> findings, String diagnostics) {
  /** The drafts stand in for any files at their paths. */
  public static DryCompile of(Workload workload, Map<Path, String> drafts) throws IOException {
    List<Output> outputs = new ArrayList<>();
    GrainlineProcessor processor =
        new GrainlineProcessor(
            workload.dialect(),
            workload.target(),
            outputs::add,
            warehouse -> SeedCheck.of(warehouse, workload.folder()),
            new GrainlineProcessor.Memory());
    StringWriter diagnostics = new StringWriter();
    boolean compiled =
        SourceCompiler.compile(
            workload.roots(),
            drafts,
            workload.classPath(),
            processor,
            new PrintWriter(diagnostics));
    return new DryCompile(
        outputs.stream().filter(output -> compiled).findFirst(),
        processor.findings(),
        diagnostics.toString());
  }
}
