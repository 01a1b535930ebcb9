package dev.grainline.processor.project;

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

/** Puts the catalog in a folder, over nothing but an earlier catalog. */
final class CatalogPage {
  private CatalogPage() {}

  static Path write(String catalog, Path folder) throws IOException, Refusal {
    Path page = folder.resolve("index.html");
    if (Files.exists(page, NOFOLLOW_LINKS) && !isOurs(page)) {
      throw new Refusal(
          page
              + " was not written by Grainline, or has been edited since. Nothing was changed."
              + " Move it away, or name another folder with --to.");
    }
    Files.createDirectories(folder);
    // Half a catalog would pass for an edited one, and stop the next run.
    Path draft = page.resolveSibling(".index.html." + UUID.randomUUID());
    try {
      Files.writeString(draft, catalog, CREATE_NEW);
      Files.move(draft, page, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    return page;
  }

  private static boolean isOurs(Path page) throws IOException {
    return Files.isRegularFile(page, NOFOLLOW_LINKS)
        && Catalog.isIntact(new String(Files.readAllBytes(page), UTF_8));
  }
}
