package dev.grainline.processor.format;

/** Spells a path for a command that the user is told to run. */
public final class ShellWord {
  private ShellWord() {}

  public static String ofPath(String path) {
    String text = path.startsWith("-") ? "./" + path : path;
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
