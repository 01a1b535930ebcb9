package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Text becomes the same value, or is a bad value, on every engine. */
class ParsingIT extends Scenario {
  /** Each line: a column of the model, the text, and what that column must make of it. */
  private static final List<List<String>> CASES = Grid.parse(Resources.text("parsing.txt"));

  private static final String RECORDS =
      """
      enum Status { @Stored(value = "paid", aliases = {"PAID", "settled"}) PAID, OPEN }

      @Source("raw.texts") record Text(int id, String s) {}

      @Entity(from = Text.class, onBadValue = OnBadValue.NULL)
      record Parsed(
          @Grain int id,
          @From("s") Short small, @From("s") Integer whole, @From("s") Long big,
          @From("s") Float single, @From("s") Double wide,
          @From("s") @Decimal(precision = 5, scale = 2) BigDecimal exact,
          @From("s") Boolean flag, @From("s") UUID uuid, @From("s") Status status,
          @From("s") @Json String doc, @From("s") LocalDate day, @From("s") Instant moment,
          @From("s") OffsetDateTime zoned, @From("s") LocalDateTime wall,
          @From("s") @InZone("Europe/Paris") Instant paris,
          @From("s") @InZone("America/New_York") Instant york,
          @From("s") @InZone("Australia/Lord_Howe") OffsetDateTime howe,
          @From("s") @DatePattern("dd/MM/yyyy") LocalDate slashed,
          @From("s") @DatePattern("d MMM yy") LocalDate named,
          @From("s") @DatePattern("yyyyMMdd") LocalDate packed,
          @From("s") @DatePattern("MMMM d, yyyy h:mm a") @InZone("Asia/Tokyo") Instant spoken,
          @From("s") @DatePattern("dd.MM.yyyy'T'HH:mm:ss.SSSXXX") Instant offsetted,
          @From("s") @NumberPattern("#,##0.00") Double english,
          @From("s") @Trim @NullIf("-") @Default("0.5") @NumberPattern("#.##0,00") Double german,
          @From("s") @NumberPattern("#'##0") Integer swiss,
          @From("s") @NumberPattern("# ###,## €") Double french,
          @Sql("replace(s, '%', '')") @NumberPattern("0,#") Double percent,
          @From("s") @NumberPattern("$#,##0.00;($#,##0.00)") Long booked,
          @From("s") @Trim String trimmed, @From("s") @Lower String lowered,
          @From("s") @Upper String uppered,
          @From("s") @Default("7") @NullIf({"na", ""}) @Lower @Trim int cleaned,
          @From("s") @Default("OPEN") @Lower Status cleanedStatus,
          @From("s") @Default("2024-01-01T00:30:00+02:00") Instant defaulted) {}

      @Source("raw.strict") record Strict(int id, String n, String day, String status) {}
      @Entity(from = Strict.class) record Whole(@Grain int id, Integer n) {}
      @Entity(from = Strict.class) record Dated(@Grain int id, LocalDate day) {}
      @Entity(from = Strict.class) record Known(@Grain int id, Status status) {}
      @Entity(from = Strict.class) record Grouped(@Grain int id, @NumberPattern("#.##0") Long n) {}
      @Entity(from = Strict.class, onBadValue = OnBadValue.QUARANTINE)
      record Sorted(@Grain int id, @NumberPattern("#.##0") Long n) {}
      @Seed("seeds/fees.csv") record Fee(@NumberPattern("#.##0,00") Double fee) {}
      @Entity(from = Strict.class) @View record Viewed(@Grain int id, Integer n) {}
      @Entity(from = Strict.class, where = "id = 1")
      record Filtered(@Grain int id, Integer n, LocalDate day) {}
      """;

  private Outcome withBadValues;

  @Override
  protected void play() {
    project.write("seeds/fees.csv", "fee\n1.200\n\"1.234,5\"\n");
    project.compile(RECORDS);
    project.load(
        "raw.texts",
        List.of("id INT", "s"),
        IntStream.range(0, CASES.size())
            .mapToObj(i -> Arrays.asList("" + i, CASES.get(i).get(1)))
            .toList());
    project.load(
        "raw.strict",
        """
        id INT | n    | day        | status
        1      | 5    | 2024-02-29 | settled
        2      | NULL | NULL       | NULL
        """);
    project.plan("2024-01-02").succeeded();
    project.query("INSERT INTO raw.strict VALUES (3, '1.5', '2023-02-29', 'lost')");
    withBadValues = project.run("2024-01-03");
  }

  @Test
  void eachTextGivesItsValue() {
    List<String> wrong = new ArrayList<>();
    for (String column : CASES.stream().map(row -> row.get(0)).distinct().toList()) {
      List<Integer> ids =
          IntStream.range(0, CASES.size())
              .filter(i -> CASES.get(i).get(0).equals(column))
              .boxed()
              .toList();
      List<List<String>> rows =
          project.query(
              "SELECT "
                  + column
                  + " FROM silver.parsed WHERE id IN "
                  + ids.stream().map(String::valueOf).collect(joining(", ", "(", ")"))
                  + " ORDER BY id");
      for (int i = 0; i < ids.size(); i++) {
        if (!Objects.equals(rows.get(i).get(0), CASES.get(ids.get(i)).get(2))) {
          wrong.add(CASES.get(ids.get(i)) + " gave " + rows.get(i).get(0));
        }
      }
    }
    assertThat(wrong).isEmpty();
  }

  @Test
  void aBadValueFailsTheRunAndIsNamed() {
    assertThat(withBadValues.errors().keySet())
        .containsExactly(
            "silver.whole", "silver.dated", "silver.known", "silver.viewed", "silver.grouped");
    assertThat(withBadValues.errors().get("silver.grouped"))
        .containsMatch("silver.grouped.n\\b.*1\\.5 \\(not #\\.##0\\)");
    assertThat(withBadValues.errors().get("silver.whole"))
        .containsMatch("silver.whole.n\\b.*1\\.5");
    assertThat(withBadValues.errors().get("silver.dated"))
        .containsMatch("silver.dated.day.*2023-02-29");
    assertThat(withBadValues.errors().get("silver.known"))
        .containsMatch("silver.known.status.*lost");
    assertThat(withBadValues.errors().get("silver.viewed"))
        .containsMatch("silver.viewed.n\\b.*1\\.5");
  }

  @Test
  void aBadValueLeavesTheTableAsItWas() {
    project.assertRows("SELECT id, n FROM silver.whole", "1 | 5\n2 | NULL");
    project.assertRows("SELECT id, status FROM silver.known", "1 | paid\n2 | NULL");
  }

  @Test
  void rowsThatAreFilteredOutAreNotConverted() {
    project.assertRows("SELECT id, n, day FROM silver.filtered", "1 | 5 | 2024-02-29");
  }

  @Test
  void aNumberPatternReadsSeedsAndFillsTheQuarantine() {
    project.assertRows("SELECT fee FROM bronze.fee", "1200.0\n1234.5");
    project.assertRows("SELECT id, n FROM silver.sorted", "1 | 5\n2 | NULL");
    project.assertRows("SELECT id, n FROM silver.sorted__rejected", "3 | 1.5");
  }
}
