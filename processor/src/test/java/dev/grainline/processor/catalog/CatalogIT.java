package dev.grainline.processor.catalog;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.catalog.Projects.MARKUP;
import static dev.grainline.processor.sync.Folders.put;

import dev.grainline.processor.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the catalog in Chromium, from a file. Screenshots go to {@code target/screenshots}. */
@Tag("toolchains")
class CatalogIT {
  private static final String IMPORTS = "import dev.grainline.*;\nimport java.time.*;\n";
  private static final String NODE_NAMES = ".node text:not(.note)";

  @TempDir static Path work;
  private static Browser browser;
  private static Path store;
  private static Path large;

  @BeforeAll
  static void start() throws Exception {
    store = catalog("store", Projects.STORE);
    large = catalog("large", Projects.large());
    browser = new Browser(work.resolve("profile"));
  }

  @AfterAll
  static void stop() throws Exception {
    if (browser != null) {
      browser.quit();
    }
  }

  /** The page's policy forbids every request, so one would be among these. */
  @AfterEach
  void noErrorAndNoRequest() throws Exception {
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void drawsEachTableInItsLayerWithAnArrowFromWhatItReads() throws Exception {
    browser.open(store, "");
    assertThat(browser.texts(".heading")).containsExactly("bronze", "silver", "gold").inOrder();
    assertThat(nodesByBand())
        .containsExactly(
            "bronze.country bronze.customers bronze.orders",
            "silver.customer silver.purchase",
            "gold.mart_revenue")
        .inOrder();
    assertThat(arrows())
        .containsExactly(
            "bronze.customers > silver.customer",
            "bronze.orders > silver.purchase",
            "silver.customer > gold.mart_revenue",
            "silver.purchase > gold.mart_revenue");
    assertThat(browser.texts("#figures div"))
        .containsAtLeast("6\ntables", "1\ngrains proved", "3\ngrains audited");
    assertReadable("store");
  }

  @Test
  void aNodeLeadsToItsModelsPage() throws Exception {
    browser.open(store, "");
    browser.follow(".node[href$='silver.purchase']");

    assertThat(browser.texts("h1, #description"))
        .containsExactly("silver.purchase", "One row per purchase.");
    assertThat(browser.texts("dd").get(0)).startsWith("purchase_id audited");
    assertThat(browser.texts("dd")).containsAtLeast("finance", "silver.purchase__rejected");
    assertThat(browser.texts("#columns tbody tr"))
        .contains("cents\nthe price with tax|INT\nint|bronze.orders.cents|gold.mart_revenue.total");
    assertThat(browser.texts("#assertions tbody tr"))
        .containsAtLeast(
            "grain|one row per purchase_id|block",
            "cents_min|cents is at least 1|quarantine",
            "small_check|every row meets\ncents < 1000|warn");
    assertThat(browser.texts("#references tbody tr"))
        .containsExactly("customer|customer_id|silver.customer|as of bought_at");
    assertThat(browser.texts("#sql summary"))
        .containsAtLeast("models/silver/purchase.sql", "models/silver/purchase__rejected.sql");
    run("write", work.resolve("store/src"), work.resolve("store/sqlmesh"));
    assertThat(browser.texts("#sql [open] pre"))
        .containsExactly(
            Files.readString(work.resolve("store/sqlmesh/models/silver/purchase.sql")).strip());
    assertReadable("model");

    browser.back();
    assertThat(browser.texts("h1")).containsExactly("Lineage");
  }

  @Test
  void aColumnIsTracedToItsSource() throws Exception {
    browser.open(store, "#/model/gold.mart_revenue");
    assertThat(browser.texts("dd").get(0)).startsWith("country proved");
    assertThat(browser.texts("#columns tbody tr"))
        .containsExactly(
            "country grain|TEXT\n"
                + "String|silver.customer.country_code\n"
                + "origin: bronze.customers.country|",
            "total|BIGINT\nlong|silver.purchase.cents\norigin: bronze.orders.cents|");

    browser.follow("#columns a[href$='bronze.orders/cents']");
    assertThat(browser.texts("h1, tr.chosen"))
        .containsExactly("bronze.orders", "cents|int||silver.purchase.cents");
  }

  @Test
  void searchesNamesDescriptionsAndColumns() throws Exception {
    browser.open(store, "");
    browser.type("#search", "COUNTRY");
    assertThat(browser.texts("#results a"))
        .containsExactly(
            "bronze.country",
            "silver.customer\ncountry_code",
            "bronze.customers\ncountry",
            "gold.mart_revenue\ncountry")
        .inOrder();
    browser.type("#search", "no such thing");
    assertThat(browser.texts("#results > *")).containsExactly("0 results");

    browser.type("#search", "tax price");
    browser.submit("#search");
    assertThat(browser.texts("h1, tr.chosen td:first-child code"))
        .containsExactly("silver.purchase", "cents");
  }

  @Test
  void showsWhichFactsShareWhichDimensions() throws Exception {
    browser.open(store, "");
    browser.follow("nav a[href$='dimensions']");
    assertThat(browser.texts(".matrix tr"))
        .containsExactly(
            "|bronze.country|silver.customer", "silver.customer|●|", "silver.purchase|○|●")
        .inOrder();
  }

  @Test
  void usersTextStaysText() throws Exception {
    browser.open(catalog("awkward", Projects.AWKWARD), "#/model/silver.note");
    assertThat(browser.texts("#description")).containsExactly("Shows " + MARKUP + " as it is.");
    assertThat(browser.texts("#assertions td:nth-child(2)"))
        .containsAtLeast("text is one of " + MARKUP, "every row meets\ntext <> '" + MARKUP + "'");
    assertThat(browser.texts("img, b, i")).isEmpty();

    browser.follow("#columns tr:last-child a");
    browser.type("#search", "<i>");
    assertThat(browser.texts("#results small, tr.chosen td:first-child"))
        .containsExactly("<i>a/b.c #1%", "<i>a/b.c #1%");
    assertThat(browser.texts("img, b, i")).isEmpty();
  }

  @Test
  void drawsLayersThatReadEachOther() throws Exception {
    browser.open(catalog("tangled", Projects.TANGLED), "");
    assertThat(arrows())
        .containsExactly(
            "raw.a > left.b", "left.b > right.c", "right.c > left.d", "left.b > gold.mart_rejects");
    assertThat(nodesByBand())
        .containsExactly("idle.unread raw.a", "left.b left.d", "gold.mart_rejects right.c")
        .inOrder();
    assertReadable("tangled");

    browser.follow(".node[href$='idle.unread']");
    assertThat(browser.texts(NODE_NAMES)).containsExactly("idle.unread");
  }

  @Test
  void showsTheTablesOfAnotherProject() throws Exception {
    Path upstream = work.resolve("upstream");
    Path project = projectInfo(upstream, "core");
    Path source =
        put(
            upstream,
            "core/Person.java",
            "package core; @dev.grainline.Source(\"crm.people\")"
                + " public record Person(@dev.grainline.Grain String id) {}");
    String[] javac = {"-proc:full", "-d", upstream + "/classes", project + "", source + ""};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isEqualTo(0);

    String records = "@Mart(from = core.Person.class) record People(@Grain String id) {}";
    browser.open(catalog("downstream", records, "--classpath=" + upstream + "/classes"), "");
    assertThat(browser.texts(".heading")).containsExactly("project core", "gold").inOrder();
    browser.follow(".node[href$='crm.people']");
    assertThat(browser.texts("#columns tbody tr"))
        .containsExactly("id grain|String||gold.mart_people.id");
  }

  @Test
  void anAddressThatLeadsNowhereSaysSo() throws Exception {
    for (String address : List.of("#/model/silver.gone", "#/model/%", "#/layer/constructor")) {
      browser.open(store, address);
      assertThat(browser.texts("h1")).containsExactly("Not in this catalog");
    }
  }

  @Test
  void aThousandModelsAreReachedThroughLayersAndSearch() throws Exception {
    browser.open(large, "");
    assertThat(browser.texts("#results a")).hasSize(1000);
    assertThat(browser.texts(".node text"))
        .containsExactly("bronze", "300 tables", "silver", "300 tables", "gold", "400 tables");
    assertThat(browser.texts("#most-read tbody tr").get(0)).startsWith("silver.dim_0|400 tables");
    assertReadable("large");
    browser.follow(".node[href$='gold']");
    assertThat(browser.texts("#tables tbody tr")).hasSize(400);

    browser.type("#search", "total399");
    browser.submit("#search");
    assertThat(nodesByBand())
        .containsExactly(
            "bronze.dim_0 bronze.dim_3 bronze.fact_149",
            "silver.dim_0 silver.dim_3 silver.fact_149",
            "gold.mart_399");
    assertReadable("large-mart");
  }

  @Test
  void aDimensionWithHundredsOfReadersDrawsTheNearestAndListsAll() throws Exception {
    browser.open(large, "#/model/silver.dim_0");
    assertThat(browser.texts(NODE_NAMES)).hasSize(1 + 1 + 10);
    assertThat(browser.texts("#lineage p")).containsExactly("Not drawn: 390 more tables.");
    assertThat(browser.texts("#lineage summary")).containsExactly("400 tables", "250 tables");
    assertThat(browser.texts("#lineage details a")).hasSize(400 + 250);
    assertReadable("large-dimension");
  }

  @Test
  void aLargeTableOfDimensionsIsCutAndCanBeFiltered() throws Exception {
    browser.open(large, "#/dimensions");
    assertThat(browser.texts("#matrix p").get(0))
        .startsWith("Showing 200 of 250 facts and 30 of 50 dimensions.");
    assertThat(browser.texts(".matrix thead a").get(0)).isEqualTo("silver.dim_0");
    browser.screenshot(Path.of("target/screenshots/large-dimensions.png"));

    browser.type("#dimensions", "dim_49");
    assertThat(browser.texts(".matrix tbody tr"))
        .containsExactly(
            "silver.fact_48|●",
            "silver.fact_97|●",
            "silver.fact_146|●",
            "silver.fact_195|●",
            "silver.fact_244|●");
  }

  /** What lies within each band on the screen, from left to right. */
  private static List<String> nodesByBand() throws Exception {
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
  private static List<String> arrows() throws Exception {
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

  private static void assertReadable(String screenshot) throws Exception {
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

  private static Path catalog(String name, String records, String... options) throws IOException {
    Path sources = work.resolve(name + "/src");
    projectInfo(sources, name);
    put(sources, name + "/Records.java", "package " + name + ";\n" + IMPORTS + records);
    Path site = work.resolve(name + "/site");
    run("docs", sources, site, options);
    return site.resolve("index.html");
  }

  private static Path projectInfo(Path root, String name) throws IOException {
    return put(
        root,
        name + "/package-info.java",
        "@dev.grainline.Project(name = \"%s\") package %s;".formatted(name, name));
  }

  private static void run(String command, Path sources, Path folder, String... options) {
    StringWriter said = new StringWriter();
    PrintWriter writer = new PrintWriter(said, true);
    List<String> args = new ArrayList<>(List.of(command, sources + "", "--to", folder + ""));
    args.addAll(List.of(options));
    int code = Main.run(writer, writer, args.toArray(String[]::new));
    assertWithMessage(said.toString()).that(code).isEqualTo(0);
  }
}
