package dev.grainline.processor.model;

import dev.grainline.internal.types.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clean-ups of a component, in the order in which they apply. */
public record Cleanups(
    boolean trim,
    boolean lower,
    boolean upper,
    List<Literal> nullIf,
    @Nullable TextFormat format,
    @Nullable String zone,
    @Nullable Literal fallback) {

  public static final Cleanups NONE =
      new Cleanups(false, false, false, List.of(), null, null, null);
}
