package dev.grainline.processor.takeover;

import dev.grainline.TargetTool;
import dev.grainline.processor.importer.Selection;
import dev.grainline.processor.importer.SourceRoot;
import dev.grainline.processor.project.ConfigFile;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** {@code grainline import} of a SQLMesh project. */
public final class TakeOver {
  private TakeOver() {}

  /**
   * What to import, and where to.
   *
   * @param classPath what the sources under the root need
   * @param replaces whether the project's files give way to the generated ones
   */
  public record Job(
      Path project,
      String python,
      Path root,
      String packageName,
      Selection selection,
      List<Path> classPath,
      boolean replaces,
      Consumer<String> progress) {
    Workload workload() {
      return new Workload(
          Files.isDirectory(root) ? List.of(root) : List.of(),
          classPath,
          null,
          project,
          TargetTool.SQLMESH);
    }
  }

  /** Gives the lines of the report. Nothing is changed if it refuses. */
  public static List<String> run(Job job) throws IOException, Refusal {
    if (!ConfigFile.exists(job.project())) {
      throw new Refusal(
          "%s has no config.yaml or config.py. Name the folder in which you run SQLMesh."
              .formatted(job.project()));
    }
    job.progress().accept("Loading the project with SQLMesh.");
    SurveyedProject project = new Surveyor(job.python(), job.project(), job.progress()).survey();
    if (project.models().stream()
        .allMatch(model -> model.generated() || model.columns().isEmpty())) {
      throw new Refusal(
          "%s has no model that a new record could stand for. Nothing was changed."
              .formatted(job.project()));
    }
    Drafting.Drafted drafted = new Drafting(project, job).settle();
    Map<Path, String> added = new TreeMap<>(drafted.sources());
    added.keySet().removeAll(drafted.standIns().keySet());
    SourceRoot.refuseToOverwrite(added);
    Replacement replacement = new Replacement(job.project(), project, drafted);
    int replaced = replacement.files().size();
    for (Path standIn : drafted.standIns().keySet()) {
      Files.delete(standIn);
    }
    List<Path> fresh =
        drafted.sources().keySet().stream().filter(path -> !Files.exists(path)).toList();
    SourceRoot.add(drafted.sources());
    if (job.replaces()) {
      try {
        replacement.carryOut();
      } catch (Refusal refusal) {
        for (Path path : fresh) {
          Files.delete(path);
        }
        SourceRoot.add(drafted.standIns());
        throw refusal;
      }
    }
    List<String> lines =
        new ArrayList<>(List.of("Wrote %d files under %s.".formatted(fresh.size(), job.root())));
    lines.add(
        job.replaces()
            ? "Moved %d files to %s, and generated those that replace them."
                .formatted(replaced, job.project().resolve(Replacement.REPLACED))
            : "The project is unchanged. With --take-over, generated files replace %d of its own."
                .formatted(replaced));
    lines.addAll(new TakeOverReport(project, drafted, job.replaces()).lines());
    return lines;
  }
}
