package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.Faults;
import dev.grainline.processor.diagnostic.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The documentation says what the product does. */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern SAMPLE =
      Pattern.compile("(?s)```java\n(.*?)```(?:\n```text\n(Sample\\.java.*?)```)?");
  private static final Pattern JAVADOC_SAMPLE =
      Pattern.compile("(?s)<pre>\\{@code\n(.*?) \\* }</pre>");

  private static final String SHOP = Sample.resource("fixtures/shop.txt");
  private static final String UPSTREAM =
      """
      //// crm/package-info
      @Project(name = "crm")
      //// crm/Lead
      @Mart @Query("SELECT 1 AS id") public record Lead(@Grain int id) {}
      """;
  private static final String DOWNSTREAM =
      """
      @Mart(from = crm.Lead.class) record A(@Grain int id) {}
      //// shop/package-info
      @Project(name = "shop", dialect = Dialect.POSTGRES)
      """;

  /** These pages are followed, block by block, by a test of their own. */
  private static final Set<String> TESTED_APART =
      Set.of("README.md", "builds.md", "porting.md", "tutorial.md");

  private static List<Path> files(String folder, String ending) throws IOException {
    try (Stream<Path> paths = Files.walk(ROOT.resolve(folder))) {
      return paths
          .filter(path -> path.toString().endsWith(ending) && !path.toString().contains("/target/"))
          .sorted()
          .toList();
    }
  }

  static List<Path> pages() throws IOException {
    return Stream.concat(
            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("example-models/README.md")),
            files("docs", ".md").stream())
        .toList();
  }

  static List<Path> annotations() throws IOException {
    return files("annotations/src/main/java/dev", ".java").stream()
        .filter(path -> read(path).contains("public @interface"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachSampleCompilesOrIsFromAnExample(Path page) throws IOException {
    Set<String> exampleLines =
        files("example-models", ".java").stream()
            .flatMap(path -> read(path).lines())
            .map(String::strip)
            .collect(toSet());
    Matcher sample =
        SAMPLE.matcher(TESTED_APART.contains(page.getFileName().toString()) ? "" : read(page));
    while (sample.find()) {
      if (SHOP.contains(sample.group(1))) {
        // Each sample is compiled beside the shop, so the shop cannot be one itself.
        continue;
      }
      if (sample.group(2) != null
          || !exampleLines.containsAll(sample.group(1).lines().map(String::strip).toList())) {
        assertWithMessage(sample.group(1))
            .that(squeezed(printed(compile(sample.group(1)))))
            .isEqualTo(squeezed(sample.group(2) == null ? "" : sample.group(2)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("annotations")
  void eachAnnotationHasAnExampleThatCompiles(Path annotation) {
    String name = annotation.getFileName().toString().replace(".java", "");
    Matcher sample = JAVADOC_SAMPLE.matcher(read(annotation));

    assertThat(sample.find()).isTrue();
    assertThat(sample.group(1)).contains("@" + name);
    compile(sample.group(1).replaceAll("(?m)^ \\* ?", "")).clean();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachLinkLeadsSomewhere(Path page) {
    Matcher link = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)").matcher(read(page));
    while (link.find()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertWithMessage(link.group()).that(Files.exists(target)).isTrue();
      if (link.group(2) != null) {
        assertThat(
                read(target)
                    .lines()
                    .filter(line -> line.startsWith("#"))
                    .map(
                        heading ->
                            heading
                                .toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\w -]", "")
                                .strip()
                                .replace(' ', '-'))
                    .toList())
            .contains(link.group(2));
      }
    }
  }

  @Test
  void theConceptsShowTheWholeShop() {
    assertThat(
            SAMPLE
                .matcher(read(ROOT.resolve("docs/concepts.md")))
                .results()
                .flatMap(sample -> Stream.of(sample.group(1).strip().split("\n\n")))
                .toList())
        .containsExactlyElementsIn(SHOP.strip().split("\n\n"));
  }

  @ParameterizedTest
  @MethodSource("annotations")
  void theReferenceListsEachAnnotation(Path annotation) {
    assertThat(read(ROOT.resolve("docs/annotations.md")))
        .containsMatch("`@" + annotation.getFileName().toString().replace(".java", "") + "[`(]");
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    for (Path page : files("docs", ".md")) {
      assertThat(read(ROOT.resolve("README.md"))).contains("(docs/" + page.getFileName() + ")");
    }
  }

  @Test
  void everyTagIsDocumentedAndTriggered(@TempDir Path folder) throws Exception {
    List<String> tags = Stream.of(Problem.values()).map(Problem::tag).toList();
    Set<String> triggered = new HashSet<>();
    for (Mistake mistake : Mistake.all()) {
      if (mistake.places().stream().anyMatch(place -> !triggered.contains(place.tag()))) {
        Sample.compile(mistake.wrong())
            .messages()
            .forEach(message -> triggered.add(tagOf(message)));
      }
    }
    // These need more than one compilation, or a broken machine.
    Jars jars = new Jars(folder);
    Path upstream = jars.build(UPSTREAM).jar();
    triggered.add(tagOf(jars.build(DOWNSTREAM, upstream).error()));
    triggered.add(tagOf(Faults.ofABug()));
    Faults.ofSeeds(folder).forEach(message -> triggered.add(tagOf(message)));
    triggered.add(tagOf(Faults.ofAMissingEngine(folder)));
    Sample.compile("/// Orders.\n@Mart(from = Order.class) record A(@Grain String orderId) {}")
        .messages()
        .forEach(message -> triggered.add(tagOf(message)));

    assertThat(
            Pattern.compile("(?m)^\\| `([a-z-]+)` \\|")
                .matcher(read(ROOT.resolve("docs/errors.md")))
                .results()
                .map(row -> row.group(1))
                .toList())
        .containsExactlyElementsIn(tags);
    // No JDK before 23 passes on a /// comment.
    assertThat(tags.stream().filter(tag -> !triggered.contains(tag)).toList())
        .isEqualTo(
            Runtime.version().feature() < 23 ? List.of(Problem.MARKDOWN_JAVADOC.tag()) : List.of());
  }

  private static String tagOf(String message) {
    return Pattern.compile("\\[([a-z-]+)] ")
        .matcher(message)
        .results()
        .map(tag -> tag.group(1))
        .findFirst()
        .orElse("");
  }

  private static Sample.Result compile(String sample) {
    return Sample.compile(
        sample.replaceFirst("(?s)^(.*)package [\\w.]+;\\s*$", "//// shop/package-info\n$1"));
  }

  private static String printed(Sample.Result result) {
    return result.problems().stream()
        .map(
            problem ->
                "Sample.java:%d: %s: %s\n"
                    .formatted(
                        problem.getLineNumber(),
                        problem.getKind().name().toLowerCase(Locale.ROOT),
                        problem.getMessage(Locale.ROOT)))
        .collect(joining());
  }

  private static String squeezed(String text) {
    return text.replaceAll("\\s+", " ").strip();
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
