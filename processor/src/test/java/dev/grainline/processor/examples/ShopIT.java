package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three days of the shop, with a bad payment before the third. */
class ShopIT {
  private static final String PAYMENTS =
      "SELECT payment_id, amount, valid_from, valid_to FROM silver.payment";

  private static Example shop;
  private static List<String> paymentsBeforeBadLoad;
  private static Run badLoad;
  private static List<String> paymentsAfterBadLoad;

  @BeforeAll
  static void loadThreeDays(@TempDir Path folder) throws Exception {
    shop = Example.copy("shop", folder);
    shop.load("2024-01-30");
    shop.plan("2024-01-31").succeeded();
    shop.load("2024-01-31");
    shop.plan("2024-02-01").succeeded();

    paymentsBeforeBadLoad = shop.rows(PAYMENTS);
    shop.load("bad-payment");
    badLoad = shop.plan("2024-02-02");
    paymentsAfterBadLoad = shop.rows(PAYMENTS);

    shop.execute("UPDATE bronze.psp__payments SET amount = '24.90' WHERE id = 'p1'");
    shop.load("2024-02-01");
    shop.plan("2024-02-03").succeeded();
  }

  @Test
  void changedPaymentBecomesSecondVersion() throws Exception {
    assertThat(shop.rows(PAYMENTS))
        .containsExactly(
            "p1 | 24.90 | 1970-01-01 00:00:00 | NULL",
            "p2 | 120.00 | 1970-01-01 00:00:00 | 2024-02-01 00:00:00",
            "p2 | 90.00 | 2024-02-01 00:00:00 | NULL",
            "p3 | 8.90 | 2024-02-01 00:00:00 | NULL",
            "p4 | 60.00 | 2024-02-01 00:00:00 | NULL",
            "p5 | 12.00 | 2024-02-03 00:00:00 | NULL",
            "p6 | 40.00 | 2024-02-03 00:00:00 | NULL",
            "p7 | 16.90 | 2024-02-03 00:00:00 | NULL");
  }

  @Test
  void badPaymentIsStoppedBeforeHistory() {
    assertThat(badLoad.failed()).containsMatch("payment_amount_min' audit error: 1 row failed");
    assertThat(paymentsAfterBadLoad).hasSize(5);
    assertThat(paymentsAfterBadLoad).containsExactlyElementsIn(paymentsBeforeBadLoad);
  }

  @Test
  void orderHasTheSegmentOfItsTime() throws Exception {
    // Ada changed segment at the very instant of o4, a microsecond after o3, and between o5 and o6.
    assertThat(
            shop.rows(
                "SELECT order_id, amount, customer_id, customer_segment, ordered_day FROM"
                    + " gold.mart_orders"))
        .containsExactly(
            "o1 | 24.90 | ada | consumer | 2024-01-30",
            "o2 | 90.00 | ben | business | 2024-01-30",
            "o3 | 8.90 | ada | consumer | 2024-01-31",
            "o4 | 60.00 | ada | business | 2024-01-31",
            "o5 | 12.00 | ada | business | 2024-02-01",
            "o6 | 40.00 | ada | partner | 2024-02-01",
            "o7 | 16.90 | cleo | consumer | 2024-02-01");
  }

  @Test
  void revenueGoesToTheSegmentOfTheTime() throws Exception {
    assertThat(shop.rows("SELECT * FROM gold.mart_monthly_revenue"))
        .containsExactly(
            "2024-01-01 | consumer | 33.80 | 2",
            "2024-01-01 | business | 150.00 | 2",
            "2024-02-01 | business | 12.00 | 1",
            "2024-02-01 | partner | 40.00 | 1",
            "2024-02-01 | consumer | 16.90 | 1");
  }

  @Test
  void linesReachTheirCountryAndWithdrawnProduct() throws Exception {
    assertThat(
            shop.rows(
                "SELECT order_id, line_number, product_name, country, quantity, amount FROM"
                    + " gold.mart_sales"))
        .containsExactly(
            "o1 | 1 | Mug | France | 1 | 12.00",
            "o1 | 2 | Green tea | France | 2 | 8.00",
            "o2 | 1 | Teapot | Namibia | 3 | 90.00",
            "o3 | 1 | Green tea | France | 1 | 4.00",
            "o4 | 1 | Mug | France | 5 | 60.00",
            "o5 | 1 | Mug | France | 1 | 12.00",
            "o6 | 1 | Green tea | France | 10 | 40.00",
            "o7 | 1 | Mug | Germany | 1 | 12.00");
  }

  @Test
  void linesThatDoNotReconcileFailTheRun(@TempDir Path folder) throws Exception {
    Example wrong = Example.copy("shop", folder);
    wrong.load("2024-01-30");
    // The first is within the line's tolerance of a cent, but neither order adds up any more.
    wrong.execute("UPDATE bronze.store__order_lines SET total_cents = 1201 WHERE sku = 'MUG'");
    wrong.execute("UPDATE bronze.store__order_lines SET total_cents = 12002 WHERE sku = 'POT'");

    String output = wrong.plan("2024-01-31").failed();

    assertThat(output).containsMatch("priced_right\\w*' audit error: 1 row failed");
    assertThat(output).containsMatch("add_up_to_order\\w*' audit error: 2 rows failed");
  }
}
