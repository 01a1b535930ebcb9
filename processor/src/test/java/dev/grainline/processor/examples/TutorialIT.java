package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial in an empty folder: runs its sh blocks, saves its java blocks, and looks for
 * its text blocks in what the last command printed. Only the build, which has run, is left out.
 */
class TutorialIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)(?:`([^`\n]+)`:\n\n)?```(\\w+)\n(.*?)```");

  @Test
  void leadsFromADatabaseToAProgramThatPrintsAMart(@TempDir Path folder) throws Exception {
    String page = Files.readString(Run.ROOT.resolve("docs/tutorial.md"));
    List<MatchResult> blocks =
        BLOCK.matcher(page.substring(page.indexOf("## 1."))).results().toList();
    String printed = "";

    for (int i = 0; i < blocks.size(); i++) {
      String text = blocks.get(i).group(3);
      switch (blocks.get(i).group(2)) {
        case "java" -> Files.writeString(folder.resolve(blocks.get(i).group(1)), text);
        case "text" -> assertThat(printed).contains(text.strip().replaceFirst("\\.\\.\\.$", ""));
        default -> {
          Run run = Run.of(folder, "/usr/bin/env", "GRAINLINE=" + Run.ROOT, "bash", "-ec", text);
          boolean mistake = i + 1 < blocks.size() && blocks.get(i + 1).group(3).contains("error:");
          printed = mistake ? run.failed() : run.succeeded();
        }
      }
    }

    // 19.90 + 5.00 + 30.10
    assertThat(printed).contains("Sales[country=France, revenue=55.00, purchases=3]");
    assertThat(Files.readString(folder.resolve("catalog/index.html"))).contains("gold.mart_sales");
  }
}
