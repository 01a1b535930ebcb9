package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A finished command, with all that it printed. */
public record Run(int exitCode, String output) {
  /** The checkout; Maven runs tests in the module's folder. */
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** Runs one of the checkout's scripts in a folder. */
  static Run of(Path folder, String script, String... arguments)
      throws IOException, InterruptedException {
    return of(
        folder,
        Map.of(),
        Stream.concat(Stream.of(ROOT.resolve(script).toString()), Stream.of(arguments)).toList());
  }

  /** Runs lines of bash in a folder, up to the first that fails. */
  public static Run shell(Path folder, Map<String, String> variables, String lines)
      throws IOException, InterruptedException {
    return of(folder, variables, List.of("bash", "-euc", lines));
  }

  private static Run of(Path folder, Map<String, String> variables, List<String> command)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("grainline-example", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    // SQLMesh wraps its messages at the terminal's width.
    builder.environment().put("COLUMNS", "400");
    // Tests already run side by side.
    builder.environment().put("MAX_FORK_WORKERS", "1");
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      assertWithMessage("%s ended", builder.command())
          .that(process.waitFor(15, TimeUnit.MINUTES))
          .isTrue();
      return new Run(process.exitValue(), Files.readString(log));
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  /** Asserts success, and gives the output. */
  public String succeeded() {
    assertWithMessage("Exit code of:\n%s", output).that(exitCode).isEqualTo(0);
    return output;
  }

  /** Asserts failure, and gives the output. */
  public String failed() {
    assertWithMessage("Exit code of:\n%s", output).that(exitCode).isEqualTo(1);
    return output;
  }
}
