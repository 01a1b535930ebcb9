package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Every assertion finds exactly the rows that break it, and blocks, warns or quarantines. */
class AssertionsIT extends Scenario {
  private static final String ROW_RULES =
      """
      @Check(name = "adds_up", sql = "abs(net + tax - gross) <= 0.01", onFail = FATE)
      record NAME(
          @Grain int id,
          @NotNull(onFail = FATE) String name,
          @Min(value = "0", onFail = FATE) @Max(value = "10.5", onFail = FATE) BigDecimal net,
          BigDecimal tax, BigDecimal gross,
          @OneOf(value = {"a", "b"}, onFail = FATE) String kind,
          @Matches(value = "[0-9]{5}", onFail = FATE) String zip,
          @Length(min = 2, max = 3, onFail = FATE) String code,
          @Min(value = "2024-01-01", onFail = FATE) LocalDate day,
          @Max(value = "2024-01-02T02:00:00+02:00", onFail = FATE) Instant seen,
          @References(value = Owner.class, onFail = FATE) Integer ownerId) {}
      """;
  private static final String TABLE_RULES =
      """
      @Unique(value = {"x", "y"}, onFail = FATE)
      @Audit(name = "matches_lines", onFail = FATE, query = \"""
          SELECT t.id FROM @this_model t LEFT JOIN raw.lines l ON l.bill = t.id
          GROUP BY t.id, t.total HAVING t.total <> coalesce(sum(l.amount), 0)
          \""")
      record NAME(@Grain int id, @Unique(onFail = FATE) String ref, Integer x, Integer y, int total) {}
      """;
  private static final String INPUTS =
      """
      @Source("raw.items")
      record Item(
          int id, String name, @Decimal(precision = 6, scale = 2) BigDecimal net,
          @Decimal(precision = 6, scale = 2) BigDecimal tax,
          @Decimal(precision = 6, scale = 2) BigDecimal gross, String kind, String zip,
          String code, LocalDate day, Instant seen, Integer ownerId) {}
      @Source("raw.owners") record Owner(@Grain int id) {}
      @Source("raw.bills") record Bill(int id, String ref, Integer x, Integer y, int total) {}
      @Source("raw.lines") record Line(int bill, int amount) {}
      @Source("raw.keys") record Key(Integer a, Integer b, Integer n) {}
      @Source("raw.audited") record Audited(@Grain Integer id, @Min("0") Integer n) {}

      @Entity(from = Key.class) record Keyed(@Grain Integer a, @Grain Integer b, int n) {}
      @Entity(from = Key.class) @View record KeyedView(@Grain Integer a, @Grain Integer b) {}
      @Mart(from = Keyed.class) record Downstream(@Grain Integer a, @Grain Integer b) {}
      @Entity(from = Audited.class) record FromAudited(@Grain Integer id) {}
      """;

  /** Rows that pass every rule: at its lower edge, at its upper edge, and with NULL. */
  private static final String GOOD_ITEMS =
      """
      id INT | name | net DECIMAL(6,2) | tax DECIMAL(6,2) | gross DECIMAL(6,2) | kind | zip \
      | code | day DATE | seen TIMESTAMP(6) | owner_id INT
      1 | `` | 0    | 1    | 1.01 | a    | 00000 | ab   | 2024-01-01 | 2024-01-02 00:00:00 | 1
      2 | n  | 10.5 | 0    | 10.5 | b    | 99999 | é😀c | 2030-01-01 | 2000-01-01 00:00:00 | 1
      3 | n  | NULL | NULL | NULL | NULL | NULL  | NULL | NULL       | NULL                | NULL
      """;

  private static final Map<String, Integer> BROKEN_ROWS =
      Map.of(
          "not_null(name)",
          1,
          "net_min",
          1,
          "net_max",
          1,
          "adds_up_check",
          1,
          "accepted_values(kind)",
          1,
          "zip_matches",
          2,
          "code_length",
          2,
          "day_min",
          1,
          "seen_max",
          1,
          "owner_references",
          1);

  private Outcome clean;
  private Outcome dirty;

