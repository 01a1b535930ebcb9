package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.put;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code grainline docs} does to its folder. CatalogIT looks at the page itself. */
class DocsCommandTest {
  @TempDir Path work;
  private final StringWriter said = new StringWriter();
  private Path site;
  private Path page;
  private Path payment;

  @BeforeEach
  void writeSources() throws IOException {
    Shop.writeTo(work.resolve("src"));
    payment = work.resolve("src/shop/Payment.java");
    site = work.resolve("new/site");
    page = site.resolve("index.html");
  }

  @Test
  void writesOneFileWithTheSameBytesEachTime() throws IOException {
    assertThat(docs()).isEqualTo(0);
    Map<String, String> first = contents(site);
    assertThat(first.keySet()).containsExactly("index.html");
    assertThat(first.get("index.html")).contains("One row per payment, in €.");
    assertThat(first.get("index.html")).contains("Copyright (c) 2012-2014 Chris Pettitt");

    assertThat(docs()).isEqualTo(0);
    assertThat(contents(site)).isEqualTo(first);
  }

  @Test
  void replacesItsOwnPageAlsoAfterACheckoutWithCrLfAndLeavesTheRest() throws IOException {
    put(site, "notes.html", "mine");
    assertThat(docs()).isEqualTo(0);
    Shop.edit(page, "\n", "\r\n");
    Shop.edit(payment, "One row per payment", "Money received");

    assertThat(docs()).isEqualTo(0);
    assertThat(Files.readString(page)).contains("Money received");
    assertThat(contents(site).keySet()).containsExactly("index.html", "notes.html");
    assertThat(contents(site)).containsEntry("notes.html", "mine");
  }

  @Test
  void refusesSomeoneElsesPage() throws IOException {
    put(site, "index.html", "<h1>Our home page</h1>");
    assertRefused(page + " was not written by Grainline");
  }

  @Test
  void refusesAnEditedPage() throws IOException {
    assertThat(docs()).isEqualTo(0);
    Shop.edit(page, "<title>Catalog", "<title>Ours");
    assertRefused("has been edited");
  }

  @Test
  void refusesALinkEvenToNothing() throws IOException {
    Files.createDirectories(site);
    Files.createSymbolicLink(page, work.resolve("elsewhere.html"));
    assertThat(docs()).isEqualTo(1);
    assertThat(Files.isSymbolicLink(page)).isTrue();
    assertThat(Files.exists(work.resolve("elsewhere.html"))).isFalse();
  }

  @Test
  void keepsTheLastPageWhenTheRecordsAreWrong() throws IOException {
    assertThat(docs()).isEqualTo(0);
    Shop.edit(payment, "@From(\"id\")", "@From(\"idd\")");
    assertRefused("[unknown-component]");
  }

  private void assertRefused(String message) throws IOException {
    Map<String, String> before = contents(site);
    assertThat(docs()).isEqualTo(1);
    assertThat(said.toString()).contains(message);
    assertThat(contents(site)).isEqualTo(before);
  }

  private int docs() {
    PrintWriter writer = new PrintWriter(said, true);
    return Main.run(writer, writer, "docs", work + "/src", "--to", site.toString());
  }
}
