package dev.grainline.maven;

import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Outcomes;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes the HTML catalog. */
@Mojo(name = "docs", requiresDependencyResolution = ResolutionScope.COMPILE, threadSafe = true)
public final class DocsMojo extends RecordsMojo {
  /** The folder that gets {@code index.html}. */
  @Parameter(property = "grainline.catalog", defaultValue = "${project.build.directory}/catalog")
  private File catalog = new File("target/catalog");

  @Override
  Path folder() {
    return catalog.toPath();
  }

  @Override
  void run(Workload workload) throws IOException, Refusal {
    getLog().info(Outcomes.catalog(result(Commands.docs(workload))));
  }
}
