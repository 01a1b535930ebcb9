package dev.grainline.internal.metrics;

import dev.grainline.internal.sqltree.Expr;
import java.util.List;

/**
 * An expression over a fact's row.
 *
 * @param joins the aliases of the joined tables that it needs
 */
public record Fragment(Expr sql, List<String> joins) {}
