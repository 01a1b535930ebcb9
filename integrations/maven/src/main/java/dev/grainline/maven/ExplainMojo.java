package dev.grainline.maven;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sqlmesh.plan.Explanation;
import dev.grainline.processor.sqlmesh.plan.TreeReport;
import dev.grainline.processor.sync.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Shows what {@code write} would change, and what that costs. */
@Mojo(name = "explain", requiresDependencyResolution = ResolutionScope.COMPILE, threadSafe = true)
public final class ExplainMojo extends RecordsMojo {
  /** Fails if a change is breaking or loses history. */
  @Parameter(property = "grainline.failOnBreaking")
  private boolean failOnBreaking;

  /** A file that gets the explanation as JSON. */
  @Parameter(property = "grainline.json")
  private @Nullable File json;

  @Override
  void run(Workload workload) throws IOException, Refusal {
    Explanation explanation = result(Commands.explain(workload));
    TreeReport.lines(explanation).forEach(getLog()::info);
    if (json != null) {
      Files.createDirectories(json.toPath().toAbsolutePath().resolveSibling(""));
      Files.writeString(json.toPath(), explanation.toJson() + "\n");
    }
    if (failOnBreaking && explanation.breaks()) {
      throw new Refusal(
          "A change is breaking or loses history, as shown above. If it is meant, run without"
              + " grainline.failOnBreaking.");
    }
  }
}
