package dev.grainline.processor.usersql.intervals;

import dev.grainline.processor.diagnostic.Origin;

/**
 * A condition that takes away the rows before or after the range being loaded.
 *
 * @param time the id of what it tests
 * @param margin how many minutes beyond the range it leaves
 */
public record Cut(int time, boolean isUpper, long margin, Origin origin) {}
