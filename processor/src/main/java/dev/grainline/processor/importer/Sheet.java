package dev.grainline.processor.importer;

import dev.grainline.processor.sync.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file. DuckDB takes any line for a header or a row and never objects, so this
 * looks for what a spreadsheet puts around its table.
 */
final class Sheet {
  private static final Pattern UNNAMED = Pattern.compile("column[0-9]+");
  private static final Pattern TOTAL = Pattern.compile("(?i) *(?:(?:grand |sub)?totals?|sum):? *");

  private final String path;
  private final List<String> names;
  private final List<TextProfile> columns;

  private @Nullable String total;

  Sheet(String path, List<String> names) {
    this.path = path;
    this.names = names;
    this.columns = names.stream().map(name -> new TextProfile()).toList();
  }

  void add(List<@Nullable String> row) {
    for (int i = 0; i < row.size(); i++) {
      String cell = row.get(i);
      if (cell != null) {
        columns.get(i).add(cell);
      }
    }
    String first = row.stream().filter(Objects::nonNull).findFirst().orElse(null);
    if (first != null && TOTAL.matcher(first).matches()) {
      total = first;
    }
  }

  List<FoundField> fields(Consumer<String> notes) throws Refusal {
    List<FoundField> fields = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      // Separators at the ends of lines make columns with neither a name nor values.
      if (!isUnnamed(names.get(i)) || !columns.get(i).isEmpty()) {
        fields.add(new FoundField(names.get(i), columns.get(i).ofCells()));
      }
    }
    checkHeader(fields.stream().map(FoundField::name).toList(), notes);
    if (total != null) {
      notes.accept(
          ("%s has a row that starts with \"%s\", and a sum would count it too. If it is a total,"
                  + " leave it out with --skip-bottom 1, or filter it out with \"where\".")
              .formatted(path, total));
    }

    return fields;
  }

  private void checkHeader(List<String> header, Consumer<String> notes) throws Refusal {
    if (header.isEmpty()) {
      throw refusal("it is empty");
    }
    if (names.size() == 1 && header.get(0).matches("(?s).*[,;|\\t].*")) {
      throw refusal("its lines do not all have the same number of cells");
    }
    // A data frame's index is a first column with no name.
    if (header.stream().skip(1).filter(Sheet::isUnnamed).count() * 2 >= header.size()) {
      throw refusal("its first line leaves most columns without a name");
    }
    for (String name : header.stream().filter(Sheet::isUnnamed).toList()) {
      notes.accept(path + " has a column with no name, which is read as " + name + ".");
    }
    header.stream()
        .filter(name -> name.matches("-?[0-9][0-9.,:/ -]*"))
        .findFirst()
        .ifPresent(
            name ->
                notes.accept(
                    ("%s has a column named %s. If that line is data, give the file a header line"
                            + " and import it again.")
                        .formatted(path, name)));
  }

  private static boolean isUnnamed(String name) {
    return UNNAMED.matcher(name).matches();
  }

  private Refusal refusal(String cause) {
    return new Refusal(
        ("%s cannot be read as a table: %s. Save it with one header line and then rows, or"
                + " give --delimiter, --skip-top or --skip-bottom.")
            .formatted(path, cause));
  }
}
