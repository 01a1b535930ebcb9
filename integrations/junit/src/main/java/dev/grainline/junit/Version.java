package dev.grainline.junit;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of a history, and when it held.
 *
 * @param <T> the model's record
 * @param row its values
 * @param validFrom its first instant
 * @param validTo the first instant after it; null while it is current
 */
public record Version<T extends Record>(T row, Instant validFrom, @Nullable Instant validTo) {}
