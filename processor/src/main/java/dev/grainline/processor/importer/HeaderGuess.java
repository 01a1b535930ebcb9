package dev.grainline.processor.importer;

import static java.util.stream.Collectors.joining;

import dev.grainline.internal.types.CsvLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a CSV file's column names. Once a record declares them, they find the header. */
record HeaderGuess(String file, CsvLayout layout) {
  private static final Pattern HIVE_FOLDER =
      Pattern.compile("(?:^|[/\\\\])([^/\\\\=]+)=[^/\\\\]*(?=[/\\\\])");

  /**
   * @param top the first lines, in which a CR LF has left an empty one
   */
  List<String> names(List<String> top, Consumer<String> notes) {
    boolean doubled =
        top.size() > 1
            && IntStream.range(0, top.size() / 2).allMatch(i -> top.get(2 * i + 1).isEmpty());
    String text =
        IntStream.range(0, top.size())
            .filter(i -> !doubled || i % 2 == 0)
            .skip(layout.skipTop())
            .mapToObj(top::get)
            .collect(joining("\n"));
    List<List<String>> rows =
        (layout.delimiter().isEmpty()
                ? Stream.of(",", ";", "\t", "|")
                : Stream.of(layout.delimiter()))
            .map(delimiter -> rows(text, delimiter))
            .max(Comparator.comparing(HeaderGuess::agreement))
            .orElseThrow();
    if (rows.isEmpty()) {
      return List.of();
    }
    int width = usualWidth(rows);
    List<String> header =
        rows.stream().filter(row -> !isTitle(row, width)).findFirst().orElse(rows.get(0));
    if (rows.indexOf(header) > 0) {
      long line =
          layout.skipTop()
              + 1
              + text.lines().takeWhile(above -> !header.stream().allMatch(above::contains)).count();
      notes.accept(
          "%s is read from line %d on, since the lines before it have fewer cells. Check that it is the header."
              .formatted(file, line));
    }
    List<String> names = named(header);
    HIVE_FOLDER.matcher(file).results().forEach(folder -> names.add(folder.group(1)));
    return names;
  }

  /** How many rows have the usual number of cells, if that is several. */
  private static long agreement(List<List<String>> rows) {
    int width = usualWidth(rows);
    return width < 2 || rows.stream().limit(10).filter(row -> row.size() > 1).count() == 0
        ? 0
        : rows.stream().filter(row -> row.size() == width).count() * 1000 + width;
  }

  /**
   * Of equally common ones the first of several cells, since a header comes before a broken row.
   */
  private static int usualWidth(List<List<String>> rows) {
    List<Integer> widths = rows.stream().map(List::size).toList();
    return widths.stream()
        .max(
            Comparator.<Integer>comparingInt(
                    width -> Collections.frequency(widths, width) + (width > 1 ? 1 : 0))
                .thenComparing(width -> width > 1))
        .orElse(0);
  }

  /** A data frame's index is a first column with no name, so only the end of a line tells. */
  private static boolean isTitle(List<String> row, int width) {
    long filled = row.stream().filter(cell -> !cell.isEmpty()).count();
    return width > 1
        && (row.size() < width || row.get(row.size() - 1).isEmpty())
        && filled * 2 <= width;
  }

  private List<List<String>> rows(String text, String delimiter) {
    String quote = layout.quoteCharacter();
    Pattern cell =
        Pattern.compile(
            "(?s)\\G(?: *%1$s((?:(?!%1$s).|%1$s%1$s)*+)%1$s *|(.*?))(%2$s|\\n|\\z)"
                .formatted(Pattern.quote(quote), Pattern.quote(delimiter)));
    List<List<String>> rows = new ArrayList<>(List.of(new ArrayList<>()));
    for (Matcher next = cell.matcher(text); next.find(); ) {
      rows.get(rows.size() - 1)
          .add(
              (next.group(1) == null ? next.group(2) : next.group(1).replace(quote + quote, quote))
                  .strip());
      if (!next.group(3).equals(delimiter)) {
        rows.add(new ArrayList<>());
      }
    }
    return rows.stream().filter(row -> row.stream().anyMatch(value -> !value.isEmpty())).toList();
  }

  /** As the file's view names them. */
  private static List<String> named(List<String> header) {
    int digits = Integer.toString(header.size() - 1).length();
    List<String> names = new ArrayList<>();
    for (String cell : header) {
      long earlier =
          header.subList(0, names.size()).stream().filter(cell::equalsIgnoreCase).count();
      names.add(
          cell.isEmpty()
              ? String.format(Locale.ROOT, "column%0" + digits + "d", names.size())
              : earlier == 0 ? cell : cell + "_" + earlier);
    }
    return names;
  }
}
