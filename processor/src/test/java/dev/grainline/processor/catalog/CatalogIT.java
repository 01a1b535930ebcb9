package dev.grainline.processor.catalog;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.catalog.Projects.MARKUP;
import static dev.grainline.processor.sync.Folders.put;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the catalog says of tables and their lineage. */
class CatalogIT extends InBrowser {
  private Path store;
  private Path large;

  @BeforeAll
  void writeCatalogs() throws Exception {
    store = catalog("store", Projects.STORE);
    large = catalog("large", Projects.large());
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
        .contains(
            "cents\n"
                + "the price with tax|INT\n"
                + "Integer|bronze.orders.cents|gold.mart_revenue.total\n"
                + "rule cents_min (rule)\n"
                + "rule small_check (rule)\n"
                + "What if it goes?");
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
                + "origin: bronze.customers.country|this table's rows (group)\n"
                + "rule grain (rule)\n"
                + "What if it goes?",
            "total|BIGINT\nLong|silver.purchase.cents\norigin: bronze.orders.cents|nothing");

    browser.follow("#columns a[href$='bronze.orders/cents']");
    assertThat(browser.texts("h1, tr.chosen"))
        .containsExactly("bronze.orders", "cents|Integer||silver.purchase.cents\nWhat if it goes?");
  }

  @Test
  void searchesNamesDescriptionsAndColumns() throws Exception {
    browser.open(store, "");
    browser.type("#search", "COUNTRY");
    assertThat(browser.texts("#results a"))
        .containsExactly(
            "bronze.country",
            "bronze.customers\ncountry",
            "gold.mart_revenue\ncountry",
            "silver.customer\ncountry_code")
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

    browser.follow("#columns tr:last-child td:nth-child(3) a");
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
            "package core; @dev.grainline.Source(\"crm.people\") public record"
                + " Person(@dev.grainline.Grain String id, Integer age, boolean alive) {}");
    Path metrics =
        put(
            upstream,
            "core/PersonMetrics.java",
            "package core; import dev.grainline.*; @Metrics(of = Person.class, where = \"alive\")"
                + " public record PersonMetrics(@Sum(\"age\") long years) {}");
    String[] javac = {
      "-proc:full", "-d", upstream + "/classes", project + "", source + "", metrics + ""
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac)).isEqualTo(0);

    String records =
        """
        @Mart(from = core.Person.class) record People(@Grain String id, Integer age) {}
        @Mart(from = core.PersonMetrics.class) record Total(long years) {}
        """;
    browser.open(catalog("downstream", records, "--classpath=" + upstream + "/classes"), "");
    assertThat(browser.texts(".heading")).containsExactly("project core", "gold").inOrder();
    browser.follow(".node[href$='crm.people']");
    assertThat(browser.texts("main > dl dd"))
        .containsAtLeast("upstream Another project answers for it.", "project core", "core.Person");
    assertThat(browser.texts("#columns td:nth-child(2)"))
        .containsExactly("String", "Integer", "boolean")
        .inOrder();

    browser.follow("a[href='#/uses/crm.people/age']");
    assertThat(browser.texts("#step-1 td:first-child"))
        .containsAtLeast("gold.mart_people.age", "metric years");
    assertThat(browser.texts("#step-2 td:first-child")).contains("gold.mart_total.years");
    // Of another project's filter, only the SQL is known.
    browser.open(work.resolve("downstream/site/index.html"), "#/uses/crm.people/alive");
    assertThat(browser.texts("#step-1 td:first-child"))
        .containsAtLeast("metric years may use", "rows of gold.mart_total may use");
  }

  @Test
  void explainsItsWordsAndSaysWhatHoldsForAHistory() throws Exception {
    browser.open(store, "#/model/silver.customer");
    assertThat(browser.texts("#assertions tbody tr"))
        .contains("grain|one row per customer_id in each load|block");
    assertThat(browser.texts("#assertions .legend dd"))
        .containsExactly("The run fails, and what reads the table is not built.");
    browser.open(store, "#/model/silver.purchase");
    assertThat(browser.texts("main > dl dd"))
        .containsAtLeast(
            "full Each run builds the whole table again.",
            "fully The compiler checked the names and the types in the model's own SQL.");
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
    assertThat(browser.texts(NODE_NAMES)).hasSize(1 + 1 + 19);
    assertThat(browser.texts("#lineage dt"))
        .containsExactly("Reads", "Read by", "Referred to by", "Not drawn")
        .inOrder();
    assertThat(browser.texts("#lineage summary"))
        .containsExactly("400 tables", "250 tables", "381 tables");
    assertThat(browser.texts("#lineage details a")).hasSize(400 + 250 + 381);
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
}
