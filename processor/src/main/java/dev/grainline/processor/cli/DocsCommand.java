package dev.grainline.processor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.grainline.processor.catalog.Catalog;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "docs", description = "Write the HTML catalog to DIR/index.html.")
final class DocsCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private ProjectOptions project = new ProjectOptions();

  @Override
  public Integer call() throws IOException, Refusal {
    String catalog = Catalog.render(project.compile(spec.commandLine()));
    Path page = project.folder().resolve("index.html");
    if (Files.exists(page, NOFOLLOW_LINKS) && !isOurs(page)) {
      throw new Refusal(
          page
              + " was not written by Grainline, or has been edited since. Nothing was changed."
              + " Move it away, or name another folder with --to.");
    }
    Files.createDirectories(project.folder());
    // Half a catalog would pass for an edited one, and stop the next run.
    Path draft = page.resolveSibling(".index.html." + UUID.randomUUID());
    try {
      Files.writeString(draft, catalog, CREATE_NEW);
      Files.move(draft, page, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    spec.commandLine().getOut().println("Wrote " + page + ". Open it in a browser.");
    return Main.FINE;
  }

  private static boolean isOurs(Path page) throws IOException {
    return Files.isRegularFile(page, NOFOLLOW_LINKS)
        && Catalog.isIntact(new String(Files.readAllBytes(page), UTF_8));
  }
}
