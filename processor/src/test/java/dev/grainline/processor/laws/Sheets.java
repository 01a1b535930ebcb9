package dev.grainline.processor.laws;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Draws small CSV files as people save them, and damages them as people do. */
final class Sheets {
  private static final List<String> NAMES = List.of("id", "name", "amount");
  private static final List<String> TEXTS =
      List.of(
          "Zoë",
          "a, b",
          "x;y",
          "5\" disk",
          "two\nlines",
          "\"quoted\"",
          "#1",
          "a|b\tc",
          "NA",
          "n\0l",
          "one\n\nthree",
          "");

  /**
   * A file, and the rows that it holds.
   *
   * @param damage what a message must say of it; empty if it is sound
   */
  record Sheet(byte[] content, List<List<String>> rows, String damage) {}

  private final Random random;

  Sheets(Random random) {
    this.random = random;
  }

  Sheet draw(String prefix, boolean damaged) {
    String delimiter = pick(List.of(",", ";", "\t", "|"));
    List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
    Collections.shuffle(order, random);
    boolean quotesAll = random.nextInt(4) == 0;
    String padding = delimiter.repeat(random.nextInt(5) == 0 ? 2 : 0);
    Function<List<String>, String> line =
        cells ->
            order.stream()
                    .map(cells::get)
                    .map(cell -> cell(cell, delimiter, quotesAll))
                    .collect(joining(delimiter))
                + padding;
    List<List<String>> rows = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    lines.add(
        line.apply(
            NAMES.stream()
                .map(name -> pick(List.of(name, name.toUpperCase(Locale.ROOT), " " + name)))
                .toList()));
    for (int count = 2 + random.nextInt(4); count > 0; count--) {
      rows.add(List.of(prefix + rows.size(), pick(TEXTS), random.nextInt(2000) + ".50"));
      lines.add(line.apply(rows.get(rows.size() - 1)));
    }
    String header = lines.get(0);
    String damage = damaged ? damage(lines, delimiter, padding) : "";
    // Above rows without a header, a column's name would be the header of a sound file.
    String likeAColumn = lines.contains(header) ? "amount" : "amounts";
    for (int blanks = random.nextInt(3); blanks > 0; blanks--) {
      lines.add(random.nextInt(lines.size() + 1), pick(List.of("", "   ", delimiter + delimiter)));
    }
    for (int titles = random.nextInt(3); titles > 0; titles--) {
      lines.add(
          0,
          pick(
              List.of(
                  "Sales report",
                  "Sales" + delimiter + delimiter,
                  "sep=" + delimiter,
                  "Exported" + delimiter + "today",
                  likeAColumn)));
    }
    List<String> ends =
        pick(List.of(List.of("\n"), List.of("\r\n"), List.of("\r"), List.of("\n", "\r\n")));
    String text =
        lines.stream()
            .map(written -> written.replace("\n", ends.get(0)) + pick(ends))
            .collect(joining());
    text = random.nextBoolean() ? text : text.replaceFirst("(\r\n|\r|\n)\\z", "");
    byte[] content =
        damage.equals("utf-8")
            ? (text + "\né").getBytes(ISO_8859_1)
            : ((random.nextInt(3) == 0 ? "\uFEFF" : "") + text).getBytes(UTF_8);
    return new Sheet(content, rows, damage);
  }

  private String damage(List<String> lines, String delimiter, String padding) {
    int at = 1 + random.nextInt(lines.size());
    UnaryOperator<String> row = cells -> cells.replace(",", delimiter) + padding;
    switch (random.nextInt(9)) {
      case 0 -> lines.add(at, row.apply("e,x,1,000.00"));
      case 1 -> lines.add(at, row.apply("e,1,000.00,"));
      case 2 -> lines.add(at, "e" + delimiter + "1");
      case 3 -> lines.add("2 rows");
      case 4 -> lines.add(row.apply("e,\"open,1"));
      case 5 ->
          lines.addAll(at, List.of(row.apply("1,\"2,3"), row.apply("4,5,6"), row.apply("7,8\",9")));
      case 6 ->
          lines.add(
              random.nextBoolean() ? 0 : at, at % 2 == 0 ? lines.get(0) : row.apply("1,2,3,4"));
      case 7 -> lines.remove(0);
      default -> {
        return "utf-8";
      }
    }
    return ", line ";
  }

  private static String cell(String text, String delimiter, boolean quotesAll) {
    boolean needs = text.contains(delimiter) || text.contains("\n") || text.startsWith("\"");
    return quotesAll || needs ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
