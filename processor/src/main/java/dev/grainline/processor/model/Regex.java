package dev.grainline.processor.model;

/**
 * A regular expression in the subset that all engines read alike. Invisible characters are written
 * as a backslash, {@code u} and four hex digits.
 */
public record Regex(String text) {}
