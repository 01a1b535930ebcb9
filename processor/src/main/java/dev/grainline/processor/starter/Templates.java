package dev.grainline.processor.starter;

import dev.grainline.processor.format.Bundled;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files of a new project that are the user's to edit. */
final class Templates {
  static final Path SOURCES = Path.of("src/main/java");
  static final Path SQLMESH = Path.of("sqlmesh");
  static final Path SCRIPT = Path.of("bin/sqlmesh");
  static final Path IGNORED = Path.of(".gitignore");

  private Templates() {}

  /** Each text by its path in the project. */
  static SortedMap<Path, String> fill(String packageName, BuildTool tool) {
    String folders = packageName.replace('.', '/');
    List<Path> paths = new ArrayList<>(List.of(SCRIPT, IGNORED, Path.of("bin/requirements.txt")));
    for (String name : List.of("package-info", "Customer", "RawPurchase", "Purchase", "Sales")) {
      paths.add(SOURCES.resolve(folders).resolve(name + ".java"));
    }
    paths.add(Path.of("src/test/java", folders, "SalesTest.java"));
    paths.add(SQLMESH.resolve("seeds/customers.csv"));
    paths.add(SQLMESH.resolve("seeds/purchases.csv"));
    buildFiles(tool).forEach(file -> paths.add(Path.of(file)));

    String name = packageName.substring(packageName.lastIndexOf('.') + 1);
    SortedMap<Path, String> files = new TreeMap<>();
    for (Path path : paths) {
      files.put(path, template(path).replace("{{package}}", packageName).replace("{{name}}", name));
    }
    return files;
  }

  private static List<String> buildFiles(BuildTool tool) {
    return switch (tool) {
      case MAVEN -> List.of("pom.xml", ".mvn/jvm.config");
      case GRADLE -> List.of("build.gradle.kts", "settings.gradle.kts", "gradle.properties");
    };
  }

  /** The suffix keeps git, Maven and javac from taking a template for the real thing. */
  private static String template(Path path) {
    return Bundled.text(Templates.class, path.getFileName() + ".in");
  }
}
