package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.grainline.processor.compile.Jars;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code explain}, the history guard and the checks of the folder, as the commands show them. */
class SafeChangeTest {
  @TempDir Path root;
  private Checkout shop;

  @BeforeEach
  void checkIn() throws IOException {
    shop =
        new Checkout(root)
            .with(
                Checkout.SHOP,
                """
                @Source("raw.customers") record RawCustomer(int id, String segment, String email, String city) {}
                @Source("raw.orders") record RawOrder(int id, int customerId, long cents, String note, Instant at) {}
                @Entity(from = RawCustomer.class) @Scd2
                record Customer(@Grain int id, String segment, String email) {}
                @Entity(from = RawOrder.class) @IncrementalByTime("at")
                record Order(@Grain int id, @References(value = Customer.class, asOf = "at") int customerId,
                    @Sql("cents") long amount, String note, Instant at) {}
                @Mart(from = Order.class) record Orders(@Grain int id, long amount, String note, Customer customer) {}
                @Mart(from = Orders.class)
                record Revenue(@Grain @From("customer.segment") String segment, @Sum("amount") Long revenue, @Count long orders) {}
                """);
    shop.run("write").succeeded();
  }

  @Test
  void noEditCostsNothing() {
    assertThat(shop.run("explain", "--fail-on-breaking").succeeded())
        .isEqualTo("No model changes.\n");
    assertThat(json().has("class")).isFalse();
  }

  @Test
  void theTreeShowsTheCostAndChangesNothing() throws IOException {
    Map<String, String> written = Folders.contents(shop.folder());
    shop.edit("@Sql(\"cents\")", "@Sql(\"cents * 2\")");

    assertThat(shop.run("explain").succeeded())
        .isEqualTo(
            """
            Directly modified
            └── silver.order (Order): breaking
                └── amount computed differently: breaking
                    ├── felt by gold.mart_orders.amount
                    └── felt by gold.mart_revenue.revenue

            Indirectly modified
            ├── gold.mart_orders (Orders): breaking, through silver.order
            └── gold.mart_revenue (Revenue): breaking, through gold.mart_orders

            Backfill, in order
            1. silver.order: every interval since its start
            2. gold.mart_orders: the whole table
            3. gold.mart_revenue: the whole table

            Overall: breaking
            """);
    assertThat(shop.run("explain", "--fail-on-breaking").code()).isEqualTo(1);
    assertThat(Folders.contents(shop.folder())).isEqualTo(written);
  }

  @Test
  void jsonHasTheSameFacts() throws IOException {
    shop.edit("String note, Customer customer)", "String note, Customer customer, Instant at)");

    assertThat(json())
        .isEqualTo(
            JsonParser.parseString(
                """
                {formatVersion: 1, class: "non-breaking",
                 models: [
                   {model: "gold.mart_orders", record: "shop.Orders", status: "direct", class: "non-breaking",
                    forwardOnly: false, through: [], details: [], feltBy: [], losses: [],
                    columns: [{column: "at", change: "added", class: "non-breaking", to: "Instant", feltBy: []}]},
                   {model: "gold.mart_revenue", record: "shop.Revenue", status: "indirect", class: "non-breaking",
                    forwardOnly: false, through: ["gold.mart_orders"], columns: [], details: [], feltBy: [], losses: []}],
                 backfills: [{model: "gold.mart_orders", work: "table"}], metrics: []}
                """));
    shop.run("explain", "--fail-on-breaking").succeeded();
  }

  @Test
  void oldTypesAndNamesAreToldAsJavaHasThem() throws IOException {
    shop.edit(
        "@Sql(\"cents\") long amount, String note",
        "@Sql(\"cents\") long amount, @Column(\"remark\") String note");
    shop.edit(
        "String segment, String email) {}",
        "String segment, @Sql(\"length(email)\") Long email) {}");

    assertThat(shop.run("explain").succeeded())
        .containsMatch(
            "(?s)─ email retyped from String to long.*─ remark renamed from note.*─ customer_email"
                + " retyped from String to long");
  }

  @Test
  void aColumnIsFeltThroughHistoryAndJoins() throws IOException {
    shop.edit("String segment, String email) {}", "String segment, @Lower String email) {}");

    assertThat(felt()).containsExactly("silver.customer.email", "gold.mart_orders.customer_email");
  }

  @Test
  void aGroupingColumnIsFeltByEveryAggregate() throws IOException {
    shop.edit("String segment, String email) {}", "@Upper String segment, String email) {}");

    assertThat(felt())
        .containsExactly(
            "silver.customer.segment",
            "gold.mart_orders.customer_segment",
            "gold.mart_revenue.segment",
            "gold.mart_revenue.revenue",
            "gold.mart_revenue.orders");
  }

  @Test
  void aJoinKeyIsFeltByWhatItJoins() throws IOException {
    shop.edit("int customerId,\n", "@Sql(\"customer_id + 1\") int customerId,\n");

    assertThat(felt()).contains("gold.mart_orders.customer_email");
    assertThat(felt()).containsNoneOf("gold.mart_orders.amount", "gold.mart_orders.note");
  }

  @Test
  void aFilterOnAJoinedModelIsFeltOnlyByWhatComesFromIt() throws IOException {
    shop.edit("(from = RawCustomer.class)", "(from = RawCustomer.class, where = \"id > 0\")");

    assertThat(felt()).contains("gold.mart_orders.customer_email");
    assertThat(felt()).containsNoneOf("gold.mart_orders.amount", "silver.order.amount");
  }

