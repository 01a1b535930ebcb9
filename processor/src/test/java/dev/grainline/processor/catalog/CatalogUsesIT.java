package dev.grainline.processor.catalog;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.project.ResolvedProject;
import dev.grainline.processor.uses.Spot;
import dev.grainline.processor.uses.UseGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the catalog says of columns and metrics, and how one gets about in it. */
class CatalogUsesIT extends InBrowser {
  private static final String FILES =
      """
      /** @param id the number on the till */
      @FileSource("exports/tills-*.csv") record Till(@Grain String id, Double share, int seats) {}
      @Entity(from = Till.class) record Desk(@Grain String id, @Sql("upper(id)") String loud) {}
      @Entity(from = Till.class) @NoGrain("Tills are <counted> twice") record Tally(int seats) {}
      @Source("raw.counts") record RawCount(String id, int units, java.time.LocalDate day) {}
      @Entity(from = RawCount.class) @Scd2(observedAt = "day")
      record Counted(@Grain String id, int units, java.time.LocalDate day) {}
      """;
  private static final String FOCUSED = "document.activeElement.innerText.split('\\n')[0].trim()";

  private Path site;

  @BeforeAll
  void writeCatalog() throws Exception {
    site = catalog("sales", Sample.resource("fixtures/uses.txt") + FILES);
  }

  @Test
  void saysOfEachColumnWhatTheCommandSays() throws Exception {
    Warehouse warehouse =
        ResolvedProject.of(List.of(work.resolve("sales/src")), List.of()).warehouse();
    UseGraph graph = new UseGraph(warehouse);
    List<List<String>> asked =
        new ArrayList<>(
            List.of(
                List.of("bronze.events", "payload", "buyer"),
                List.of("bronze.events", "payload", "items.n")));
    warehouse
        .models()
        .forEach(
            model ->
                model
                    .relation()
                    .readableColumns()
                    .forEach(
                        column -> asked.add(List.of(model.name().toString(), column.name(), ""))));
    browser.open(site, "");
    List<String> shown =
        browser.strings(
            """
            return arguments[0].map((parts) => {
              location.hash = "#/uses/" + parts.join("/");
              dispatchEvent(new Event("hashchange"));
              return [...document.querySelectorAll("main tbody tr")]
                .map((row) => row.closest("section").id + " " + row.cells[0].textContent).join("; ");
            });
            """,
            asked);
    assertThat(shown)
        .containsExactlyElementsIn(
            asked.stream()
                .map(
                    parts ->
                        graph
                            .consequences(
                                new Spot(Spot.Species.COLUMN, parts.get(0), parts.get(1)),
                                parts.get(2))
                            .stream()
                            .map(
                                each ->
                                    "step-"
                                        + each.steps()
                                        + " "
                                        + each.spot().label()
                                        + (each.certain() ? "" : " may use"))
                            .collect(joining("; ")))
                .toList())
        .inOrder();
  }

  @Test
  void aColumnThatOnlyPicksARowLeadsToAllThatReadsTheRows() throws Exception {
    browser.open(site, "#/model/bronze.events/received_at");
    assertThat(browser.texts("tr.chosen td:last-child"))
        .containsExactly("rows of silver.sale (dedupe)\nWhat if it goes?");
    browser.follow("tr.chosen .all-uses");
    assertThat(browser.texts("h1, #step-1 tbody tr"))
        .containsExactly(
            "If bronze.events.received_at goes",
            "rows of silver.sale|dedupe|bronze.events.received_at");
    assertThat(browser.texts("#step-3 td:first-child"))
        .containsAtLeast("rows of gold.mart_regions", "metric sound");
    browser.screenshot(Path.of("target/screenshots/uses.png"));
  }

