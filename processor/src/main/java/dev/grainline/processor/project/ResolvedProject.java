package dev.grainline.processor.project;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;

/** A project's records, and what they compile to. */
public record ResolvedProject(Declarations declarations, Output output) {
  /** For model tests. The refusal holds the compiler's errors. */
  public static ResolvedProject of(List<Path> roots, List<Path> classPath)
      throws IOException, Refusal {
    StringWriter diagnostics = new StringWriter();
    return new ProjectCompiler(new Workload(roots, classPath, null, Path.of(".")), false)
        .compile(
            warehouse -> List.of(),
            new PrintWriter(diagnostics),
            () -> new Refusal("The sources under " + roots + " do not compile:\n" + diagnostics))
        .orElseThrow(() -> new Refusal("There are no Grainline records under " + roots + "."));
  }

  public Warehouse warehouse() {
    return output.warehouse();
  }
}
