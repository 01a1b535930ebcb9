package dev.grainline.processor.uses;

import java.util.List;

/**
 * Something that breaks or changes if a column goes.
 *
 * @param steps 1 if it uses the column itself
 * @param through how it uses the column, or else the spot one step nearer to that
 * @param certain false if every way to it leads through SQL that only may use its input
 */
public record Consequence(Spot spot, int steps, List<Intake> through, boolean certain) {}
