package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.internal.types.CsvLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A glob gives exactly the rows of its files, or fails naming the file. {@code
 * -Dgrainline.files.globs=2000} tries more.
 */
class FileLawTest {
  private static final int GLOBS = Integer.getInteger("grainline.files.globs", 80);

  @TempDir Path folder;

  @Test
  void soundFilesGiveTheirRowsAndADamagedOneIsNamed() throws Exception {

    Random random = new Random(Long.getLong("grainline.laws.seed", 1));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      FileView view = new FileView(duckDb, List.of("id", "name", "amount"), CsvLayout.USUAL);
      for (int glob = 0; glob < GLOBS; glob++) {
        Path files = Files.createDirectory(folder.resolve("g" + glob));
        int damaged = glob % 2 == 0 ? -1 : random.nextInt(3);
        List<Sheets.Sheet> sheets = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
          sheets.add(new Sheets(random).draw("f" + i + "-", i == damaged));
          Files.write(files.resolve("f" + i + ".csv"), sheets.get(i).content());
        }

        String shown =
            sheets.stream()
                .map(sheet -> new String(sheet.content(), UTF_8).replace("\r", "\\r"))
                .collect(joining("\n----\n"));
        if (damaged < 0) {
          assertWithMessage("%s", shown)
              .that(assertDoesNotThrow(() -> view.rows(files, "*.csv"), shown))
              .containsExactlyElementsIn(
                  sheets.stream().flatMap(sheet -> sheet.rows().stream()).toList())
              .inOrder();
        } else {
          String message =
              assertThrows(SQLException.class, () -> view.rows(files, "*.csv"), shown).getMessage();
          assertWithMessage("%s", shown).that(message).contains("f" + damaged + ".csv");
          assertWithMessage("%s", shown).that(message).contains(sheets.get(damaged).damage());
        }
      }
    }
  }
}
