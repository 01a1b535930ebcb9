package dev.grainline.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.cli.Main;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Findings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Makes the processor report what no source can make it report on a sound machine. */
public final class Faults {
  private Faults() {}

  /** The message after an exception in the processor's own work. */
  public static String ofABug() {
    Declarations none = new Declarations(new TreeMap<>(), new TreeMap<>());
    return new Attempt<>(Optional.of(none), new Findings(), (read, findings) -> read.get("absent"))
        .findings()
        .get(0)
        .message();
  }

  /** What javac prints in a JVM that has no folder to unpack DuckDB into. */
  public static String ofAMissingEngine(Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("T.java"),
            """
            import dev.grainline.*;
            @Source("raw.t") record T(int id) {}
            @Entity(from = T.class, where = "id > 0") record A(@Grain int id) {}
            """);
    Process javac =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder.resolve("absent"),
                "-cp",
                System.getProperty("java.class.path"),
                "com.sun.tools.javac.Main",
                "-processor",
                GrainlineProcessor.class.getName(),
                "-d",
                folder.resolve("out").toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();
    return new String(javac.getInputStream().readAllBytes(), UTF_8);
  }

  /** What {@code check} says of a seed that is empty, and of one that is missing. */
  public static List<String> ofSeeds(Path folder) throws IOException {
    Path project = Files.createDirectories(folder.resolve("seeded"));
    Files.writeString(project.resolve("empty.csv"), "");
    Files.writeString(
        project.resolve("A.java"),
        """
        package shop;
        @dev.grainline.Seed("empty.csv") record A(String id) {}
        @dev.grainline.Seed("missing.csv") record B(String id) {}
        """);
    StringWriter printed = new StringWriter();
    PrintWriter printer = new PrintWriter(printed);
    Main.run(printer, printer, "check", project.toString(), "--to", project.toString());
    return printed
        .toString()
        .lines()
        .filter(line -> line.contains(": ["))
        .map(line -> line.substring(line.indexOf(": [") + 2))
        .toList();
  }
}
