package dev.grainline.processor.importer;

import dev.grainline.processor.sync.Refusal;
import java.util.List;
import java.util.function.Consumer;

/** The column names that DuckDB found. It takes any line for the header, and never objects. */
record CsvHeader(String path, List<String> names) {
  void check(Consumer<String> notes) throws Refusal {
    List<String> unnamed = names.stream().filter(name -> name.matches("column[0-9]+")).toList();
    if (names.size() == 1 && names.get(0).matches("(?s).*[,;|\\t].*")) {
      throw refusal(
          "its rows do not all have the same number of cells, or its first line is no header");
    }
    if (unnamed.size() == names.size()
        || (unnamed.size() == names.size() - 1 && !unnamed.contains(names.get(0)))) {
      throw refusal("its first line names " + (names.size() - unnamed.size()) + " of its columns");
    }
    unnamed.forEach(
        name -> notes.accept(path + " has a column with no name, which is read as " + name + "."));
    names.stream()
        .filter(name -> name.matches("-?[0-9][0-9.,:/ -]*"))
        .findFirst()
        .ifPresent(
            name ->
                notes.accept(
                    ("%s has a column named %s. If its first line is data, add a header line and"
                            + " import it again.")
                        .formatted(path, name)));
  }

  private Refusal refusal(String cause) {
    return new Refusal(
        ("%s cannot be read as a table: %s. Save it with one header line and then rows, and no"
                + " title or footer.")
            .formatted(path, cause));
  }
}
