package dev.grainline.processor.cli;

import dev.grainline.processor.format.ShellWord;
import dev.grainline.processor.starter.BuildTool;
import dev.grainline.processor.starter.NewProject;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "init", description = "Start a project in DIR, with records, a test and its SQL.")
final class InitCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "DIR", description = "The project's folder, which is made if need be.")
  private Path folder = Path.of(".");

  @Option(
      names = "--package",
      paramLabel = "NAME",
      required = true,
      description = "The package of the records, such as com.acme.shop.")
  private String packageName = "";

  @Option(names = "--gradle", description = "Build with Gradle in place of Maven.")
  private boolean gradle;

  @Override
  public Integer call() throws IOException, Refusal {
    // An unset shell variable must not stand for the working directory.
    if (folder.toString().isEmpty()) {
      throw new ParameterException(spec.commandLine(), "DIR is empty. Name a folder.");
    }
    Failures.requireCompiler(spec.commandLine());
    BuildTool tool = gradle ? BuildTool.GRADLE : BuildTool.MAVEN;
    List<String> cautions = NewProject.create(folder, packageName, tool);
    cautions.forEach(caution -> spec.commandLine().getErr().println("warning: " + caution));
    String sqlmesh = ShellWord.ofPath(folder.resolve("bin/sqlmesh").toString());
    PrintWriter out = spec.commandLine().getOut();
    out.println("Created a project in " + folder + ". Build its tables, and look at one:");
    out.println();
    out.println("  " + sqlmesh + " plan --auto-apply");
    out.println("  " + sqlmesh + " fetchdf 'SELECT * FROM gold.mart_sales ORDER BY country'");
    out.println();
    out.println("After you edit the records, run `" + tool.testAndWrite() + "` in that folder.");
    return Main.FINE;
  }
}
