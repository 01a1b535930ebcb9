package dev.grainline.processor.fuzz;

/** A random draft has no defined result on its data, so another is drawn. */
final class Unfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  private Unfit() {
    super(null, null, false, false);
  }

  static void unless(boolean fit) {
    if (!fit) {
      throw new Unfit();
    }
  }
}
