package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checked-in examples are what any JDK gives, in any locale, time zone and file order. */
@Isolated
class SameBytesTest {
  @ParameterizedTest
  @CsvSource({
    "shop, tr-TR, Pacific/Kiritimati",
    "courts, ar-EG, America/St_Johns",
    "carpool, th-TH-u-nu-thai, Asia/Kathmandu"
  })
  void anExampleCompilesToItsCheckedInFiles(String example, String language, String zone)
      throws IOException {
    Path folder = Path.of("../example-models", example);
    Path root = folder.resolve("src/main/java");
    Map<String, String> sources = new TreeMap<>(Comparator.reverseOrder());
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        sources.put(
            root.relativize(file).toString().replace(".java", ""),
            Files.readString(file).replace("\n", "\r\n"));
      }
    }
    Locale locale = Locale.getDefault();
    TimeZone timeZone = TimeZone.getDefault();
    Map<String, String> generated;
    try {
      Locale.setDefault(Locale.forLanguageTag(language));
      TimeZone.setDefault(TimeZone.getTimeZone(zone));
      generated = Sample.compile(sources).clean().files();
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(timeZone);
    }

    Map<String, String> checkedIn = Folders.contents(folder.resolve("sqlmesh"));
    generated.forEach(
        (path, text) -> {
          if (!path.equals("config.yaml")) {
            assertWithMessage(path).that(text).isEqualTo(checkedIn.get(path));
          }
        });
  }

  @Test
  void editingOneRecordRewritesOnlyItsFile() {
    String sample = "@Mart(from = Order.class) record A(@Grain String orderId%s) {}";
    Map<String, String> before = Sample.compile(sample.formatted("")).clean().files();
    Map<String, String> after = Sample.compile(sample.formatted(", String status")).clean().files();

    assertThat(after.keySet()).isEqualTo(before.keySet());
    assertThat(
            after.keySet().stream()
                .filter(path -> !after.get(path).equals(before.get(path)))
                .toList())
        .containsExactly("models/gold/mart_a.sql");
  }
}
