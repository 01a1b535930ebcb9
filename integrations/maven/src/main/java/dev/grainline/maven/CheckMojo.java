package dev.grainline.maven;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Outcomes;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Changes nothing, and fails if the checked-in project is stale or was edited by hand. */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.COMPILE,
    threadSafe = true)
public final class CheckMojo extends RecordsMojo {
  @Override
  void run(Workload workload) throws IOException, Refusal {
    List<Change> changes = result(Commands.check(workload));
    List<String> lines = Outcomes.checked(changes, folder());
    if (!changes.isEmpty()) {
      lines.forEach(getLog()::error);
      throw new Refusal(Outcomes.mismatch(changes, folder()));
    }
    lines.forEach(getLog()::info);
  }
}
