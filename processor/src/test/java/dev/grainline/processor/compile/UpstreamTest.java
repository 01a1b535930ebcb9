package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toMap;

import com.google.testing.compile.Compiler;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A project builds on the records in another project's jar. */
class UpstreamTest {
  private static final String CRM =
      """
      //// crm/package-info
      @Project(name = "crm", schemaPrefix = "crm_", start = "2024-01-01")
      //// crm/Crm
      public class Crm {
        public enum Tier { @Stored("g") GOLD, @Stored("s") SILVER }
        public record Address(String city) {}
        @Source("raw.customers")
        public record RawCustomer(int id, String tier, Address address) {}
        @Source("raw.orders")
        record RawOrder(int id, int customerId, Instant at, long shipping, int line, long price) {}
        /**
         * Buys things.
         *
         * @param tier what the loyalty scheme says
         */
        @Entity(from = RawCustomer.class) @Scd2
        public record Customer(@Grain int id, Tier tier, Address address) {}
        @Entity(from = RawOrder.class, name = "sales.purchase") @Dedupe(latestBy = "at")
        public record Order(
            @Grain int id, @References(value = Customer.class, asOf = "at") int customerId,
            @Column("placed") Instant at, long shipping) {}
        @Entity(from = RawOrder.class)
        public record Line(@Grain @From("id") @References(Order.class) int orderId, @Grain int line, long price) {}
        @Mart(from = Line.class)
        public record Lines(@Grain int orderId, @Grain int line, long price, @From("order.shipping") long shipping) {}
        @DateDimension(firstYear = 2024, lastYear = 2024) public record Days() {}
      }
      """;
  private static final String FINANCE =
      """
      //// fin/package-info
      @Project(name = "finance", start = "2024-01-01")
      //// fin/Finance
      import crm.Crm.*;
      """;
  private static final String USES =
      FINANCE
          + """
          @Source("raw.refunds") record RawRefund(int id, int orderId) {}
          @Entity(from = RawRefund.class) record Refund(@Grain int id, @References(Order.class) int orderId) {}
          @Mart(from = Refund.class)
          record Refunds(@Grain int id, Order order, @From("order.customer.address.city") String city) {}
          @Mart(from = Order.class) record Orders(@Grain int id, Customer customer) {}
          @Mart(from = Days.class) record Calendar(@Grain LocalDate dateDay) {}
          @Mart(from = Order.class) @Query("SELECT customer_id, count(*) AS n FROM crm_sales.purchase GROUP BY 1")
          record Counts(@Grain int customerId, long n) {}
          @Entity(from = RawCustomer.class) record Ids(@Grain int id) {}
          """;
  private static final String ONE_USE =
      "@Mart(from = Order.class) record Orders(@Grain int id, long shipping) {}\n";

  @TempDir static Path folder;
  private static Jars jars;
  private static Path crm;

  @BeforeAll
  static void buildTheUpstream() throws IOException {
    jars = new Jars(folder);
    crm = jars.build(CRM).jar();
  }

  @Test
  void upstreamTablesAreReadByTheirOwnNamesAndNothingIsEmittedForThem() throws IOException {
    Map<String, String> files = jars.build(USES, crm).files();

    assertThat(files.keySet().stream().filter(path -> path.contains("models/")))
        .containsExactly(
            "external_models/raw/refunds.yaml",
            "models/silver/refund.sql",
            "models/silver/ids.sql",
            "models/gold/mart_refunds.sql",
            "models/gold/mart_orders.sql",
            "models/gold/mart_calendar.sql",
            "models/gold/mart_counts.sql");
    assertThat(files.get("models/silver/refund.sql"))
        .contains("depends_on (\"crm_sales\".\"purchase\")");
    assertThat(files.get("models/gold/mart_orders.sql"))
        .contains("FROM \"crm_silver\".\"customer\"");
    assertThat(files.get("models/gold/mart_orders.sql")).contains("what the loyalty scheme says");
  }

  @Test
  void lineageAndGrainFactsCrossTheBoundary() throws IOException {
    List<Output> outputs = new ArrayList<>();
    Compiler.javac()
        .withClasspath(Stream.concat(Sample.CLASS_PATH.stream(), Stream.of(crm.toFile())).toList())
        .withProcessors(new GrainlineProcessor(null, outputs::add))
        .compile(Sample.sources(Sample.files(USES)));
    Map<String, Model> models =
        outputs.get(0).warehouse().models().stream()
            .collect(toMap(model -> model.name().toString(), model -> model));

    assertThat(models.get("gold.mart_refunds").lineage().get("order_placed"))
        .containsExactly("crm_sales.purchase.placed");
    assertThat(models.get("gold.mart_counts").lineage().get("customer_id"))
        .containsExactly("crm_sales.purchase.customer_id");
    assertThat(models.get("gold.mart_orders").grainProved()).isTrue();
  }

