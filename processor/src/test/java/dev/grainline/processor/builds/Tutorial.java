package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.examples.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A reader of docs/tutorial.md who has installed Grainline, and does all that follows. */
final class Tutorial {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```");
  private static final Pattern CD = Pattern.compile("(?m)^cd (\\S+)$");

  private Tutorial() {}

  static String page() throws IOException {
    return Files.readString(Run.ROOT.resolve("docs/tutorial.md"));
  }

  /**
   * Runs the sh blocks, saves the java blocks, and looks for the text blocks in what the last
   * command printed. Returns what the very last one printed.
   */
  static String follow(Path start, Map<String, String> variables) throws Exception {
    String page = page();
    List<MatchResult> blocks =
        BLOCK.matcher(page.substring(page.indexOf("## 1."))).results().toList();
    Path folder = start;
    String printed = "";
    for (int i = 0; i < blocks.size(); i++) {
      String text = blocks.get(i).group(3);
      switch (blocks.get(i).group(2)) {
        case "java" -> Files.writeString(folder.resolve(blocks.get(i).group(1)), text);
        case "text" -> assertThat(printed).contains(text.strip().replaceFirst("\\.\\.\\.$", ""));
        default -> {
          Run run = Run.shell(folder, variables, text);
          boolean mistake = i + 1 < blocks.size() && blocks.get(i + 1).group(3).startsWith("[");
          printed = mistake ? run.failed() : run.succeeded();
          folder =
              folder.resolve(
                  CD.matcher(text).results().map(cd -> cd.group(1)).findAny().orElse(""));
        }
      }
    }
    return printed;
  }
}
