package dev.grainline.processor.catalog;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.put;

import dev.grainline.processor.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Uses the catalog in Chromium, from a file. Screenshots go to {@code target/screenshots}. */
@Tag("toolchains")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InBrowser {
  static final String NODE_NAMES = ".node text:not(.note)";
  private static final String IMPORTS =
      "import dev.grainline.*;\nimport java.time.*;\nimport java.util.*;\n";

  Path work;
  Browser browser;

  @BeforeAll
  void startBrowser(@TempDir Path folder) throws Exception {
    work = folder;
    browser = new Browser(work.resolve("profile"));
  }

  @AfterAll
  void stopBrowser() throws Exception {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void onADesk() throws Exception {
    browser.resize(1440, 900);
  }

  /** The page's policy forbids every request, so one would be among these. */
  @AfterEach
  void noErrorAndNoRequest() throws Exception {
    assertThat(browser.complaints()).isEmpty();
  }

  /** What lies within each band on the screen, from left to right. */
  List<String> nodesByBand() throws Exception {
    return browser.strings(
        """
        return [...document.querySelectorAll(".band")]
          .map((band) => band.getBoundingClientRect())
          .sort((a, b) => a.left - b.left)
          .map((band) => [...document.querySelectorAll(".node")]
            .filter((node) => node.getBoundingClientRect().left >= band.left
              && node.getBoundingClientRect().right <= band.right)
            .map((node) => node.querySelector("text").textContent).sort().join(" "));
        """);
  }

  /** The nodes that the two ends of each drawn line touch. */
  List<String> arrows() throws Exception {
    return browser.strings(
        """
        const touched = (point) => [...document.querySelectorAll(".node")].find((node) => {
          const box = node.querySelector("rect").getBBox();
          return point.x > box.x - 1 && point.x < box.x + box.width + 1
            && point.y > box.y && point.y < box.y + box.height;
        })?.querySelector("text").textContent;
        return [...document.querySelectorAll(".edge")].map((edge) =>
          [0, edge.getTotalLength()].map((at) => touched(edge.getPointAtLength(at))).join(" > "));
        """);
  }

  void assertReadable(String screenshot) throws Exception {
    browser.screenshot(Path.of("target/screenshots", screenshot + ".png"));
    assertThat(browser.texts(NODE_NAMES)).isNotEmpty();
    List<String> faults =
        browser.strings(
            """
            const nodes = [...document.querySelectorAll(".node")];
            const box = (node, part) => node.querySelector(part).getBoundingClientRect();
            const meet = (a, b) =>
              a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            return nodes.flatMap((node) => [
              nodes.some((other) => other !== node && meet(box(node, "rect"), box(other, "rect")))
                && "overlaps",
              box(node, "text").width > box(node, "rect").width && "overflows",
              box(node, "text").height < 10 && "is tiny",
            ].filter(Boolean).map((fault) => node.textContent + " " + fault));
            """);
    assertThat(faults).isEmpty();
  }

  Path catalog(String name, String records, String... options) throws IOException {
    Path sources = work.resolve(name + "/src");
    projectInfo(sources, name);
    put(sources, name + "/Records.java", "package " + name + ";\n" + IMPORTS + records);
    Path site = work.resolve(name + "/site");
    run("docs", sources, site, options);
    return site.resolve("index.html");
  }

  Path projectInfo(Path root, String name) throws IOException {
    return put(
        root,
        name + "/package-info.java",
        "@dev.grainline.Project(name = \"%s\") package %s;".formatted(name, name));
  }

  void run(String command, Path sources, Path folder, String... options) {
    StringWriter said = new StringWriter();
    PrintWriter writer = new PrintWriter(said, true);
    List<String> args = new ArrayList<>(List.of(command, sources + "", "--to", folder + ""));
    args.addAll(List.of(options));
    int code = Main.run(writer, writer, args.toArray(String[]::new));
    assertWithMessage(said.toString()).that(code).isEqualTo(0);
  }
}
