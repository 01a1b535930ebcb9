package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.grainline.internal.types.CsvLayout;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** One sample as people save it, alone and beside a clean file: its rows, or the cause. */
class SavedFilesTest {
  private static final List<String> NAMES = List.of("id", "name", "price");
  private static final List<List<String>> ROWS =
      List.of(
          List.of("01", "Zoë", "1.5"), List.of("02", "5\" a, b", "2.5"), List.of("03", "c, d", ""));
  private static final String CSV =
      "id,name,price\n01,Zoë,1.5\n02,\"5\"\" a, b\",2.5\n03,\"c, d\",\n";
  private static final String TSV =
      "id\tname\tprice\n01\tZoë\t1.5\n02\t5\" a, b\t2.5\n03\tc, d\t\n";
  private static final String JSON =
      """
      {"id": "01", "name": "Zoë", "price": 1.5}
      {"id": "02", "name": "5\\" a, b", "price": 2.5}
      {"id": "03", "name": "c, d"}
      """;

  /** The cause is empty if the file gives the clean rows. */
  private record Way(String name, UnaryOperator<String> change, Charset charset, String cause) {
    Way(String name, UnaryOperator<String> change) {
      this(name, change, UTF_8, "");
    }

    Way(String name, UnaryOperator<String> change, String cause) {
      this(name, change, UTF_8, cause);
    }
  }

  private static final List<Way> OF_TEXT =
      List.of(
          new Way("Windows", text -> "\uFEFF" + text.replace("\n", "\r\n")),
          new Way("old Mac", text -> text.replace("\n", "\r")),
          new Way(
              "mixed line ends", text -> text.replaceFirst("\n", "\r\n").replaceFirst("\n\\z", "")),
          new Way("blank lines", text -> text.replace("\n", "\n \n\n")),
          new Way("capitals", text -> text.replace("id", "ID").replace("name", "Name")),
          new Way("Latin-1", text -> text, ISO_8859_1, "(?i)utf-8"),
          new Way("UTF-16", text -> "\uFEFF" + text, UTF_16LE, "(?i)utf-(8|16)"));

  @TempDir Path folder;
  private Connection duckDb;

  @BeforeEach
  void open() throws SQLException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterEach
  void close() throws SQLException {
    duckDb.close();
  }

  @TestFactory
  Stream<DynamicTest> csv() {
    return tests(
        "csv",
        CSV,
        Stream.concat(
            ofSheets(","),
            Stream.of(
                new Way(
                    "all quoted",
                    text ->
                        text.replace("01,Zoë,1.5", "\"01\",\"Zoë\",\"1.5\"")
                            .replace("03,\"c, d\",", "\"03\",\"c, d\",\"\"")),
                new Way("semicolons", text -> "sep=;\n" + text.replaceAll(",(?! )", ";")),
                new Way(
                    "a cut-off end",
                    text -> text.substring(0, text.length() - 3),
                    "line 4: a quote opens"))));
  }

  @TestFactory
  Stream<DynamicTest> tsv() {
    return tests(
        "tsv",
        TSV,
        Stream.concat(
            ofSheets("\t"),
            Stream.of(
                new Way(
                    "a lone quote", text -> text.replace("Zoë", "\"Zoë"), "line 2: a quote opens"),
                new Way(
                    "trimmed lines",
                    text -> text.replace("\t\n", "\n"),
                    "line 4: it has 2 of the 3.*shortRows"))));
  }

  @TestFactory
  Stream<DynamicTest> jsonLines() {
    return tests(
        "jsonl",
        JSON,
        Stream.of(
            new Way("an array", SavedFilesTest::array),
            new Way("escapes", text -> text.replace("ë", "\\u00eb").replace("name", "\\u004eame")),
            new Way("another key", text -> text.replace("{", "{\"more\": {\"price\": 9}, ")),
            new Way("an array from Windows", text -> "\uFEFF" + array(text), "byte order mark"),
            new Way("a comment", text -> "// export\n" + text, "Malformed JSON"),
            new Way("a null", text -> text + "null\n", "no object: null"),
            new Way(
                "a cut-off end", text -> text.substring(0, text.length() - 3), "Malformed JSON")));
  }

  @Test
  void optionsApplyToEachFile() throws Exception {
    for (String file : List.of("a.csv", "b.csv")) {
      String text = "\uFEFFby~~\"Ann~~x\nid~~name~~price\n01~~«a~~\nb«~~1\n02~~c\nTotal~~~~1\n\n";
      Files.writeString(folder.resolve(file), text.replace("\n", "\r\n"), UTF_16LE);
    }
    List<String> first = List.of("01", "a~~\nb", "1");
    List<String> second = List.of("02", "c", "");
    assertThat(
            new FileView(duckDb, NAMES, new CsvLayout("utf-16", "~~", "«", 1, 1, true))
                .rows(folder, "*.csv"))
        .containsExactly(first, second, first, second)
        .inOrder();
  }

  private static String array(String lines) {
    return "[" + lines.strip().replace("\n", ",\n") + "]";
  }

  private static Stream<Way> ofSheets(String delimiter) {
    return Stream.of(
        new Way("titles", text -> ("Sales,,\nExported,today\n,,\n").replace(",", delimiter) + text),
        new Way(
            "spaces after names", text -> text.replace("id", "id ").replace("name", "name\u00A0")),
        new Way("a last delimiter", text -> text.replace("\n", delimiter + "\n")),
        new Way("another column", text -> text.replaceAll("(?m)^(?=.)", "x" + delimiter)),
        new Way(
            "a code fence",
            text -> "```\n" + text + "```\n",
            "line 6: it has 1 of the 3.*skipBottom"),
        new Way(
            "two files in one", text -> text + "\uFEFF" + text, "line 5: it repeats the header"),
        new Way(
            "no header", text -> text.substring(text.indexOf('\n')), "no line near the top names"),
        new Way(
            "a long first row",
            text -> text.replace("1.5", "1.5" + delimiter),
            "line 2: it has 4 cells"));
  }

  private Stream<DynamicTest> tests(String ending, String clean, Stream<Way> ways) {
    return Stream.concat(OF_TEXT.stream(), ways)
        .map(way -> dynamicTest(way.name(), () -> check(ending, clean, way)));
  }

  private void check(String ending, String clean, Way way) throws IOException, SQLException {
    Files.writeString(folder.resolve("a." + ending), clean);
    Files.writeString(folder.resolve("b." + ending), way.change().apply(clean), way.charset());
    FileView view = new FileView(duckDb, NAMES, CsvLayout.USUAL);
    if (way.cause().isEmpty()) {
      assertThat(view.rows(folder, "b." + ending)).isEqualTo(ROWS);
      assertThat(view.rows(folder, "*." + ending))
          .isEqualTo(Stream.concat(ROWS.stream(), ROWS.stream()).toList());
      return;
    }
    for (String glob : List.of("b." + ending, "*." + ending)) {
      String message = assertThrows(SQLException.class, () -> view.rows(folder, glob)).getMessage();
      assertThat(message).contains("b." + ending);
      assertThat(message).containsMatch(way.cause());
    }
  }
}
