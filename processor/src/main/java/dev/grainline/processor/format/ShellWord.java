package dev.grainline.processor.format;

import java.nio.file.Path;

/** Spells a path for a command that the user is told to run. */
public final class ShellWord {
  private ShellWord() {}

  public static String of(Path path) {
    String text = path.toString().startsWith("-") ? "./" + path : path.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
