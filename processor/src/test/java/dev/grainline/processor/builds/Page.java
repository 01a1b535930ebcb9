package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.examples.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The builds under test are the samples of docs/builds.md, so that the page cannot drift. */
final class Page {
  private Page() {}

  /** The first block of a language under a heading. */
  static String sample(String heading, String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)\n## %s\n.*?```%s\n(.+?)```".formatted(heading, language))
            .matcher(Files.readString(Run.ROOT.resolve("docs/builds.md")));
    assertWithMessage("%s has a %s block", heading, language).that(block.find()).isTrue();
    return block.group(1);
  }
}
