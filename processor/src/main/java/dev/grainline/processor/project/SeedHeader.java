package dev.grainline.processor.project;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.usersql.binding.SharedDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/** Reads the first record of a seed. */
final class SeedHeader {
  private SeedHeader() {}

  /** The names in it, exactly as they are written. Empty if the text has no record. */
  static List<String> of(String text) throws IOException, SQLException {
    // SQLMesh takes any mix of line ends, and skips a byte order mark and blank lines.
    List<String> lines =
        text.replaceFirst("^\uFEFF", "").lines().dropWhile(line -> line.matches("[ \t]*")).toList();
    if (lines.isEmpty()) {
      return List.of();
    }
    int width = lines.stream().mapToInt(line -> line.split(",", -1).length).max().orElseThrow();
    String columns =
        IntStream.range(0, width).mapToObj(i -> "c" + i + ": 'TEXT'").collect(joining(", "));
    Path copy = Files.createTempFile("grainline-seed", ".csv");
    try (Connection duckdb = SharedDriver.connect("jdbc:duckdb:", new Properties());
        PreparedStatement query =
            duckdb.prepareStatement(
                "FROM read_csv(?, auto_detect = false, header = false, delim = ',', quote = '\"',"
                    + " escape = '\"', null_padding = true, strict_mode = false, parallel = false,"
                    + " max_line_size = 30000000, columns = {"
                    + columns
                    + "}) LIMIT 1")) {
      Files.writeString(copy, String.join("\n", lines) + "\n");
      query.setString(1, copy.toString());
      List<String> names = new ArrayList<>();
      try (ResultSet row = query.executeQuery()) {
        if (row.next()) {
          for (int i = 1; i <= width; i++) {
            names.add(requireNonNullElse(row.getString(i), ""));
          }
        }
      }
      return names;
    } finally {
      Files.delete(copy);
    }
  }
}
