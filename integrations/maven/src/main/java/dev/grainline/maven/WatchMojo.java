package dev.grainline.maven;

import dev.grainline.processor.project.Watch;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes after each save, until Maven is stopped. */
@Mojo(name = "watch", requiresDependencyResolution = ResolutionScope.COMPILE, threadSafe = true)
public final class WatchMojo extends RecordsMojo {
  @Override
  void run(Workload workload) throws IOException {
    getLog().info("Watching the records. Press Ctrl-C to stop.");
    Watch.run(
        workload,
        answer -> {
          try {
            report(answer);
          } catch (Refusal refusal) {
            getLog().error(MavenTerms.of(answer.refusal()));
          }
        });
  }
}
