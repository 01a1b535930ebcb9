package dev.grainline;

/** What happens when an assertion does not hold. */
public enum OnFail {
  /** The run fails, and nothing downstream is built. */
  BLOCK,
  /** The run prints a warning and goes on. */
  WARN,
  /** The row moves to {@code <model>__rejected}. For rules about one row only. */
  QUARANTINE
}
