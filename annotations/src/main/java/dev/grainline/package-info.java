/**
 * Declares a warehouse as Java records. Start at {@link dev.grainline.Source} and {@link
 * dev.grainline.Entity}.
 *
 * <p>Annotation values name Java components ({@code orderedAt}). Text that is SQL names columns
 * ({@code ordered_at}) and is in the project's dialect.
 */
package dev.grainline;