  @Override
  protected void play() {
    project.compile(
        INPUTS
            + model(ROW_RULES, "Item", "Blocked", "BLOCK")
            + model(ROW_RULES, "Item", "Warned", "WARN")
            + model(ROW_RULES, "Item", "Sifted", "QUARANTINE")
            + model(TABLE_RULES, "Bill", "BlockedBill", "BLOCK")
            + model(TABLE_RULES, "Bill", "WarnedBill", "WARN"));
    project.load("raw.items", GOOD_ITEMS);
    project.load("raw.owners", "id INT\n1");
    project.load("raw.lines", "bill INT | amount INT\n1 | 4\n1 | 6");
    project.load(
        "raw.bills",
        """
        id INT | ref  | x INT | y INT | total INT
        1      | r    | 1     | 1     | 10
        2      | NULL | 1     | NULL  | 0
        3      | NULL | 1     | NULL  | 0
        """);
    project.load("raw.keys", "a INT | b INT | n INT\n1 | 1 | 0\n1 | 2 | 0");
    project.load("raw.audited", "id INT | n INT\n1 | 0");
    clean = project.plan("2024-01-02").succeeded();

    project.load(
        "raw.items",
        GOOD_ITEMS
            + """
            4 | NULL | -0.01 | NULL | NULL | A    | abc12345xyz | a    | NULL       | NULL | NULL
            5 | n    | 10.51 | 1    | 12   | NULL | =concat('12345', chr(10)) | abcd | NULL | NULL | NULL
            6 | n | NULL | NULL | NULL | NULL | NULL | NULL | 2023-12-31 | 2024-01-02 00:00:00.000001 | 9
            """);
    project.query("INSERT INTO raw.bills VALUES (4, 'r', 1, 1, 7)");
    project.query("INSERT INTO raw.keys VALUES (1, 2, 0), (NULL, 3, NULL)");
    project.query("INSERT INTO raw.audited VALUES (2, -1)");
    dirty = project.run("2024-01-03");
  }

  private static String model(String rules, String input, String name, String fate) {
    return "@Entity(from = "
        + input
        + ".class)\n"
        + rules.replace("NAME", name).replace("FATE", "OnFail." + fate);
  }

  /** Leaves out of the names what differs between the models of one set of rules. */
  private static Map<String, Integer> byRule(Map<String, Integer> audits) {
    return audits.entrySet().stream()
        .collect(
            toMap(
                audit ->
                    audit
                        .getKey()
                        .replaceFirst("^[a-z]+_+(blocked|warned|audited)(_bill)?_+", "")
                        .replace("_non_blocking", "")
                        .replace("(id, name)", "(name)"),
                Map.Entry::getValue));
  }

  @Test
  void boundsAreInclusiveAndNullPasses() {
    assertThat(clean.warned()).isEmpty();
  }

  @Test
  void rowRulesBlock() {
    assertThat(dirty.errors()).isEmpty();
    assertThat(byRule(dirty.failed("silver.blocked"))).containsExactlyEntriesIn(BROKEN_ROWS);
  }

  @Test
  void rowRulesWarnAndKeepTheRows() {
    assertThat(dirty.failed("silver.warned")).isEmpty();
    assertThat(byRule(dirty.warned("silver.warned"))).containsExactlyEntriesIn(BROKEN_ROWS);
    project.assertRows("SELECT count(*) FROM silver.warned", "6");
  }

  @Test
  void rowRulesQuarantineWithEveryRuleThatFailed() {
    assertThat(dirty.failed("silver.sifted")).isEmpty();
    project.assertRows("SELECT id FROM silver.sifted", "1\n2\n3");
    Map<String, Set<String>> rules =
        project.query("SELECT id, failed_rules FROM silver.sifted__rejected").stream()
            .collect(toMap(row -> row.get(0), row -> Set.of(row.get(1).split(","))));
    assertThat(rules)
        .containsExactly(
            "4", Set.of("name_not_null", "net_min", "kind_one_of", "zip_matches", "code_length"),
            "5", Set.of("net_max", "adds_up_check", "zip_matches", "code_length"),
            "6", Set.of("day_min", "seen_max", "owner_references"));
  }

  @Test
  void rulesOnTheWholeTableBlockOrWarn() {
    Map<String, Integer> broken =
        Map.of("ref_unique", 1, "x_y_unique", 1, "matches_lines_audit", 1);
    assertThat(byRule(dirty.failed("silver.blocked_bill"))).containsExactlyEntriesIn(broken);
    assertThat(byRule(dirty.warned("silver.warned_bill"))).containsExactlyEntriesIn(broken);
    assertThat(dirty.failed("silver.warned_bill")).isEmpty();
  }

  @Test
  void aDuplicateOrNullGrainFailsAndNothingDownstreamIsBuilt() {
    assertThat(dirty.failed("silver.keyed"))
        .containsExactly(
            "not_null(a)", 1, "not_null(n)", 1, "unique_combination_of_columns(a, b)", 1);
    assertThat(dirty.failed("silver.keyed_view"))
        .containsExactly("not_null(a)", 1, "unique_combination_of_columns(a, b)", 1);
    project.assertRows("SELECT a, b FROM gold.mart_downstream", "1 | 1\n1 | 2");
  }

  @Test
  void aSourcesAssertionHoldsBackItsReaders() {
    assertThat(byRule(dirty.failed("raw.audited"))).containsExactly("n_min", 1);
    project.assertRows("SELECT id FROM silver.from_audited", "1");
  }
}
