package dev.grainline.processor.dialect;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.isNotNull;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static dev.grainline.processor.sqltree.Exprs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.CsvLayout;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import dev.grainline.processor.sqltree.SqlPrinter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Fills in {@code csv.sql}, in which every line is a title, the header, empty, a row or a failure.
 */
record CsvRows(Expr path, CsvLayout layout, List<FileColumn> columns) implements FileRows {
  /** Unicode keeps this character out of all text. It sorts after any delimiter. */
  private static final int MARK = 0xFDD0;

  private static final Pattern HOLE = Pattern.compile("\\$\\{(\\w+)(?::(\\w+))?}");
  private static final String TEMPLATE = template();

  @Override
  public Select.Aliased table() {
    Map<String, String> values = values();
    String sql =
        HOLE.matcher(TEMPLATE)
            .replaceAll(
                hole ->
                    Matcher.quoteReplacement(
                        hole.group(2) == null
                            ? requireNonNull(values.get(hole.group(1)))
                            : filled(hole.group(2))));
    return new Select.Aliased(new Expr.User(sql.lines().toList()), ALIAS);
  }

  @Override
  public Expr value(int column) {
    return call("NULLIF", call("LIST_EXTRACT", name(ALIAS, "cells"), position(column)), text(""));
  }

  @Override
  public Expr has(int column) {
    return isNotNull(position(column));
  }

  @Override
  public Expr place() {
    return name(ALIAS, "place");
  }

  private static Expr position(int column) {
    return call("LIST_EXTRACT", name(ALIAS, "positions"), raw(column + 1));
  }

  private Map<String, String> values() {
    String quote = layout.quoteCharacter();
    String padding = layout.delimiter().contains(" ") ? quote : quote + " ";
    String mark = "CHR(" + MARK + ")";
    Map<String, String> values = new HashMap<>(patterns(quote));
    values.put("path", SqlPrinter.print(path, ""));
    values.put(
        "lineOptions",
        "encoding = "
            + Quoting.literal(layout.engineEncoding())
            + ",\n"
            + "    columns = {'text': 'TEXT'}, auto_detect = FALSE, header = FALSE, quote = '',"
            + " escape = '',"
            // An empty delimiter would be NUL, after which the rest of a line would be dropped.
            + (" delim = " + mark + ",")
            + "\n    strict_mode = FALSE, filename = 'file', hive_partitioning = FALSE");
    values.put("names", texts(columns.stream().map(column -> column.folded().strip())));
    values.put(
        "bareNames",
        texts(
            columns.stream()
                .map(
                    column -> column.folded().replaceAll("[" + Pattern.quote(padding) + "]", ""))));
    values.put("padding", Quoting.literal(padding));
    values.put(
        "quote",
        layout.quote().equals(CsvLayout.NO_QUOTE)
            ? "CHR(" + quote.codePointAt(0) + ")"
            : Quoting.literal(quote));
    values.put("mark", mark);
    // A file of one column has none.
    values.put(
        "delimiters",
        layout.delimiter().isEmpty()
            ? "[',', ';', '|', CHR(9), " + mark + "]"
            : texts(Stream.of(layout.delimiter())));
    values.put("skipTop", Integer.toString(layout.skipTop()));
    values.put(
        "skipBottom",
        layout.skipBottom() == 0
            ? ""
            : "\n  QUALIFY ROW_NUMBER() OVER (PARTITION BY \"file\" ORDER BY \"line\" DESC) > "
                + layout.skipBottom());
    values.put("shortRows", layout.shortRows() ? "TRUE" : "FALSE");
    values.put("doubtsQuotes", layout.quote().isEmpty() ? "TRUE" : "FALSE");
    return values;
  }

  /** A quote counts only at the start of a cell, so that 5" stays as it is. */
  private static Map<String, String> patterns(String quote) {
    String inside = "(?:[^Q]|QQ)*";
    String quoted = " *Q" + inside + "Q *";
    String cell = "(?:" + quoted + "|[^QM][^M]*|)";
    String empty = "[\\s\\xA0]*(?:QQ)?";
    Map<String, String> patterns =
        new HashMap<>(
            Map.of(
                "quotedCell", quoted,
                "nextCell", "(" + cell + ")M",
                "whole", cell + "(?:M" + cell + ")*",
                "opening", "(?:" + cell + "M)* *Q" + inside,
                "closing", inside + "Q *(?:M" + cell + ")*",
                "blank", empty + "(?:M" + empty + ")*"));
    String spelled = quote.equals("\"") ? quote : escaped(quote.codePointAt(0));
    patterns.replaceAll(
        (key, pattern) ->
            Quoting.literal(pattern.replace("M", escaped(MARK)).replace("Q", spelled)));
    return patterns;
  }

  private static String escaped(int character) {
    return "\\x{" + Integer.toHexString(character) + "}";
  }

  /** How many cells there are up to the last that holds something. */
  private static String filled(String cells) {
    return "COALESCE(LIST_MAX(LIST_TRANSFORM(\""
        + cells
        + "\", (\"cell\", \"i\") -> CASE WHEN TRIM(\"cell\") <> '' THEN \"i\" END)), 0)";
  }

  private static String texts(Stream<String> texts) {
    return texts.map(Quoting::literal).collect(joining(", ", "[", "]"));
  }

  private static String template() {
    try (InputStream stream = requireNonNull(CsvRows.class.getResourceAsStream("csv.sql"))) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
