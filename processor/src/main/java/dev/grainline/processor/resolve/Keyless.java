package dev.grainline.processor.resolve;

import dev.grainline.Dedupe;
import dev.grainline.Grain;
import dev.grainline.IncrementalByKey;
import dev.grainline.NoGrain;
import dev.grainline.Scd2;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Problem;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code @NoGrain}. */
public record Keyless(RecordScope scope) {
  /**
   * The reason in the take-over's first draft. It lets the keys that the prover finds pass, so that
   * one compilation gives those of a whole chain of models.
   */
  public static final String UNDECIDED = "(to be proved)";

  Optional<String> reason() {
    return scope.record().find(NoGrain.class).map(use -> use.value().value());
  }

  boolean hidesKeys() {
    return reason().filter(reason -> !reason.equals(UNDECIDED)).isPresent();
  }

  /** Refuses all that needs a key. */
  void check() {
    RecordDeclaration record = scope.record();
    Annotated use = record.find(NoGrain.class).orElseThrow();
    if (use.value().value().isBlank()) {
      scope
          .findings()
          .add(Problem.BAD_SETTING, use.value().origin(), "Say why the model has no key.");
    }
    Stream.concat(
            Stream.of(Scd2.class, IncrementalByKey.class, Dedupe.class)
                .flatMap(type -> record.find(type).stream()),
            record.components().stream()
                .flatMap(
                    component ->
                        component
                            .find(Grain.class)
                            .or(
                                () ->
                                    component.aggregate().filter(unused -> component.isAggregate()))
                            .stream()))
        .findFirst()
        .ifPresent(
            other ->
                scope
                    .findings()
                    .add(
                        Problem.CONFLICTING_ANNOTATIONS,
                        use.origin(),
                        "@NoGrain",
                        "@" + other.name()));
  }
}
