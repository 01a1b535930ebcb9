package dev.grainline.processor.sql;

import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.grain.Datum;

/**
 * A sum, average or count whose argument a join repeats, or a sum of what does not add up.
 *
 * @param repeated which of the two it is
 */
public record DoubtfulSum(String function, Datum argument, boolean repeated, Origin origin) {}
