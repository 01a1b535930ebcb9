package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the README shows is what the examples really hold and print. */
class ReadmeIT {
  private static final Path SHOP = Example.original("shop");
  private static final String SOURCES = "src/main/java/com/acme/shop/";

  @Test
  void recordsAreTheShops() throws Exception {
    String[] records = block("README.md", "java").split("\n\n");

    assertThat(records).hasLength(2);
    assertThat(Files.readString(SHOP.resolve(SOURCES + "PspPayment.java"))).contains(records[0]);
    assertThat(Files.readString(SHOP.resolve(SOURCES + "Payment.java"))).contains(records[1]);
  }

  @Test
  void sqlIsTheCheckedInModel() throws Exception {
    String model = Files.readString(SHOP.resolve("sqlmesh/models/silver/payment__staged.sql"));
    String excerpt =
        Stream.of(block("README.md", "sql").split("(?m)^ *\\.\\.\\.\n"))
            .map(Pattern::quote)
            .collect(joining("(?s:.*)"));

    assertThat(model).containsMatch(excerpt);
  }

  @Test
  void errorIsWhatTheTypoGives(@TempDir Path folder) throws Exception {
    Example shop = Example.copy("shop", folder);
    Path payment = folder.resolve(SOURCES + "Payment.java");
    Files.writeString(
        payment, Files.readString(payment).replace("@From(\"id\")", "@From(\"idd\")"));

    assertThat(shop.write().failed()).contains(SOURCES + block("README.md", "text"));
  }

  /** The first fenced block of a language. */
  private static String block(String page, String language) throws IOException {
    Matcher block =
        Pattern.compile("(?s)```" + language + "\n(.+?)```")
            .matcher(Files.readString(Run.ROOT.resolve(page)));
    assertWithMessage("%s has a %s block", page, language).that(block.find()).isTrue();
    return block.group(1);
  }
}
