package dev.grainline.processor.project;

import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.javac.SourceCompiler;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A project's records and their models, for model tests. */
public record ResolvedProject(Declarations declarations, Warehouse warehouse) {

  /** The refusal holds the compiler's errors. */
  public static ResolvedProject of(List<Path> roots, List<Path> classPath)
      throws IOException, Refusal {
    List<Output> outputs = new ArrayList<>();
    GrainlineProcessor processor = new GrainlineProcessor(null, outputs::add);
    StringWriter diagnostics = new StringWriter();
    if (!SourceCompiler.compile(roots, classPath, processor, new PrintWriter(diagnostics))) {
      throw new Refusal("The sources under " + roots + " do not compile:\n" + diagnostics);
    }
    if (outputs.isEmpty()) {
      throw new Refusal("There are no Grainline records under " + roots + ".");
    }
    return new ResolvedProject(processor.declarations(), outputs.get(0).warehouse());
  }
}
