package dev.grainline.processor.grain;

/** Texts that stand for values: a constant, NULL, or one of two kinds of unknown. */
public final class Marks {
  public static final String NULL = "null";
  public static final String TRUE = of("true");
  public static final String FALSE = of("false");

  /** A value of the data, which is taken to be neither NULL nor any level's constant. */
  public static final String ORDINARY = "ordinary";

  /** Could be anything. */
  public static final String ANY = "any";

  private Marks() {}

  public static String of(String constant) {
    return "=" + constant;
  }

  public static String of(boolean truth) {
    return truth ? TRUE : FALSE;
  }

  public static boolean isConstant(String mark) {
    return mark.startsWith("=");
  }

  public static String text(String constant) {
    return constant.substring(1);
  }
}
