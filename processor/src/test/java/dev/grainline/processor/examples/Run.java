package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A finished command, with all that it printed. */
record Run(int exitCode, String output) {
  /** The checkout; Maven runs tests in the module's folder. */
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  /** Runs one of the checkout's scripts in a folder. */
  static Run of(Path folder, String script, String... arguments)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile("grainline-example", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(ROOT.resolve(script).toString()), Stream.of(arguments))
                    .toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    // SQLMesh wraps its messages at the terminal's width.
    builder.environment().put("COLUMNS", "400");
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
  String succeeded() {
    assertWithMessage("Exit code of:\n%s", output).that(exitCode).isEqualTo(0);
    return output;
  }

  /** Asserts failure, and gives the output. */
  String failed() {
    assertWithMessage("Exit code of:\n%s", output).that(exitCode).isEqualTo(1);
    return output;
  }
}