  @Test
  void showsFilesFieldsTypesAndDescriptionsThatArePassedOn() throws Exception {
    browser.open(site, "#/model/bronze.till");
    assertThat(browser.texts("main > dl dd"))
        .containsAtLeast(
            "file The engine reads the files in place, whenever the table is read.",
            "exports/tills-*.csv");
    assertThat(browser.texts("#columns .type"))
        .containsExactly("String", "Double", "int")
        .inOrder();
    browser.open(site, "#/model/silver.tally");
    assertThat(browser.texts("main > dl dd"))
        .containsAtLeast("none, so rows may repeat", "Tills are <counted> twice");
    browser.open(site, "#/model/silver.desk");
    assertThat(browser.texts("#columns .prose"))
        .containsExactly("the number on the till (from bronze.till.id)", "")
        .inOrder();
    browser.open(site, "#/model/gold.mart_wide/person_id");
    assertThat(browser.texts("tr.chosen td:nth-child(3)"))
        .containsExactly("silver.sale.person_id\norigin: bronze.events.payload.buyer.ref");
  }

  @Test
  void aHistoryOfSnapshotsIsShownAsOne() throws Exception {
    browser.open(site, "#/model/silver.counted");
    assertThat(browser.texts("main > dl dd"))
        .contains(
            "history by snapshot A version starts at the snapshot that first shows a change.");
    assertThat(browser.texts("#assertions tbody tr"))
        .contains("grain|one row per id, day in each load|block");
  }

  @Test
  void findsEachColumnFieldFileAndMetricThatHasAllTheWords() throws Exception {
    browser.open(site, "");
    assertFinds("sale cents", "silver.sale\ncents");
    assertFinds("silver.sale.city", "silver.sale\ncity");
    assertFinds("limits st", "bronze.limits\nmost", "bronze.limits\nleast");
    assertFinds("buyer.ref", "bronze.events\npayload.buyer.ref");
    assertFinds("tills-", "bronze.till");
    assertFinds("desk.sql", "silver.desk\nmodels/silver/desk.sql");
    assertFinds("ofcity", "ofCity\nmetric");
  }

  @Test
  void aMetricShowsItsDefinitionItsLineageAndItsDimensions() throws Exception {
    browser.open(site, "#/metrics");
    assertThat(browser.texts("main td:first-child"))
        .containsExactly("doubtful", "ofCity", "sound", "units")
        .inOrder();
    browser.follow("main a[href$='/sound']");
    assertThat(browser.texts("main > dl dd"))
        .containsAtLeast("@Formula(units - doubtful)", "long", "silver.part");
    assertThat(browser.texts("#lineage dl:first-of-type dd"))
        .containsExactly(
            "units\ndoubtful",
            String.join(
                "\n",
                "silver.part.n",
                "silver.sale.happened_at (time, join)",
                "silver.part.sale_id (join)",
                "silver.sale.id (join)",
                "silver.part.sku (filter)",
                "silver.person.banned (filter)",
                "silver.sale.person_id (join)",
                "silver.person.id (join)",
                "silver.person.valid_from (join)",
                "silver.person.valid_to (join)"),
            "gold.mart_sound.sound")
        .inOrder();
    assertThat(browser.texts("#dimensions code"))
        .containsAtLeast("time.month", "sku", "sale.person.region");
    browser.screenshot(Path.of("target/screenshots/metric.png"));
    browser.follow("#lineage a[href$='/units']");
    assertThat(browser.texts("#lineage dl:first-of-type dd:last-child"))
        .containsExactly("sound\nofCity\nquery UnitsByMonth");
  }

  @Test
  void onAPhoneTheMarkedRowIsInViewAndNoPageScrollsSideways() throws Exception {
    browser.resize(390, 844);
    browser.open(site, "#/model/silver.sale/digest");
    assertMarkedRowInView("digest");
    browser.follow("tr.chosen a[href$='silver.sale/city']");
    assertMarkedRowInView("city");
    browser.screenshot(Path.of("target/screenshots/phone-column.png"));
    for (String page :
        List.of(
            "",
            "#/dimensions",
            "#/metrics",
            "#/metric/sound",
            "#/layer/gold",
            "#/uses/silver.sale/city",
            "#/model/silver.sale")) {
      browser.open(site, page);
      assertWithMessage(page)
          .that(Integer.parseInt(browser.value("document.documentElement.scrollWidth")))
          .isAtMost(390);
      browser.screenshot(
          Path.of("target/screenshots/phone" + page.replaceAll("\\W+", "-") + ".png"));
    }
  }

