package dev.grainline.processor;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Resolution recurses along chains of models and into SQL, further than javac's thread can. */
final class DeepStack {
  /** Only what is used gets committed. */
  private static final long BYTES = 512L << 20;

  private DeepStack() {}

  /** Empty if the work failed, which becomes a finding in place of a stack trace. */
  static <T> Optional<T> run(Supplier<T> work, Origin place, Findings findings) {
    try {
      return Optional.of(
          CompletableFuture.supplyAsync(
                  work, task -> new Thread(null, task, "grainline", BYTES).start())
              .join());
    } catch (CompletionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof OutOfMemoryError) {
        findings.add(
            Problem.LIMIT_EXCEEDED,
            place,
            "as many models as fit the compiler's heap. Raise it with -Xmx");
      } else {
        findings.add(Problem.INTERNAL_ERROR, place, cause + where(cause));
      }
      return Optional.empty();
    }
  }

  private static String where(Throwable cause) {
    return Stream.of(cause.getStackTrace())
        .filter(
            frame ->
                frame.getClassName().startsWith("dev.grainline") && frame.getFileName() != null)
        .limit(2)
        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
        .collect(joining());
  }
}
