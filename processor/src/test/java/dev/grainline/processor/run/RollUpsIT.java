package dev.grainline.processor.run;

import org.junit.jupiter.api.Test;

/** Roll-ups, means, distinct counts and filtered aggregates, through SQLMesh. */
class RollUpsIT extends Scenario {
  @Override
  protected void play() {
    project.compile(
        """
        @Source("raw.buyer") record RawBuyer(String id, String tier, Instant savedAt) {}
        @Entity(from = RawBuyer.class) @Scd2(updatedAt = "savedAt")
        record Buyer(@Grain String id, String tier, Instant savedAt) {}
        @Source("raw.sale")
        record Sale(@Grain int id,
            @References(value = Buyer.class, asOf = "soldAt", onFail = OnFail.WARN) String buyerId,
            Instant soldAt, String shop, @Decimal(precision = 30, scale = 2) BigDecimal amount) {}
        @Source("raw.item")
        record Item(@Grain int id, @References(value = Sale.class, onFail = OnFail.WARN) Integer saleId, int units) {}

        @Mart(from = Buyer.class) @Current
        record Worth(@Grain String id,
            @Count(of = Sale.class) long sales,
            @Sum(value = "amount", of = Sale.class) BigDecimal spent,
            @Sum(value = "units", of = Item.class) @Where("sale.shop = 'a'") Long unitsInA,
            @CountDistinct(value = "shop", of = Sale.class) int shops,
            @Avg(value = "amount", of = Sale.class) @Decimal(precision = 30, scale = 2) BigDecimal mean,
            @Aggregate(value = "max(shop)", of = Sale.class) @Where("amount < 1") String cheapShop) {}
        @Mart(from = Buyer.class)
        record PerVersion(@Grain String id, @Grain Instant validFrom, String tier, @Count(of = Sale.class) long sales) {}
        @Mart(from = Sale.class)
        record PerShop(@Grain String shop,
            @Avg("amount") @Decimal(precision = 30, scale = 2) BigDecimal mean,
            @CountDistinct("buyerId") long buyers,
            @Count @Where("amount < 1") long cheap,
            @Sum("amount") @Where("buyer.tier = 'gold'") BigDecimal fromGold) {}
        """);
    project.load(
        "raw.buyer",
        """
        id | tier  | saved_at TIMESTAMP
        b1 | plain | 2024-01-01 00:00:00
        b2 | gold  | 2024-01-01 00:00:00
        b3 | plain | 2024-01-01 00:00:00
        """);
    project.load(
        "raw.sale",
        """
        id INT | buyer_id | sold_at TIMESTAMP   | shop | amount DECIMAL(30,2)
        1      | b1       | 2024-01-01 10:00:00 | a    | 0.01
        2      | b1       | 2024-01-02 10:00:00 | b    | 0.02
        3      | b2       | 2024-01-01 10:00:00 | a    | 12345678901234567890.12
        4      | b2       | 2024-01-01 11:00:00 | a    | NULL
        5      | NULL     | 2024-01-01 11:00:00 | b    | -0.05
        """);
    project.load(
        "raw.item",
        """
        id INT | sale_id INT | units INT
        1      | 1           | 2
        2      | 1           | 3
        3      | 2           | 7
        4      | NULL        | 9
        """);
    project.plan("2024-01-02").succeeded();
    project.query(
        "UPDATE raw.buyer SET tier = 'gold', saved_at = TIMESTAMP '2024-01-02 10:00:00' WHERE id ="
            + " 'b1'");
    project.run("2024-01-03").succeeded();
  }

  @Test
  void aRowHasAllThatRefersToItAndNoMore() {
    project.assertRows(
        "SELECT * FROM gold.mart_worth",
        """
        b1 | 2 | 0.03                    | 5 | 2 | 0.02                    | b
        b2 | 2 | 12345678901234567890.12 | 0 | 1 | 12345678901234567890.12 | NULL
        b3 | 0 | 0.00                    | 0 | 0 | NULL                    | NULL
        """);
  }

  @Test
  void aVersionHasWhatRefersToItAsOfItsTime() {
    project.assertRows(
        "SELECT id, tier, sales FROM gold.mart_per_version",
        """
        b1 | plain | 1
        b1 | gold  | 1
        b2 | gold  | 2
        b3 | plain | 0
        """);
  }

  @Test
  void aMeanIsExactAndRoundsHalvesAwayFromZero() {
    project.assertRows(
        "SELECT * FROM gold.mart_per_shop",
        """
        a | 6172839450617283945.07 | 2 | 1 | 12345678901234567890.12
        b | -0.02                  | 1 | 2 | 0.02
        """);
  }
}
