package dev.grainline.processor.compile;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A wrong model and its right twin, written as one text in {@code resources/mistakes}.
 *
 * <p>{@code «wrong¦right»} is where they differ. {@code «tag:...»} is where the wrong one must be
 * reported: on that line, and for a string, an annotation or a place in SQL at that very column. A
 * line that starts with {@code >} is text that a message must hold.
 */
record Mistake(String title, List<String> phrases, String text) {
  private static final Pattern MARK = Pattern.compile("«(?:([a-z-]+):)?([^¦»]*)(?:¦([^»]*))?»");

  /** Where a problem is expected. */
  record Place(String tag, String file, int line, int column, boolean exact) {}

  static List<Mistake> all() throws IOException, URISyntaxException {
    List<Mistake> mistakes = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(Mistake.class.getResource("/mistakes").toURI()))) {
      for (Path file : files.sorted().toList()) {
        Stream.of(Files.readString(file).split("(?m)^## "))
            .skip(1)
            .map(Mistake::parse)
            .forEach(mistakes::add);
      }
    }
    return mistakes;
  }

  private static Mistake parse(String entry) {
    List<String> lines = entry.lines().toList();
    return new Mistake(
        lines.get(0),
        lines.stream()
            .filter(line -> line.startsWith("> "))
            .map(line -> line.substring(2))
            .toList(),
        lines.stream()
            .skip(1)
            .filter(line -> !line.startsWith("> "))
            .collect(joining("\n", "", "\n")));
  }

  String wrong() {
    return wrong(text);
  }

  String right() {
    return MARK.matcher(text)
        .replaceAll(mark -> Matcher.quoteReplacement(mark.group(mark.group(3) == null ? 2 : 3)));
  }

  List<Place> places() {
    List<Place> places = new ArrayList<>();
    Sample.files(text)
        .forEach(
            (file, source) ->
                MARK.matcher(source)
                    .results()
                    .filter(mark -> mark.group(1) != null)
                    .forEach(
                        mark -> {
                          String before = wrong(source.substring(0, mark.start()));
                          String line = before.substring(before.lastIndexOf('\n') + 1);
                          places.add(
                              new Place(
                                  mark.group(1),
                                  file + ".java",
                                  (int) before.chars().filter(c -> c == '\n').count() + 1,
                                  line.codePointCount(0, line.length()) + 1,
                                  mark.group(2).matches("(?s)[\"@].*")));
                        }));
    return places;
  }

  private static String wrong(String marked) {
    return MARK.matcher(marked).replaceAll(mark -> Matcher.quoteReplacement(mark.group(2)));
  }

  @Override
  public String toString() {
    return title;
  }
}
