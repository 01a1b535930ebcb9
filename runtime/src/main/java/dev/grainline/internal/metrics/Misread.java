package dev.grainline.internal.metrics;

/** Text that is no formula or no condition. */
public final class Misread extends Exception {
  private static final long serialVersionUID = 1;

  private final int offset;

  Misread(int offset, String message) {
    super(message);
    this.offset = offset;
  }

  public int offset() {
    return offset;
  }
}