  @Test
  void theModulePathGivesTheSameFiles() throws IOException {
    Path module =
        jars.buildModule("module crm { requires static dev.grainline; exports crm; }", CRM).jar();
    String finance = "module finance { requires static dev.grainline; requires crm; }";

    assertThat(jars.buildModule(finance, USES, module).files())
        .isEqualTo(jars.build(USES, crm).files());
    assertThat(
            jars.buildModule(
                    finance,
                    FINANCE + ONE_USE + "@Source(\"raw.orders\") record Again(int id) {}",
                    module)
                .error())
        .contains("[name-collision]");
  }

  @Test
  void anAutomaticModuleWorksToo() throws IOException {
    assertThat(
            jars.buildModule(
                    "module finance { requires static dev.grainline; requires project; }",
                    FINANCE + ONE_USE,
                    crm)
                .files())
        .containsKey("models/gold/mart_orders.sql");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          repeated-sum | @Mart(from = Lines.class) record Total(@Sum("shipping") Long shipping) {}
          partial-reference | @Entity(from = Order.class) record Bad(@Grain @References(Line.class) int id) {}
          history-without-time | @Entity(from = Order.class) record Bad(@Grain @References(Customer.class) int id) {}
          unknown-column | @Mart(from = Order.class) @Query("SELECT idd AS id FROM crm_sales.purchase") record Bad(@Grain int id) {}
          unknown-table | @Mart(from = Order.class) @Query("SELECT id FROM sales.purchase") record Bad(@Grain int id) {}
          """)
  void checksCrossTheBoundary(String tag, String mistake) throws IOException {
    assertThat(jars.build(FINANCE + mistake, crm).error()).startsWith("[" + tag + "]");
  }

  @Test
  void aColumnThatGoesAwayFailsTheDownstream() throws IOException {
    Path without =
        jars.build(
                CRM.replace("Instant at, long shipping) {}", "Instant at) {}")
                    .replace(", @From(\"order.shipping\") long shipping", ""))
            .jar();

    assertThat(jars.build(FINANCE + ONE_USE, without).error())
        .contains("Orders.shipping: Order has no \"shipping\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Source(\"raw.orders\") record Mine(int id) {}",
        "@Source(\"crm_gold.mart_lines\") record Mine(int id) {}",
        "@Entity(from = Order.class, name = \"crm_silver.line\") record Mine(@Grain int id) {}",
        "@Entity(from = Order.class, name = \"crm_silver.customer__staged\") record Mine(@Grain int"
            + " id) {}"
      })
  void noUpstreamTableCanBeClaimedEvenIfItsRecordIsNotInUse(String claim) throws IOException {
    assertThat(jars.build(FINANCE + ONE_USE + claim, crm).error())
        .containsMatch("^\\[name-collision] Mine.* of the project crm");
  }

  @Test
  void aManagedSourceSharesAnUpstreamsSource() throws IOException {
    assertThat(
            jars.build(
                    FINANCE
                        + ONE_USE
                        + "@Source(value = \"raw.orders\", managed = true) record Mine(int id) {}",
                    crm)
                .files())
        .doesNotContainKey("external_models/raw/orders.yaml");
  }

  @Test
  void twoUpstreamsCannotClaimOneTable() throws IOException {
    Path shipping =
        jars.build(
                """
                //// ship/package-info
                @Project(name = "shipping")
                //// ship/Parcel
                @Source("raw.orders") public record Parcel(int id) {}
                """)
            .jar();

    assertThat(
            jars.build(
                    FINANCE
                        + ONE_USE
                        + "@Entity(from = ship.Parcel.class) record Sent(@Grain int id) {}",
                    crm,
                    shipping)
                .error())
        .contains(
            "Both crm.Crm.RawOrder of the project crm and ship.Parcel of the project shipping"
                + " declare raw.orders");
  }

  @Test
  void aProjectTwoStepsUpIsKnownAndMustBeOnThePath() throws IOException {
    Path finance =
        jars.build(
                FINANCE
                    + """
                    public class Finance {
                      @Entity(from = Order.class) public record Paid(@Grain int id) {}
                      @Entity(from = Order.class) public record Linked(@Grain @References(value = Order.class, as = "order") int id) {}
                    }
                    """,
                crm)
            .jar();
    String board = "//// board/package-info\n@Project(name = \"board\")\n//// board/Board\n";
    String paid = board + "@Mart(from = fin.Finance.Paid.class) record Ids(@Grain int id) {}";
    String linked =
        board
            + "@Mart(from = fin.Finance.Linked.class) record Costs(@Grain int id,"
            + " @From(\"order.shipping\") Long shipping) {}";

    assertThat(jars.build(linked, finance, crm).files().get("models/gold/mart_costs.sql"))
        .contains("\"crm_sales\".\"purchase\"");
    assertThat(jars.build(linked, finance).error())
        .containsMatch("Linked needs crm.Crm.Order, which is not on the class path");
    assertThat(jars.build(paid, finance).files()).containsKey("models/gold/mart_ids.sql");
    assertThat(jars.build(paid + "@Source(\"raw.orders\") record Mine(int id) {}", finance).error())
        .contains("of the project crm");
    assertThat(jars.build(paid.replace("\"board\"", "\"crm\""), finance).error())
        .contains("another project called \"crm\"");
  }

  @Test
  void aShortNameIsTheOwnTableUnlessTheQueryListsTheUpstreams() throws IOException {
    Map<String, String> files =
        jars.build(
                FINANCE.replace("start =", "schemaPrefix = \"fin_\", start =")
                    + """
                    @Entity(from = Order.class, name = "crm_sales.purchase") record Copy(@Grain int id) {}
                    @Mart @Query("SELECT id FROM crm_sales.purchase") record Ours(@Grain int id) {}
                    @Mart(from = Order.class) @Query("SELECT id FROM crm_sales.purchase") record Theirs(@Grain int id) {}
                    """,
                crm)
            .files();

    assertThat(files.get("models/fin_gold/mart_ours.sql")).contains("fin_crm_sales");
    assertThat(files.get("models/fin_gold/mart_theirs.sql")).doesNotContain("fin_crm_sales");
  }

  @Test
  void anotherDialectIsAnError() throws IOException {
    assertThat(
            jars.build(
                    FINANCE.replace("start =", "dialect = Dialect.POSTGRES, start =") + ONE_USE,
                    crm)
                .error())
        .isEqualTo(
            "[upstream] Orders: Order was built for DUCKDB, and this project is for POSTGRES. Use"
                + " one dialect for both.");
  }

  @Test
  void aQueryOnAnUnusableRecordGivesNoSecondError() throws IOException {
    assertThat(
            jars.build(
                    FINANCE.replace("start =", "dialect = Dialect.TRINO, start =")
                        + "@Mart(from = Order.class) @Query(\"SELECT id FROM crm_sales.purchase\")"
                        + " record Ids(@Grain int id) {}",
                    crm)
                .error())
        .startsWith("[upstream]");
  }

  @Test
  void twoProjectsOfOneNameAreAnError() throws IOException {
    assertThat(jars.build(FINANCE.replace("\"finance\"", "\"crm\"") + ONE_USE, crm).error())
        .contains("also called \"crm\"");
  }

  @Test
  void aPartialCompileReadsItsOwnClasses() throws IOException {
    String more =
        "//// crm/More\n@Mart(from = Crm.Order.class) record More(@Grain int id) {}\n"
            + CRM.substring(0, CRM.indexOf("//// crm/Crm"));

    assertThat(Jars.again(jars.build(CRM), more).files().get("models/crm_gold/mart_more.sql"))
        .contains("\"crm_sales\".\"purchase\"");
  }

  @Test
  void aMissingDamagedOrStaleDescriptorIsNamed() throws IOException {
    Jars.Build upstream = jars.build(CRM);
    Path descriptor = upstream.classes().resolve("crm/" + Descriptor.fileName("crm.Crm.Order"));
    String intact = Files.readString(descriptor);

    Files.delete(descriptor);
    assertThat(errorWith(upstream)).contains("Order comes from a class file with no descriptor");
    for (String changed :
        List.of(
            intact.replace("\"formatVersion\": 2", "\"formatVersion\": 3"),
            intact.replace("placed", "moved"))) {
      Files.writeString(descriptor, changed);
      assertThat(errorWith(upstream)).contains("another format, or its jar is damaged");
    }
    Files.writeString(descriptor, intact);
    Files.delete(upstream.classes().resolve("crm/" + Inventory.fileName("crm")));
    assertThat(errorWith(upstream)).contains("another format, or its jar is damaged");
    Jars.again(
        upstream, CRM.replace("Instant at, long shipping) {}", "Instant at) {}"), "-proc:none");
    assertThat(errorWith(upstream)).contains("compiled again after its descriptor was written");
  }

  private static String errorWith(Jars.Build upstream) throws IOException {
    return jars.build(FINANCE + ONE_USE, upstream.classes()).error();
  }
}
