package dev.grainline.processor.project;

import dev.grainline.TargetTool;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.processor.catalog.Catalog;
import dev.grainline.processor.dbt.DbtExplainer;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.sqlmesh.plan.Cautions;
import dev.grainline.processor.sqlmesh.plan.CheckedIn;
import dev.grainline.processor.sqlmesh.plan.Explainer;
import dev.grainline.processor.sqlmesh.plan.Explanation;
import dev.grainline.processor.sqlmesh.plan.HistoryGuard;
import dev.grainline.processor.sync.Change;
import dev.grainline.processor.sync.ProjectFolder;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.uses.ColumnUses;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;

/** The commands, for any front end. All but {@link #fingerprint} need a Java with a compiler. */
public final class Commands {
  private Commands() {}

  /**
   * What {@code write} did.
   *
   * @param historyLost the models whose loss of history was allowed, and did come about
   * @param cautions what the next plan does that the user may not expect
   */
  public record Writing(List<Change> changes, List<String> historyLost, List<String> cautions) {}

  private interface OnProject<T> {
    T run(ResolvedProject project) throws IOException, Refusal;
  }

  /**
   * Brings the folder up to date.
   *
   * @param force whether to replace edited and foreign files, and a corrupt or foreign manifest
   * @param mayLoseHistory models, as {@code schema.table}
   */
  public static Answer<Writing> write(Workload workload, boolean force, List<String> mayLoseHistory)
      throws IOException {
    Path folder = workload.folder();
    return write(
        new ProjectCompiler(workload, false),
        warehouse -> SeedCheck.of(warehouse, folder),
        folder,
        force,
        mayLoseHistory);
  }

  static Answer<Writing> write(
      ProjectCompiler compiler,
      Function<Warehouse, List<Finding>> seedChecks,
      Path folder,
      boolean force,
      List<String> mayLoseHistory)
      throws IOException {
    return run(
        compiler, seedChecks, project -> install(project.output(), folder, force, mayLoseHistory));
  }

  /** What {@link #write} does once the sources have compiled. */
  public static Writing install(
      Output output, Path folder, boolean force, List<String> mayLoseHistory)
      throws IOException, Refusal {
    List<String> lost = new ArrayList<>();
    List<String> cautions = new ArrayList<>();
    ProjectFolder.Guard guard =
        () -> {
          ConfigFile.check(folder, output.warehouse());
          CheckedIn checkedIn = CheckedIn.read(folder);
          lost.addAll(HistoryGuard.check(checkedIn, output, mayLoseHistory));
          cautions.addAll(
              isForDbt(output)
                  ? DbtExplainer.cautions(checkedIn, output)
                  : Cautions.of(checkedIn, output, folder));
        };
    return new Writing(
        new ProjectFolder(folder).write(output.files(), force, guard), lost, cautions);
  }

  /** What is out of date in the folder. Changes nothing. */
  public static Answer<List<Change>> check(Workload workload) throws IOException {
    return run(workload, true, project -> compare(workload.folder(), project.output()));
  }

  /** What {@link #write} would cost. Changes nothing. */
  public static Answer<Explanation> explain(Workload workload) throws IOException {
    Path folder = workload.folder();
    return run(
        workload,
        false,
        project -> {
          Output output = project.output();
          // Refuses a manifest that is newer, corrupt or another project's.
          compare(folder, output);
          CheckedIn checkedIn = CheckedIn.read(folder);
          if (!checkedIn.conflicted().isEmpty()) {
            throw new Refusal(
                String.format(
                    "%s holds a merge conflict, so there is no one state to compare with. Run"
                        + " `grainline write` to resolve it; to see what the merge costs, point"
                        + " --to at a checkout of the deployed branch.",
                    folder.resolve(checkedIn.conflicted().get(0))));
          }
          return isForDbt(output)
              ? DbtExplainer.explain(checkedIn, output)
              : Explainer.explain(checkedIn, output);
        });
  }

  /** Writes the catalog, and gives its page. */
  public static Answer<Path> docs(Workload workload) throws IOException {
    return run(
        workload,
        false,
        project ->
            CatalogPage.write(
                Catalog.render(project.output(), project.declarations()), workload.folder()));
  }

  /** What breaks or changes if the column goes. */
  public static Answer<ColumnUses> uses(Workload workload, String column) throws IOException {
    return run(workload, false, project -> ColumnQuestion.answer(project, column));
  }

  /** The project's metrics, to plan requests with. */
  public static Answer<MetricModel> metrics(Workload workload) throws IOException {
    return run(
        workload,
        false,
        project -> {
          if (project.warehouse().metrics().metrics().isEmpty()) {
            throw new Refusal("The sources declare no metric. Add a @Metrics record.");
          }
          return project.warehouse().metrics();
        });
  }

  /** Reads the files themselves, so an edit or a file that did not arrive shows. */
  public static FolderPrint fingerprint(Path folder) throws IOException, Refusal {
    SortedMap<String, String> files = new ProjectFolder(folder).stampedFiles();
    if (files.isEmpty()) {
      throw new Refusal(
          folder
              + " holds no file that Grainline generated. Name the folder that `grainline write`"
              + " fills, or a copy of it.");
    }
    return FolderPrint.of(files);
  }

  private static boolean isForDbt(Output output) {
    return output.warehouse().settings().target() == TargetTool.DBT;
  }

  private static List<Change> compare(Path folder, Output output) throws IOException, Refusal {
    List<Change> changes = new ProjectFolder(folder).compare(output.files());
    ConfigFile.check(folder, output.warehouse());
    return changes;
  }

  private static <T> Answer<T> run(Workload workload, boolean withSeeds, OnProject<T> job)
      throws IOException {
    return run(
        new ProjectCompiler(workload, false),
        warehouse -> withSeeds ? SeedCheck.of(warehouse, workload.folder()) : List.of(),
        job);
  }

  private static <T> Answer<T> run(
      ProjectCompiler compiler, Function<Warehouse, List<Finding>> fileChecks, OnProject<T> job)
      throws IOException {
    StringWriter diagnostics = new StringWriter();
    try {
      ResolvedProject project = compiler.compile(fileChecks, new PrintWriter(diagnostics));
      return new Answer<>(diagnostics.toString(), Optional.of(job.run(project)), "");
    } catch (Refusal refusal) {
      return new Answer<>(
          diagnostics.toString(), Optional.empty(), String.valueOf(refusal.getMessage()));
    }
  }
}
