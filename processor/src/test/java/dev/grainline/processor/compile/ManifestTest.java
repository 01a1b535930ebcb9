package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toMap;

import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.ManifestReading;
import dev.grainline.processor.format.Released;
import dev.grainline.processor.format.Wording;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.UserSql;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestTest {
  private static Manifest manifest(String sample) {
    return Manifest.of(Sample.compile(sample).clean().warehouse(), Wording.WRITTEN);
  }

  private static Map<String, String> lineage(Manifest manifest, String table) {
    return manifest.models().get(table).columns().stream()
        .collect(toMap(Manifest.ColumnEntry::name, column -> String.join(" ", column.lineage())));
  }

  /** The history guard compares it with the one that an earlier release stored. */
  @Test
  void aKeysRecipeHasTheUsersSpellingNotTheEmittedOne() {
    Manifest stored = ManifestReading.of(Released.KEYS.today().files()).manifest();

    assertThat(
            Stream.of("variable", "braces", "clocked", "subquery")
                .flatMap(
                    name ->
                        stored
                            .models()
                            .get("eu_silver." + name)
                            .columns()
                            .get(0)
                            .keyRecipes()
                            .stream())
                .toList())
        .containsExactly(
            "@region=north || name || @shard=7",
            "name || 'it''s {{' || @template=a{{b",
            "seen < @execution_dt",
            "name || (SELECT max(name) FROM (SELECT CAST(p.name AS TEXT) FROM silver.place p))");
    assertThat(stored.models().get("eu_silver.respelled").columns().get(0).keyRecipes())
        .contains("mod(id, 7) + _ % 3 - -_");
  }

  @Test
  void holdsTheLineageOfDeclaredMappings() {
    Manifest manifest =
        manifest(
            """
            @Entity(from = {RawOrder.class, RawCustomer.class})
            record Name(
                @Grain @Hash({"id", "name"}) String key, String id,
                @From(value = "details.buyer.name", source = RawOrder.class)
                @Sql(value = "segment || country", source = RawCustomer.class) String name) {}
            @Mart(from = Line.class)
            record Sales(@Grain @From("order.customer.segment") String segment,
                @Sum("amount") BigDecimal revenue, @Count long lines) {}
            """);

    assertThat(lineage(manifest, "silver.name"))
        .containsExactly(
            "key",
                "bronze.customers.country bronze.customers.id bronze.customers.segment"
                    + " bronze.orders.details bronze.orders.id",
            "id", "bronze.customers.id bronze.orders.id",
            "name", "bronze.customers.country bronze.customers.segment bronze.orders.details");
    assertThat(lineage(manifest, "gold.mart_sales"))
        .containsExactly(
            "segment", "silver.customer.segment", "revenue", "silver.line.amount", "lines", "");
  }

  @Test
  void holdsTheLineageOfSql() {
    Manifest manifest =
        manifest(
            """
            @Mart @Query(\"""
                WITH money AS (
                  SELECT order_id, amount * quantity AS value FROM silver.line
                  UNION ALL SELECT order_id, shipping FROM silver.order WHERE status = 'paid')
                SELECT o.* EXCLUDE (customer_id, amount, shipping, ordered_at),
                  (SELECT sum(value) FROM money WHERE money.order_id = o.order_id) AS total,
                  rank() OVER (ORDER BY ordered_at) AS place, 1 AS one
                FROM silver.order o\""")
            record A(@Grain String orderId, String status, Double total, long place, int one) {}
            """);

    assertThat(lineage(manifest, "gold.mart_a"))
        .containsExactly(
            "order_id", "silver.order.order_id",
            "status", "silver.order.status",
            "total", "silver.line.amount silver.line.quantity silver.order.shipping",
            "place", "silver.order.ordered_at",
            "one", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          proved  | @Mart(from = Order.class)                                                            | String orderId
          audited | @Entity(from = RawLine.class)                                                        | String orderId
          proved  | @Entity(from = RawLine.class) @Dedupe(latestBy = "lineNo")                           | String orderId
          proved  | @Mart(from = Line.class, where = "line_no = 1")                                      | String orderId
          audited | @Mart(from = Line.class, where = "line_no < 2")                                      | String orderId
          audited | @Mart(from = Order.class)                                                            | @Lower String orderId
          audited | @Mart(from = {Order.class, Line.class})                                              | String orderId
          proved  | @Mart(from = Customer.class) @Current                                                | String customerId
          proved  | @Mart @Query("SELECT DISTINCT sku FROM silver.line")                                 | String sku
          proved  | @Mart @Query("SELECT sku FROM silver.line GROUP BY 1")                               | String sku
          audited | @Mart @Query("SELECT sku FROM silver.line GROUP BY sku, quantity")                   | String sku
          proved  | @Mart @Query("FROM silver.line SELECT sku QUALIFY row_number() OVER (PARTITION BY sku) = 1") | String sku
          audited | @Mart @Query("FROM silver.line SELECT sku QUALIFY rank() OVER (PARTITION BY sku) = 1")       | String sku
          proved  | @Mart @Query("SELECT a.order_id FROM silver.order a JOIN silver.order b USING (order_id)")   | String orderId
          audited | @Mart @Query("SELECT order_id FROM silver.order JOIN silver.line USING (order_id)")  | String orderId
          """)
  void saysWhetherAGrainIsProved(String status, String annotations, String key) {
    Model model =
        Sample.compile(annotations + " record A(@Grain " + key + ") {}")
            .clean()
            .warehouse()
            .models()
            .stream()
            .filter(each -> each.relation().record().equals("shop.A"))
            .findFirst()
            .orElseThrow();

    assertThat(model.grainProved()).isEqualTo(status.equals("proved"));
    assertThat(model.rules().stream().map(Rule::claim).toList()).contains(new Claim.OnePerGrain());
  }

  @Test
  void saysWhichSqlWasOnlyPartlyChecked() {
    Sample.Result result =
        Sample.compile(
            """
            @Mart @Query("SELECT order_id FROM silver.order") record A(@Grain String orderId) {}
            @Mart @Query("SELECT mine(order_id) AS order_id FROM silver.order") record B(@Grain String orderId) {}
            @Mart @Query(value = "SELECT whatever", checked = false) record C(@Grain String orderId) {}
            //// shop/package-info
            @Project(name = "p", dialect = Dialect.POSTGRES)
            """);

    assertThat(
            Stream.of("a", "b", "c")
                .map(name -> result.model("gold.mart_" + name).userSql().get(0).checked())
                .toList())
        .containsExactly(UserSql.Checked.FULLY, UserSql.Checked.PARTLY, UserSql.Checked.NOT)
        .inOrder();
  }
}
