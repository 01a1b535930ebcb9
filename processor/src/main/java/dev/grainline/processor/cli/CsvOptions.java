package dev.grainline.processor.cli;

import dev.grainline.internal.types.CsvLayout;
import picocli.CommandLine.Option;

/** The options of {@code @FileSource}, for {@code import} to read by and to write. */
final class CsvOptions {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Of CSV files, if not UTF-8: latin-1 or utf-16.")
  private String encoding = "";

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "Between cells, if not a comma, semicolon, tab or bar.")
  private String delimiter = "";

  @Option(names = "--quote", paramLabel = "MARK", description = "Around cells, or none.")
  private String quote = "";

  @Option(names = "--skip-top", paramLabel = "N", description = "Lines to leave out at the top.")
  private int skipTop;

  @Option(names = "--skip-bottom", paramLabel = "N", description = "Lines to leave out at the end.")
  private int skipBottom;

  @Option(names = "--short-rows", description = "Rows may end before their last cells.")
  private boolean shortRows;

  CsvLayout layout() {
    return new CsvLayout(encoding, delimiter, quote, skipTop, skipBottom, shortRows);
  }
}
