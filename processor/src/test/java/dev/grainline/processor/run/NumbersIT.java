package dev.grainline.processor.run;

import org.junit.jupiter.api.Test;

/** Numbers that an engine would respell or overflow on their way keep their value. */
class NumbersIT extends Scenario {

  @Override
  protected void play() {
    spareTrino();
    project.compile(
        """
        @Source("raw.t") record T(int id, long big, Doc doc) {}
        record Doc(
            @Decimal(precision = 18, scale = 9) BigDecimal rate,
            @Decimal(precision = 18, scale = 9) List<BigDecimal> steps) {}

        @Entity(from = T.class, onBadValue = OnBadValue.NULL)
        record Rate(
            @Grain int id, @From("doc.rate") BigDecimal rate, @From("doc.steps") List<BigDecimal> steps) {}

        @Source("raw.wallets") record Wallets(int id, Wallet doc, String amounts) {}
        record Wallet(
            String note,
            @Decimal(precision = 38, scale = 18) BigDecimal balance,
            @Decimal(precision = 38, scale = 18) List<BigDecimal> fees,
            List<Move> moves) {}
        record Move(int n, String memo, @Decimal(precision = 38, scale = 18) BigDecimal amount) {}

        @Entity(from = Wallets.class)
        record Balance(
            @Grain int id,
            @From("doc.note") String note,
            @From("doc.balance") BigDecimal balance,
            @From("doc.fees") List<BigDecimal> fees,
            @Decimal(precision = 38, scale = 18) List<BigDecimal> amounts) {}

        @Entity(from = Wallets.class) @Unnest("doc.moves")
        record Transfer(
            @Grain int id,
            @Grain @From("doc.moves.n") int n,
            @From("doc.moves.amount") BigDecimal amount) {}

        @Entity(from = Wallets.class)
        record Ledger(@Grain int id, @From("doc.moves") List<Move> moves) {}

        @Entity(from = Ledger.class) @Unnest("moves")
        record Line(
            @Grain @From("moves.n") int n,
            @From("moves") Move move,
            @From("moves.memo") String memo,
            @Sql("moves.amount > 0.123456789012345677") Boolean exact) {}

        @Entity(from = Line.class)
        record Amount(@Grain int n, @From("move.amount") BigDecimal amount) {}

        @Entity(from = Wallets.class) @Unnest("doc.fees")
        record Fee(@Grain @From("doc.fees") BigDecimal fee) {}

        @Source("raw.powers") record Powers(int id, Power doc) {}
        record Power(BigDecimal n) {}

        @Entity(from = Powers.class, onBadValue = OnBadValue.NULL)
        record Plain(
            @Grain int id,
            @From("doc.n") @Decimal(precision = 18, scale = 2) BigDecimal money,
            @From("doc.n") @Decimal(precision = 20, scale = 20) BigDecimal share,
            @From("doc.n") @Decimal(precision = 38, scale = 18) BigDecimal wide) {}

        @Mart(from = T.class)
        record Total(@Sum("big") @Decimal(precision = 38, scale = 0) BigDecimal big) {}
        """);
    project.load(
        "raw.t",
        """
        id INT | big BIGINT | doc %s
        1 | 9223372036854775807 | {"rate": 0.000000239, "steps": [12345678.5]}
        2 | 9223372036854775807 | {"rate": -161105106.881, "steps": [0.000005]}
        3 | 1 | {"rate": 1.5e3}
        4 | 0 | {"rate": 0.0000000001, "steps": [1.5e-9]}
        5 | 0 | {"rate": 1e30}
        """
            .formatted(engine.pick("JSON", "JSONB", "VARCHAR")));
    project.load(
        "raw.wallets",
        """
        id INT | doc %s | amounts VARCHAR
        1 | {"note": "\\" 1.234567890123456789 \\\\", "balance": -12345678901234567.89,\
         "fees": [1.000000000000000001, 2.5], "moves": [{"n": 1, "": "_gl_number:",\
         "memo": "1.234567890123456789", "amount": 0.123456789012345678}]}\
         | [9.999999999999999999]
        """
            .formatted(engine.pick("JSON", "JSONB", "VARCHAR")));
    project.load(
        "raw.powers",
        """
        id INT | doc %s
        1 | {"n": 1.2345678901234567E7}
        2 | {"n": 7.174e16}
        3 | {"n": -5e-9}
        4 | {"n": 1.2345678901234567891e-3}
        5 | {"n": 0E-18}
        """
            .formatted(engine.pick("JSON", "JSONB", "VARCHAR")));
    project.plan("2024-01-02").succeeded();
  }

  @Test
  void aJsonNumberOfFewDigitsIsExactOrBad() {
    project.assertRows(
        "SELECT id, rate, steps FROM silver.rate",
        """
        1 | 0.000000239 | [12345678.500000000]
        2 | -161105106.881000000 | [0.000005000]
        3 | 1500.000000000 | NULL
        4 | NULL | NULL
        5 | NULL | NULL
        """);
  }

  @Test
  void aJsonNumberKeepsMoreDigitsThanADoubleHas() {
    project.assertRows(
        "SELECT note, balance, fees, amounts FROM silver.balance",
        """
        " 1.234567890123456789 \\ | -12345678901234567.890000000000000000\
         | [1.000000000000000001, 2.500000000000000000] | [9.999999999999999999]
        """);
    project.assertRows("SELECT amount FROM silver.transfer", "0.123456789012345678");
    project.assertRows("SELECT fee FROM silver.fee", "1.000000000000000001\n2.500000000000000000");
  }

  @Test
  void jsonThatIsKeptKeepsItsNumbersAndItsStrings() {
    project.assertRows("SELECT amount FROM silver.amount", "0.123456789012345678");
    project.assertRows("SELECT memo, exact FROM silver.line", "1.234567890123456789 | true");
    project.assertRows(
        """
        SELECT
          REPLACE(CAST(move AS VARCHAR), ' ', '') LIKE '%"amount":0.123456789012345678%',
          REPLACE(CAST(move AS VARCHAR), ' ', '') LIKE '%"memo":"1.234567890123456789"%',
          REPLACE(CAST(move AS VARCHAR), ' ', '') LIKE '%"":"_gl_number:"%'
        FROM silver.line
        """,
        "true | true | true");
  }

  @Test
  void aNumberWithAnExponentIsExactAndInRangeOrBad() {
    project.assertRows(
        "SELECT id, money, share, wide FROM silver.plain",
        """
        1 | NULL | NULL | 12345678.901234567000000000
        2 | NULL | NULL | 71740000000000000.000000000000000000
        3 | NULL | -0.00000000500000000000 | -0.000000005000000000
        4 | NULL | NULL | NULL
        5 | 0.00 | 0.00000000000000000000 | 0.000000000000000000
        """);
  }

  @Test
  void longsAddUpBeyondALong() {
    project.assertRows("SELECT big FROM gold.mart_total", "18446744073709551615");
  }
}
