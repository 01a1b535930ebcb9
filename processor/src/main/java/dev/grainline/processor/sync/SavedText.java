package dev.grainline.processor.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** File contents, less what a checkout or an editor changes unasked. */
public final class SavedText {
  private SavedText() {}

  /** Bytes that are not UTF-8 become U+FFFD, so such a file counts as edited. */
  public static String read(Path file) throws IOException {
    String text = new String(Files.readAllBytes(file), UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public static String withLf(String text) {
    return text.replace("\r\n", "\n");
  }
}
