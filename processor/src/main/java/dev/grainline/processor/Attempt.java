package dev.grainline.processor;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Work on the declarations of one round, on a thread of its own. Resolution recurses along chains
 * of models and into SQL, further than the compiler's thread can.
 */
final class Attempt<T> {
  /** Only what is used gets committed. */
  private static final long STACK_BYTES = 512L << 20;

  private final Optional<Declarations> declarations;
  private final List<Finding> foundInReading;
  private final Findings findings;
  private final CompletableFuture<Optional<T>> result;

  /** Starts the work, which takes over the findings. */
  Attempt(
      Optional<Declarations> declarations,
      Findings findings,
      BiFunction<Declarations, Findings, T> work) {
    this.declarations = declarations;
    this.foundInReading = findings.all();
    this.findings = findings;
    this.result =
        CompletableFuture.supplyAsync(
                () -> declarations.map(read -> work.apply(read, findings)),
                task -> new Thread(null, task, "grainline", STACK_BYTES).start())
            .exceptionally(
                failure -> {
                  findings.add(
                      finding(
                          Objects.requireNonNullElse(failure.getCause(), failure),
                          declarations.orElseThrow().firstPlace()));
                  return Optional.empty();
                });
  }

  boolean beganWith(Optional<Declarations> read, Findings found) {
    return declarations.equals(read) && foundInReading.equals(found.all());
  }

  /** Waits for the work. Empty if it failed, which becomes a finding in place of a stack trace. */
  Optional<T> result() {
    return result.join();
  }

  /** Waits for the work. */
  List<Finding> findings() {
    result.join();
    return findings.all();
  }

  private static Finding finding(Throwable cause, Origin place) {
    return cause instanceof OutOfMemoryError
        ? Finding.of(
            Problem.LIMIT_EXCEEDED,
            place,
            "as many models as fit the compiler's heap. Raise it with -Xmx")
        : Finding.of(Problem.INTERNAL_ERROR, place, cause + where(cause));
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
