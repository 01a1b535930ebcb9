package dev.grainline.internal.types;

/**
 * A value from an annotation.
 *
 * @param text canonical; a timestamp is {@code yyyy-MM-dd HH:mm:ss[.f]}, in UTC unless wall-clock
 */
public record Literal(ColumnType type, String text) {}
