package dev.grainline;

/** What happens to text that does not convert to its component's type. */
public enum OnBadValue {
  /** The run fails before it writes, naming the column and the value. */
  BLOCK,
  /** The value becomes NULL. */
  NULL,
  /** The row moves to {@code <model>__rejected}. */
  QUARANTINE
}
