package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.grain.Objection;
import java.util.List;

/**
 * An aggregate that may give a wrong number.
 *
 * @param objections the gravest first
 * @param plainSum whether it is a sum or a mean of all its rows
 */
public record Doubt(String function, List<Objection> objections, boolean plainSum, Origin origin) {}
