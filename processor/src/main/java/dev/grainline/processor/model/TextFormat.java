package dev.grainline.processor.model;

/** How dates or numbers are written in a column of text. */
public sealed interface TextFormat permits DateFormat, NumberFormat {
  /** As the user wrote it. */
  String pattern();
}
