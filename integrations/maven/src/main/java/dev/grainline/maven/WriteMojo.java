package dev.grainline.maven;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Brings the checked-in SQLMesh project up to date. */
@Mojo(
    name = "write",
    defaultPhase = LifecyclePhase.PROCESS_CLASSES,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
public final class WriteMojo extends RecordsMojo {
  /**
   * Replaces hand-edited and foreign files, and a manifest that is corrupt or another project's.
   */
  @Parameter(property = "grainline.force")
  private boolean force;

  /** The models, as {@code schema.table}, that an edit may cost their history. */
  @Parameter(property = "grainline.allowHistoryLoss")
  private List<String> allowHistoryLoss = List.of();

  @Override
  void run(Workload workload) throws IOException, Refusal {
    report(Commands.write(workload, force, allowHistoryLoss));
  }
}
