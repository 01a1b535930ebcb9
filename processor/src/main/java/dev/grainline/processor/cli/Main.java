package dev.grainline.processor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code grainline.jar}. */
@Command(
    name = "grainline",
    description = "Turns annotated Java records into a SQLMesh or dbt project.",
    subcommands = {
      InitCommand.class,
      WriteCommand.class,
      WatchCommand.class,
      CheckCommand.class,
      ExplainCommand.class,
      UsesCommand.class,
      DocsCommand.class,
      QueryCommand.class,
      FingerprintCommand.class,
      ImportCommand.class
    },
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  static final int FINE = 0;
  static final int REFUSED = 1;

  private Main() {}

  /** Returns on success, so that a build tool can call it in its own JVM. */
  public static void main(String[] args) {
    int code =
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args);
    if (code != FINE) {
      System.exit(code);
    }
  }

  /** Runs a command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Main())
        .setOut(out)
        .setErr(err)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Failures::wrongCall)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.refused(failure, command))
        .execute(args);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {
        "grainline " + requireNonNullElse(version, "(not run from grainline.jar)")
      };
    }
  }
}
