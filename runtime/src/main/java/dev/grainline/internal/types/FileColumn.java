package dev.grainline.internal.types;

import java.util.Locale;

/** A column to read from files, by its name there in any letter case. */
public record FileColumn(String name, Form form) {
  /** What its values arrive as. */
  public enum Form {
    TEXT,
    /** Text, in which a number of JSON keeps all its digits. */
    EXACT,
    JSON;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
