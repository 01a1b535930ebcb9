package dev.grainline.processor.starter;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.project.Answer;
import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Writes a new project: all of it or nothing, and over no file. */
public final class NewProject {
  private static final List<String> BUILD_FILES =
      List.of(
          "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");

  private NewProject() {}

  /** Returns what is left for the user to do. */
  public static List<String> create(Path folder, String packageName, BuildTool tool)
      throws IOException, Refusal {
    checkPackage(packageName);
    Map<Path, String> files = Templates.fill(packageName, tool);
    List<String> cautions = new ArrayList<>();
    // A fresh clone often has one, and nothing else.
    if (exists(folder.resolve(Templates.IGNORED))) {
      cautions.add(
          String.format(
              "%s is yours, and was kept. Add these lines to it: %s",
              folder.resolve(Templates.IGNORED),
              files.getOrDefault(Templates.IGNORED, "").lines().collect(joining(" "))));
      files.remove(Templates.IGNORED);
    }
    checkRoom(folder, files.keySet());

    List<Path> made = new ArrayList<>();
    try {
      write(folder, files, made);
    } catch (IOException | Refusal | RuntimeException e) {
      remove(made);
      throw e;
    }
    if (!folder.resolve(Templates.SCRIPT).toFile().setExecutable(true, false)) {
      cautions.add(folder.resolve(Templates.SCRIPT) + " is not executable. Run it with bash.");
    }
    return cautions;
  }

  private static void checkPackage(String name) throws Refusal {
    // Maven takes no other characters in the group and artifact that are made of it.
    if (!name.matches("[\\w.]+") || !SourceVersion.isName(name)) {
      throw new Refusal(
          String.format(
              "--package \"%s\" is not a package name. Give words such as com.acme.shop, of ASCII"
                  + " letters, digits and _; none may start with a digit or be a Java keyword.",
              name));
    }
    if (name.matches("(java|javax|jdk|sun|dev\\.grainline)(\\..*)?")) {
      throw new Refusal(
          String.format(
              "--package %s belongs to Java or to Grainline. Give one of your own, such as"
                  + " com.acme.shop.",
              name));
    }
  }

  private static void checkRoom(Path folder, Collection<Path> files) throws Refusal {
    for (String name : BUILD_FILES) {
      if (exists(folder.resolve(name))) {
        throw new Refusal(
            String.format(
                "%s exists, so this folder has a build already. Nothing was changed. Name a new"
                    + " folder, such as %s, or add Grainline to that build as docs/builds.md"
                    + " shows.",
                folder.resolve(name), folder.resolve("warehouse")));
      }
    }
    List<Path> taken =
        Stream.concat(Stream.of(Templates.SOURCES, Templates.SQLMESH), files.stream())
            .map(folder::resolve)
            .flatMap(
                path ->
                    Stream.iterate(path, up -> up != null, Path::getParent)
                        .filter(up -> exists(up) && (up.equals(path) || !Files.isDirectory(up))))
            .toList();
    if (!taken.isEmpty()) {
      throw new Refusal(
          taken.get(0)
              + " is in the way, and init overwrites nothing. Nothing was changed. Move it away, or"
              + " name a new folder.");
    }
  }

  /** Notes in {@code made} each file and folder that did not exist before. */
  private static void write(Path folder, Map<Path, String> files, List<Path> made)
      throws IOException, Refusal {
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Path path = folder.resolve(file.getKey());
      makeParents(path, made);
      made.add(Files.createFile(path));
      Files.writeString(path, file.getValue());
    }
    Answer<Commands.Writing> answer =
        Commands.write(
            new Workload(
                List.of(folder.resolve(Templates.SOURCES)),
                List.of(),
                null,
                folder.resolve(Templates.SQLMESH)),
            false,
            List.of());
    if (answer.result().isEmpty()) {
      throw new Refusal(answer.diagnostics() + answer.refusal());
    }
  }

  private static void makeParents(Path path, List<Path> made) throws IOException {
    Path parent = path.getParent();
    if (parent != null && !Files.isDirectory(parent)) {
      makeParents(parent, made);
      // Such as "new/..", which is there once "new" is.
      if (!Files.isDirectory(parent)) {
        made.add(Files.createDirectory(parent));
      }
    }
  }

  private static void remove(List<Path> made) throws IOException {
    for (Path path : made) {
      if (exists(path)) {
        try (Stream<Path> tree = Files.walk(path)) {
          for (Path entry : tree.sorted(reverseOrder()).toList()) {
            Files.delete(entry);
          }
        }
      }
    }
  }

  private static boolean exists(Path path) {
    return Files.exists(path, NOFOLLOW_LINKS);
  }
}
