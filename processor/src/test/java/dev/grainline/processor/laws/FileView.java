package dev.grainline.processor.laws;

import dev.grainline.internal.dialect.DuckDbDialect;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.internal.types.FileColumn;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.FileShape;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads files over JDBC by the SQL that a file's model runs, before any conversion. */
record FileView(Connection duckDb, List<String> names, CsvLayout layout) {
  /** The rows, with an empty text for NULL. */
  List<List<String>> rows(Path folder, String glob) throws SQLException {
    List<FileColumn> columns =
        names.stream().map(name -> new FileColumn(name, FileColumn.Form.EXACT)).toList();
    String query =
        new DuckDbDialect()
            .files()
            .orElseThrow()
            .rows(
                Exprs.text(folder + "/" + glob),
                new FileShape(FileFormat.of(glob).orElseThrow(), layout, columns));
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        if (result.getString("_gl_fault") != null) {
          throw new SQLException(
              result.getString("_gl_file") + " " + result.getString("_gl_fault"));
        }
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= names.size(); i++) {
          row.add(Objects.toString(result.getString(i), ""));
        }
        rows.add(row);
      }
    }
    return rows;
  }
}
