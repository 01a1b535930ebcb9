package dev.grainline.maven;

import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import dev.grainline.processor.project.Answer;
import dev.grainline.processor.project.Commands;
import dev.grainline.processor.project.Outcomes;
import dev.grainline.processor.project.Workload;
import dev.grainline.processor.sync.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals share: the module's records as a workload, and answers in Maven's words. */
abstract class RecordsMojo extends AbstractMojo {
  /** The checked-in project. By default, the folder in the module that is named as the target. */
  @Parameter(property = "grainline.folder")
  private @Nullable File folder;

  /** The tool that the project is for: sqlmesh or dbt. For both, give a goal two executions. */
  @Parameter(property = "grainline.target", defaultValue = "sqlmesh")
  private String target = "sqlmesh";

  @Parameter(defaultValue = "${project.basedir}", readonly = true)
  private File module = new File(".");

  /** Source roots that together hold the whole project. By default, those of the module. */
  @Parameter private List<File> sources = List.of();

  /** In place of the dialect of {@code @Project}. */
  @Parameter(property = "grainline.dialect")
  private @Nullable String dialect;

  /** Does nothing. */
  @Parameter(property = "grainline.skip")
  private boolean skip;

  @Parameter(defaultValue = "${project.packaging}", readonly = true)
  private String packaging = "jar";

  @Parameter(defaultValue = "${project.compileSourceRoots}", readonly = true)
  private List<String> moduleRoots = List.of();

  @Parameter(defaultValue = "${project.compileClasspathElements}", readonly = true)
  private List<String> classPath = List.of();

  @Parameter(defaultValue = "${project.build.outputDirectory}", readonly = true)
  private String ownClasses = "";

  abstract void run(Workload workload) throws IOException, Refusal;

  /** Where the goal writes, or what it compares with. */
  Path folder() {
    return folder == null
        ? module.toPath().resolve(target.toLowerCase(Locale.ROOT))
        : folder.toPath();
  }

  @Override
  public final void execute() throws MojoFailureException {
    if (skip || (packaging.equals("pom") && sources.isEmpty())) {
      getLog().info(skip ? "Skipped." : "Skipped: a module of packaging pom has no records.");
      return;
    }
    try {
      run(workload());
    } catch (IOException | Refusal | RuntimeException e) {
      String message = Outcomes.failure(e).orElseThrow(() -> new IllegalStateException(e));
      // With a cause, Maven would add its message, which speaks of the command line.
      throw new MojoFailureException(MavenTerms.of(message));
    }
  }

  /** Logs what javac reported, and gives the result. */
  final <T> T result(Answer<T> answer) throws Refusal {
    if (!answer.diagnostics().isEmpty()) {
      String text = answer.diagnostics().stripTrailing();
      if (answer.result().isPresent()) {
        getLog().warn(text);
      } else {
        getLog().error(text);
      }
    }
    return answer.orRefuse();
  }

  final void report(Answer<Commands.Writing> answer) throws Refusal {
    Commands.Writing writing = result(answer);
    Outcomes.written(writing, folder()).forEach(getLog()::info);
    writing.cautions().forEach(caution -> getLog().warn(MavenTerms.of(caution)));
  }

  private Workload workload() throws Refusal {
    Optional<String> missingCompiler = Outcomes.missingCompiler();
    if (missingCompiler.isPresent()) {
      throw new Refusal(missingCompiler.get());
    }
    if (Files.exists(folder()) && !Files.isDirectory(folder())) {
      throw new Refusal(folder() + " is not a folder. Move it away, or configure another.");
    }
    List<Path> libraries =
        classPath.stream().filter(entry -> !entry.equals(ownClasses)).map(Path::of).toList();
    return new Workload(
        roots(),
        libraries,
        dialect(),
        folder(),
        named(TargetTool.values(), target)
            .orElseThrow(
                () -> new Refusal("The target is sqlmesh or dbt, and not " + target + ".")));
  }

  private List<Path> roots() throws Refusal {
    for (File source : sources) {
      if (!source.isDirectory()) {
        throw new Refusal(
            source + " is not a folder. <sources> lists source roots, such as src/main/java.");
      }
    }
    if (!sources.isEmpty()) {
      return sources.stream().map(File::toPath).toList();
    }
    List<Path> roots =
        moduleRoots.stream()
            .map(Path::of)
            // A compile adds this one, which may hold what the processors made of older records.
            .filter(root -> !root.endsWith("generated-sources/annotations"))
            .filter(Files::isDirectory)
            .toList();
    if (roots.isEmpty()) {
      throw new Refusal(
          "This module has no sources. Put the records in src/main/java, name their roots in"
              + " <sources>, or declare the plugin only in the module that has them.");
    }
    return roots;
  }

  private @Nullable Dialect dialect() throws Refusal {
    if (dialect == null) {
      return null;
    }
    String names =
        Stream.of(Dialect.values())
            .map(known -> known.name().toLowerCase(Locale.ROOT))
            .collect(joining(", "));
    return named(Dialect.values(), dialect)
        .orElseThrow(
            () ->
                new Refusal(
                    "grainline.dialect is \"%s\". Give one of %s.".formatted(dialect, names)));
  }

  private static <E extends Enum<E>> Optional<E> named(E[] constants, String name) {
    return Stream.of(constants).filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }
}
