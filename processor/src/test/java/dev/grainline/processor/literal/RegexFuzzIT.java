package dev.grainline.processor.literal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.processor.compile.Fuzz;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each engine reads the anchors of an accepted pattern as Java does. */
class RegexFuzzIT {
  private static final int BATCH = 50;

  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#affordable")
  void anchorsHoldInGroupsAndRepetitions(Engine engine) throws IOException {
    Fuzz fuzz = new Fuzz();
    List<String> patterns = new ArrayList<>();
    List<String> tests = new ArrayList<>();
    for (String pattern :
        fuzz.many(300, () -> (fuzz.below(5) == 0 ? "(?s)" : "") + RegexFuzzTest.nested(fuzz, 2))) {
      try {
        tests.add(
            SqlDialect.of(engine.dialect())
                .printer()
                .print(
                    SqlDialect.of(engine.dialect())
                        .matches(Exprs.name("word"), PortableRegex.of(pattern, engine.dialect())),
                    ""));
        patterns.add(pattern);
      } catch (Unusable refusal) {
        assertThat(refusal).hasMessageThat().startsWith("engines differ");
      }
    }
    assertThat(patterns.size()).isAtLeast(150);

    String words =
        RegexFuzzTest.WORDS.stream().map(word -> "('" + word + "')").collect(joining(", "));
    try (LiveProject project = new LiveProject(engine)) {
      project.compile("@Source(\"raw.none\") record Placeholder(String id) {}");
      for (int first = 0; first < tests.size(); first += BATCH) {
        List<String> batch = tests.subList(first, Math.min(tests.size(), first + BATCH));
        List<List<String>> rows =
            project.query(
                "SELECT word, "
                    + String.join(", ", batch)
                    + " FROM (VALUES "
                    + words
                    + ") AS t(word)");
        for (int i = 0; i < batch.size(); i++) {
          int column = i + 1;
          Pattern java = Pattern.compile(patterns.get(first + i));
          assertWithMessage(java.pattern())
              .that(
                  rows.stream()
                      .filter(row -> row.get(column).equals("true"))
                      .map(row -> row.get(0))
                      .toList())
              .containsExactlyElementsIn(
                  RegexFuzzTest.WORDS.stream().filter(java.asMatchPredicate()).toList());
        }
      }
    }
  }
}
