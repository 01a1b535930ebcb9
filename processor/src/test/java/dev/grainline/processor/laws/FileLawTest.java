package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.processor.compile.Sample;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A glob gives exactly the rows of its files, or fails naming the file. {@code
 * -Dgrainline.files.globs=2000} tries more.
 */
class FileLawTest {
  private static final int GLOBS = Integer.getInteger("grainline.files.globs", 120);

  @TempDir Path folder;

  @Test
  void soundFilesGiveTheirRowsAndADamagedOneIsNamed() throws Exception {
    String model =
        Sample.compile(
                "@FileSource(\"FOLDER/*.csv\") record F(String id, String name, String amount) {}")
            .clean()
            .files()
            .get("models/bronze/f.sql");
    String query =
        model.substring(model.indexOf("\n);\n") + 4, model.indexOf(";\n\n@grainline_files"));
    Random random = new Random(Long.getLong("grainline.laws.seed", 1));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (int glob = 0; glob < GLOBS; glob++) {
        Path files = Files.createDirectory(folder.resolve("g" + glob));
        int damaged = glob % 2 == 0 ? -1 : random.nextInt(3);
        List<Sheets.Sheet> sheets = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
          sheets.add(new Sheets(random).draw("f" + i + "-", i == damaged));
          Files.write(files.resolve("f" + i + ".csv"), sheets.get(i).content());
        }
        String sql = query.replace("FOLDER", files.toString());
        String shown =
            sheets.stream()
                .map(sheet -> new String(sheet.content(), UTF_8).replace("\r", "\\r"))
                .collect(joining("\n----\n"));
        if (damaged < 0) {
          assertWithMessage("%s", shown)
              .that(assertDoesNotThrow(() -> rows(duckDb, sql), shown))
              .containsExactlyElementsIn(
                  sheets.stream().flatMap(sheet -> sheet.rows().stream()).toList());
        } else {
          String message =
              assertThrows(SQLException.class, () -> rows(duckDb, sql), shown).getMessage();
          assertWithMessage("%s", shown).that(message).contains("f" + damaged + ".csv");
          assertWithMessage("%s", shown).that(message).contains(sheets.get(damaged).damage());
        }
      }
    }
  }

  private static List<List<String>> rows(Connection duckDb, String query) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = duckDb.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        rows.add(
            List.of(
                result.getString(1),
                Objects.toString(result.getString(2), ""),
                result.getString(3)));
      }
    }
    return rows;
  }
}
