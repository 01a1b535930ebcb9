package dev.grainline.processor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** How the rows of a file or a seed are saved. */
sealed interface FileForm {
  String extension();

  /** What {@code @FileSource} must say after the path. */
  default String options() {
    return "";
  }

  static FileForm draw(Dice dice) {
    return switch (dice.between(0, 3)) {
      case 0 -> new Json(dice.oneIn(2));
      case 1 -> new Parquet();
      case 2 -> Csv.PLAIN;
      default ->
          new Csv(
              dice.oneIn(3),
              dice.pick(List.of(",", ";", "\t", "~", "::")),
              dice.pick(List.of("\"", "'")),
              dice.between(0, 1),
              dice.between(0, 2),
              dice.oneIn(2));
    };
  }

  /** The engine writes it, from a table with the columns' own types. */
  record Parquet() implements FileForm {
    @Override
    public String extension() {
      return "parquet";
    }
  }

  record Json(boolean lines) implements FileForm {
    @Override
    public String extension() {
      return lines ? "jsonl" : "json";
    }

    byte[] content(List<Column> columns, List<Row> rows) {
      String objects =
          rows.stream()
              .map(new Type.Document("", columns)::text)
              .collect(joining(lines ? "\n" : ",\n"));
      return (lines ? objects : "[" + objects + "]").getBytes(UTF_8);
    }
  }

  record Csv(
      boolean utf16, String delimiter, String quote, int skipTop, int skipBottom, boolean shortRows)
      implements FileForm {
    static final Csv PLAIN = new Csv(false, ",", "\"", 0, 0, false);

    @Override
    public String extension() {
      return "csv";
    }

    @Override
    public String options() {
      return equals(PLAIN)
          ? ""
          : ", encoding = \"%s\", delimiter = %s, quote = %s, skipTop = %d, skipBottom = %d, shortRows = %b"
              .formatted(
                  utf16 ? "utf-16" : "",
                  Quotes.java(delimiter),
                  Quotes.java(quote),
                  skipTop,
                  skipBottom,
                  shortRows);
    }

    byte[] content(List<Column> columns, List<Row> rows) {
      String skipped = String.join(delimiter, Collections.nCopies(columns.size(), "total"));
      List<String> lines = new ArrayList<>(Collections.nCopies(skipTop, skipped));
      lines.add(columns.stream().map(Column::name).collect(joining(delimiter)));
      rows.forEach(row -> lines.add(line(columns, row)));
      lines.addAll(Collections.nCopies(skipBottom, skipped));
      String text = String.join("\n", lines) + "\n";
      return utf16 ? ("\uFEFF" + text).getBytes(UTF_16LE) : text.getBytes(UTF_8);
    }

    private String line(List<Column> columns, Row row) {
      int width = columns.size();
      while (shortRows && row.get(columns.get(width - 1)) == null) {
        width--;
      }
      return columns.stream()
          .limit(width)
          .map(
              column ->
                  row.get(column) == null
                      ? ""
                      : quote
                          + column.type().text(row.get(column)).replace(quote, quote + quote)
                          + quote)
          .collect(joining(delimiter));
    }
  }
}