  @Test
  void theFocusGoesToWhatALinkNames() throws Exception {
    browser.open(site, "#/model/gold.mart_wide");
    browser.submit("#columns a[href$='silver.person/nickname']");
    assertThat(browser.value("document.activeElement.matches('tr.chosen')")).isEqualTo("true");
    browser.screenshot(Path.of("target/screenshots/column.png"));
    browser.press(Browser.TAB);
    assertThat(browser.value("document.activeElement.hash"))
        .isEqualTo("#/model/silver.person/nickname");

    browser.submit("nav a[href='#/metrics']");
    assertThat(browser.value(FOCUSED)).isEqualTo("Metrics");
    assertThat(browser.value("document.querySelector('a, button, input').id")).isEqualTo("skip");
    browser.value("document.querySelector('#skip').focus()");
    browser.press(Browser.ENTER);
    browser.press(Browser.TAB);
    assertThat(browser.value(FOCUSED)).isEqualTo("doubtful");
  }

  @Test
  void backRestoresTheScrollPositionTheFocusAndTheFilters() throws Exception {
    for (int width : List.of(1440, 390)) {
      browser.resize(width, 600);
      browser.open(site, "#/model/silver.sale");
      String link = "#references a";
      String top = "Math.round(document.querySelector('#references').getBoundingClientRect().top)";
      browser.value("document.querySelector('#references').scrollIntoView({block: 'center'})");
      String before = browser.value(top);
      browser.follow(link);
      browser.back();
      assertThat(Integer.parseInt(before)).isLessThan(600);
      assertThat(browser.value(top)).isEqualTo(before);
      assertThat(browser.value("document.activeElement.matches('#references a')"))
          .isEqualTo("true");
    }
    browser.open(site, "#/dimensions");
    browser.type("#facts", "part");
    browser.follow(".matrix tbody a");
    browser.back();
    assertThat(browser.texts(".matrix tbody th")).containsExactly("silver.part");
  }

  @Test
  void theAddressOfAColumnThatIsGoneSaysSo() throws Exception {
    for (String page : List.of("model", "uses")) {
      browser.open(site, "#/" + page + "/silver.sale/price");
      assertThat(browser.texts("h1, .notice"))
          .containsExactly(
              "silver.sale", "It has no column \"price\". That may have been renamed or removed.");
    }
  }

  @Test
  void aDenseGraphIsDrawnUpToTheLimitsAndSimplifiedBeyondThem() throws Exception {
    browser.open(catalog("limit", Projects.dense(16, 6)), "");
    assertThat(browser.texts(NODE_NAMES)).hasSize(80);
    assertThat(arrows()).hasSize(64 * 6);
    assertThat(arrows()).containsNoDuplicates();
    assertReadable("dense");

    browser.open(catalog("chain", Projects.dense(1, 10)), "");
    assertThat(arrows())
        .containsExactlyElementsIn(
            IntStream.range(1, 80)
                .mapToObj(i -> "layer%1$d.t%1$d > layer%2$d.t%2$d".formatted(i - 1, i))
                .toList());
    assertThat(browser.texts("main > p").get(0))
        .startsWith("Arrows that a longer way implies are left out.");

    browser.open(catalog("beyond", Projects.dense(40, 11)), "");
    assertThat(browser.texts(NODE_NAMES)).containsExactly("layer0", "layer1");
    assertThat(browser.texts("#tables tbody tr")).hasSize(80);
    browser.follow(".node[href$='layer1']");
    assertThat(browser.texts("main > p")).contains("There are too many tables or arrows to draw.");
  }

  private void assertFinds(String words, String... results) throws Exception {
    browser.type("#search", words);
    assertWithMessage(words)
        .that(browser.texts("#results a"))
        .containsExactlyElementsIn(results)
        .inOrder();
  }

  private void assertMarkedRowInView(String column) throws Exception {
    assertThat(
            browser.strings(
                """
                const { top, bottom, left, right } = document.querySelector("tr.chosen").getBoundingClientRect();
                return [innerWidth, top >= 0 && bottom <= innerHeight, left >= 0 && right <= innerWidth].map(String);
                """))
        .containsExactly("390", "true", "true");
    assertThat(browser.value(FOCUSED)).isEqualTo(column);
  }
}
