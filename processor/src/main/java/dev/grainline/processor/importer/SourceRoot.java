package dev.grainline.processor.importer;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.sync.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user's sources, to which an import adds files and in which it changes none. */
public record SourceRoot(Path root) {
  private static final Pattern PROJECT =
      Pattern.compile("(?m)^\\s*@(?:dev\\.grainline\\.)?Project\\b");

  /** Writes those that are missing. Gives a line for each file. */
  public static List<String> add(Map<Path, String> files) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<Path, String> file : files.entrySet()) {
      if (Files.exists(file.getKey())) {
        lines.add("unchanged: " + file.getKey());
      } else {
        Files.createDirectories(file.getKey().toAbsolutePath().getParent());
        Files.writeString(file.getKey(), file.getValue(), CREATE_NEW);
        lines.add("added: " + file.getKey());
      }
    }
    return lines;
  }

  public static void refuseToOverwrite(Map<Path, String> files) throws IOException, Refusal {
    List<String> inTheWay = new ArrayList<>();
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Path path = file.getKey();
      if (Files.exists(path, NOFOLLOW_LINKS)
          && !(Files.isRegularFile(path)
              && SavedText.withLf(SavedText.read(path)).equals(file.getValue()))) {
        inTheWay.add("  " + path + "\n");
      }
    }
    if (!inTheWay.isEmpty()) {
      throw new Refusal(
          "These files exist and hold something else, so nothing was written:\n"
              + String.join("", inTheWay)
              + "Import only the new tables with --table, or import to another folder and"
              + " compare.");
    }
  }

  /** The text of the file that has the {@code @Project}. */
  public Optional<String> projectDeclaration() throws IOException {
    if (!Files.isDirectory(root)) {
      return Optional.empty();
    }
    try (Stream<Path> walk = Files.walk(root)) {
      for (Path file : walk.filter(path -> path.endsWith("package-info.java")).toList()) {
        String text = SavedText.read(file);
        if (PROJECT.matcher(text).find()) {
          return Optional.of(text);
        }
      }
    }
    return Optional.empty();
  }
}
