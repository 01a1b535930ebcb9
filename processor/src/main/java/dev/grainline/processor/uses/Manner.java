package dev.grainline.processor.uses;

import dev.grainline.internal.names.Identifiers;

/** What something is used for. */
public enum Manner {
  /** A value that is taken over, at most converted and cleaned. */
  COPY,
  VALUE,
  JOIN,
  FILTER,
  GROUP,
  UNNEST,
  DEDUPE,
  GRAIN,
  HISTORY,
  TIME,
  UNIT,
  RULE,
  QUARANTINE,
  /** In the user's SQL, other than for the value of a column. */
  SQL,
  STORAGE,
  /** The generated SQL names it, and so is written anew, though no value depends on it. */
  LISTED,
  /** The rows of a table are read, whichever columns they have. */
  READ;

  public String word() {
    return Identifiers.lowerName(this);
  }
}