  @Test
  void aFilterIsFeltByEveryColumnDownstream() throws IOException {
    shop.edit("@Mart(from = Order.class)", "@Mart(from = Order.class, where = \"amount > 0\")");

    assertThat(felt())
        .containsExactly(
            "gold.mart_revenue.segment", "gold.mart_revenue.revenue", "gold.mart_revenue.orders");
  }

  @Test
  void aHandWrittenModelIsRebuiltToo() throws IOException {
    Folders.put(
        shop.folder(),
        "models/mine.sql",
        "MODEL (name gold.mine, kind FULL);\r\nSELECT note FROM silver.\"order\"\r\n");
    shop.edit("@Sql(\"cents\")", "@Sql(\"cents * 2\")");

    assertThat(shop.run("explain").succeeded()).contains("gold.mine: the whole table");
  }

  @Test
  void theGuardChangesNothingUntilTheLossIsAllowed() throws IOException {
    Map<String, String> written = Folders.contents(shop.folder());
    shop.edit("String segment, String email) {}", "String segment) {}");

    assertThat(shop.run("explain").succeeded()).contains("email removed: loses history");
    assertThat(shop.run("explain", "--fail-on-breaking").out())
        .endsWith("Overall: loses history\n");
    assertThat(shop.run("write").refused()).endsWith("--allow-history-loss silver.customer\n");
    shop.run("write", "--force").refused();
    shop.run("write", "--allow-history-loss", "silver.order").refused();
    assertThat(Folders.contents(shop.folder())).isEqualTo(written);
    assertThat(shop.run("write", "--allow-history-loss", "silver.customer").succeeded())
        .contains("history loss allowed: silver.customer");
    shop.run("check").succeeded();
  }

  @Test
  void theGuardsAdviceFitsTheSchemaPrefix() throws IOException {
    shop.edit("start =", "schemaPrefix = \"eu_\", start =");
    assertThat(shop.run("write").refused())
        .contains("Keep the table with schemaPrefix = \"\" in @Project.");
    shop.run("write", "--allow-history-loss", "silver.customer").succeeded();

    shop.edit("(from = RawCustomer.class)", "(from = RawCustomer.class, name = \"client\")");
    assertThat(shop.run("write").refused())
        .contains(
            "It becomes eu_silver.client, which starts empty. Keep the table with name ="
                + " \"silver.customer\"");
    shop.edit("\"client\"", "\"silver.customer\"");
    shop.run("check").succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"write", "check", "explain"})
  void aManifestThatCannotBeTrustedIsNamed(String command) throws IOException {
    Path manifest = shop.folder().resolve("grainline.json");
    String intact = Files.readString(manifest);

    Files.writeString(manifest, intact.replace("\"formatVersion\": 2", "\"formatVersion\": 3"));
    assertThat(shop.run(command).refused())
        .contains("has format version 3, and this Grainline reads version 2. Upgrade");
    Files.writeString(manifest, intact.substring(0, intact.length() / 2));
    assertThat(shop.run(command).refused())
        .contains("is corrupt: it is not valid JSON. Restore it");
    Files.writeString(manifest, intact);
    Shop.edit(shop.folder().resolve("grainline.d/silver/customer.json"), "\"kind\"", "\"knid\"");
    assertThat(shop.run(command).refused())
        .contains("customer.json is corrupt: it does not describe a model. Restore it");

    Files.delete(manifest);
    shop.run("write").succeeded();
    assertThat(Files.readString(manifest)).isEqualTo(intact);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "project: shop",
        "\uFEFFproject: 'shop' # ours\r\n",
        "\"project\" : \"shop\"",
        "project: {{ env_var('P') }}",
        "gateways:\n  project: other"
      })
  void aConfigMayNameTheProjectInAnyStyle(String config) throws IOException {
    Folders.put(shop.folder(), "config.yaml", config);

    shop.run("check").succeeded();
  }

  @ParameterizedTest
  @ValueSource(strings = {"write", "check", "explain"})
  void aConfigOfAnotherProjectIsRefused(String command) throws IOException {
    Folders.put(shop.folder(), "config.yaml", "project: sales\n");

    assertThat(shop.run(command).refused())
        .contains("says `project: sales`, but the records declare \"shop\"");
  }

  @Test
  void aDownstreamsConfigMustNameItsProject(@TempDir Path builds) throws IOException {
    String crm =
        new Jars(builds)
            .build(
                """
                //// crm/package-info
                @Project(name = "crm")
                //// crm/Lead
                @Source("raw.leads") public record Lead(int id) {}
                """)
            .jar()
            .toString();
    shop.edit(
        "@Mart(from = Orders.class)",
        "@Entity(from = crm.Lead.class) record Leads(@Grain int id) {} @Mart(from = Orders.class)");
    shop.run("write", "--classpath", crm).succeeded();
    Folders.put(shop.folder(), "config.yaml", "model_defaults: {dialect: duckdb}\n");

    assertThat(shop.run("check", "--classpath", crm).refused())
        .contains("Add the line `project: shop`");
  }

  private JsonObject json() {
    return JsonParser.parseString(shop.run("explain", "--json").succeeded()).getAsJsonObject();
  }

  private List<String> felt() {
    return Pattern.compile("felt by (\\S+)")
        .matcher(shop.run("explain").succeeded())
        .results()
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }
}
