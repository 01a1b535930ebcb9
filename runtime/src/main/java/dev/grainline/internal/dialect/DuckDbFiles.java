package dev.grainline.internal.dialect;

import static dev.grainline.internal.sqltree.Exprs.call;
import static dev.grainline.internal.sqltree.Exprs.name;
import static dev.grainline.internal.sqltree.Exprs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.FileShape;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Reads files without DuckDB's guessing of types, which would drop leading zeros and round.
 * Everything arrives as text or JSON and is converted like any other text.
 */
final class DuckDbFiles implements SqlDialect.FileAccess {
  private static final SqlPrinter PRINTER = new DuckDbDialect().printer();

  @Override
  public String rows(Expr path, FileShape file) {
    Map<String, String> values = new HashMap<>(options(file.layout()));
    values.put("path", PRINTER.print(path, ""));
    return new ReaderText(reader(file.format()), file.columns()).part("query", values);
  }

  @Override
  public String reader(FileFormat format) {
    return resource(format.name().toLowerCase(Locale.ROOT) + ".sql")
        + (format == FileFormat.JSON ? longNumbers() : "")
        + resource("files.sql");
  }

  @Override
  public Map<String, String> options(CsvLayout layout) {
    Map<String, String> options = all(layout);
    options.entrySet().removeAll(all(CsvLayout.USUAL).entrySet());
    return options;
  }

  private static Map<String, String> all(CsvLayout layout) {
    Map<String, String> options = new LinkedHashMap<>();
    options.put("encoding", Quoting.literal(layout.engineEncoding()));
    options.put("delimiter", Quoting.literal(layout.delimiter()));
    options.put("quote", Quoting.literal(layout.quote()));
    options.put("skip_top", Integer.toString(layout.skipTop()));
    options.put("skip_bottom", Integer.toString(layout.skipBottom()));
    options.put("short_rows", layout.shortRows() ? "TRUE" : "FALSE");
    return options;
  }

  private static String longNumbers() {
    LongNumbers numbers = new LongNumbers(new DuckDbDialect());
    Expr object = name("rows", "json");
    Expr values = numbers.eachRestored(call("JSON_EXTRACT", numbers.marked(object), text("$.*")));
    return "-- has_long_number\n%s\n-- whole_values\n%s\n"
        .formatted(PRINTER.print(numbers.anyIn(object), ""), PRINTER.print(values, ""));
  }

  private static String resource(String name) {
    try (InputStream stream = requireNonNull(DuckDbFiles.class.getResourceAsStream(name), name)) {
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
