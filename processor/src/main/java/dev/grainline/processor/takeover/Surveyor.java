package dev.grainline.processor.takeover;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.grainline.processor.format.Bundled;
import dev.grainline.processor.sync.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Asks a project's own SQLMesh, through its own Python, what the project holds. */
record Surveyor(String python, Path project, Consumer<String> progress) {
  private static final List<String> MODULES =
      List.of(
          "project",
          "model",
          "text",
          "kinds",
          "columns",
          "macros",
          "queries",
          "audits",
          "seeds",
          "generated");
  private static final String PROGRESS = "grainline: ";
  private static final int SHOWN_LINES = 5;

  SurveyedProject survey() throws IOException, Refusal {
    Path scratch = Files.createTempDirectory("grainline-import");
    try {
      for (String module : MODULES) {
        String file = "survey_" + module + ".py";
        Files.writeString(scratch.resolve(file), Bundled.text(Surveyor.class, file));
      }
      Path answer = scratch.resolve("project.json");
      List<String> said =
          run(
              scratch.resolve("survey_project.py").toString(),
              answer.toString(),
              scratch.resolve("cache").toString());
      if (!Files.exists(answer)) {
        throw new Refusal(
            "%s stopped before it had read the project. Nothing was changed. It said:\n%s"
                .formatted(
                    python,
                    String.join(
                        "\n", said.subList(Math.max(0, said.size() - SHOWN_LINES), said.size()))));
      }
      JsonObject json = JsonParser.parseString(Files.readString(answer)).getAsJsonObject();
      if (json.has("failure")) {
        throw new Refusal(json.get("failure").getAsString() + " Nothing was changed.");
      }
      return new Gson().fromJson(json, SurveyedProject.class);
    } finally {
      deleteTree(scratch);
    }
  }

  /** Gives the lines that are no progress. */
  private List<String> run(String... arguments) throws IOException, Refusal {
    // A relative path must not start at the project. A bare name is looked up on the PATH.
    String program =
        Path.of(python).getNameCount() > 1 ? Path.of(python).toAbsolutePath().toString() : python;
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of(program), Stream.of(arguments)).toList())
            .directory(project.toFile())
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "PYTHONUTF8",
                "1",
                "PYTHONDONTWRITEBYTECODE",
                "1",
                "SQLMESH__DISABLE_ANONYMIZED_ANALYTICS",
                "true"));
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new Refusal(
          "%s could not be started. Name the Python in which you run the project with --python. Nothing was changed."
              .formatted(python));
    }
    process.getOutputStream().close();
    List<String> said = new ArrayList<>();
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      lines
          .lines()
          .forEach(
              line -> {
                if (line.startsWith(PROGRESS)) {
                  progress.accept(line.substring(PROGRESS.length()));
                } else {
                  said.add(line);
                }
              });
    }
    process.onExit().join();
    return said;
  }

  static void deleteTree(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
