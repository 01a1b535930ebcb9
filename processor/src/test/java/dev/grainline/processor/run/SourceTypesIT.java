package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A source's column of another type than the declared one keeps each value, or fails over it. */
class SourceTypesIT extends Scenario {
  private static final List<String> DECLARED =
      List.of(
          "long",
          "Integer",
          "money",
          "Double",
          "Float",
          "Boolean",
          "UUID",
          "LocalDate",
          "LocalDateTime",
          "Instant",
          "OffsetDateTime",
          "String",
          "List<Integer>");
  private static final String RECORDS =
      """
      @Source("raw.t#") record Raw#(int id, TYPE v, int unread) {}
      @Entity(from = Raw#.class) record Mapped#(@Grain int id, TYPE v) {}
      @Entity @Query("SELECT id, t#.v FROM raw.t#") record Asked#(@Grain int id, TYPE v) {}
      """;

  private static final String CASES =
      """
      @Source("raw.narrow")
      record Narrow(long id, String code, String name, @Decimal(precision = 12, scale = 2) BigDecimal price) {}
      @Entity(from = Narrow.class) @View
      record Widened(@Grain long id, @Upper String code, String name, @Decimal(precision = 12, scale = 2) BigDecimal price) {}
      @Source("raw.small") record Small(long n, LocalDateTime at) {}
      @Mart(from = Small.class)
      record Parity(@Grain @Sql("n % 2") long odd, @Grain LocalDateTime at, @Sum("n") long total) {}
      @Mart(from = Small.class)
      record Daily(@Grain @Sql("CAST(\\"at\\" AS DATE)") LocalDate day, @Grain long n, @Sum("n") long total) {}
      @Source("raw.words") record Word(int id, String text) {}
      @Entity(from = Word.class)
      record Cased(@Grain int id, @From("text") @Upper String up, @From("text") @Lower String low) {}
      """;

  @Override
  protected void play() {
    spareTrino();
    project.compile(
        CASES
            + IntStream.range(0, DECLARED.size())
                .mapToObj(
                    i ->
                        RECORDS
                            .replace("#", Integer.toString(i))
                            .replace("TYPE", javaType(DECLARED.get(i))))
                .collect(joining()));
    project.query("CREATE SCHEMA raw");
  }

  private static String javaType(String declared) {
    return declared.equals("money") ? "@Decimal(precision = 12, scale = 2) BigDecimal" : declared;
  }

  @TestFactory
  Stream<DynamicTest> valuesKeepOrFail() {
    return Resources.text("source-types.txt")
        .lines()
        .skip(1)
        .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
        .filter(cells -> cells.size() == 4 || cells.get(4).contains(engine.id()))
        .map(
            cells ->
                DynamicTest.dynamicTest(
                    cells.get(0) + " over " + cells.get(1),
                    () -> {
                      assertLoads(cells.get(0), cells.get(1), values(cells.get(2)));
                      values(cells.get(3))
                          .forEach(value -> assertFails(cells.get(0), cells.get(1), value));
                    }));
  }

  @Test
  void aNumberLoadsExactlyIfJavaKeepsIt() {
    Random random = new Random(Long.getLong("grainline.seed", 1));
    for (String real : List.of("DECIMAL(20, 4)", "DOUBLE PRECISION", "VARCHAR")) {
      List<String> fitting = new ArrayList<>();
      int failed = 0;
      for (int i = 0; i < 20; i++) {
        BigDecimal number =
            BigDecimal.valueOf(
                random.nextLong() % (long) Math.pow(10, 1 + random.nextInt(13)), random.nextInt(5));
        BigDecimal rounded = number.setScale(2, RoundingMode.DOWN);
        if (rounded.compareTo(number) == 0 && rounded.precision() <= 12) {
          fitting.add(number.toPlainString() + " => " + rounded.toPlainString());
        } else {
          assertFails("money", real, number.toPlainString());
          failed++;
        }
      }
      assertLoads("money", real, fitting);
      assertThat(Math.min(failed, fitting.size())).isAtLeast(2);
    }
  }

  @Test
  void everyLetterChangesItsCaseAsInJava() {
    String letters =
        IntStream.range(0x41, 0x1F000)
            // Later letters depend on the version of Unicode that an engine has.
            .filter(
                point ->
                    Character.isLetter(point)
                        && (Character.isLowerCase(point)
                            || Character.isUpperCase(point)
                            || Character.isTitleCase(point)))
            .filter(point -> point < 0x2C00 || (point >= 0xFB00 && point < 0x10500))
            .mapToObj(Character::toString)
            .collect(joining());
    List<String> texts = List.of(letters, "Straße", "ΟΔΟΣ İ", "ẞß", "");
    project.query(
        "CREATE VIEW raw.words AS SELECT * FROM (VALUES (-1, NULL), "
            + IntStream.range(0, texts.size())
                .mapToObj(i -> "(" + i + ", '" + texts.get(i) + "')")
                .collect(joining(", "))
            + ") AS t(id, text)");

    List<List<String>> expected = new ArrayList<>(Grid.parse("-1 | NULL | NULL"));
    texts.forEach(
        text ->
            expected.add(
                List.of(
                    Integer.toString(texts.indexOf(text)),
                    mapped(text, Character::toUpperCase),
                    mapped(text, Character::toLowerCase))));
    assertThat(project.evaluate("silver.cased")).containsExactlyElementsIn(expected);
  }

  private static String mapped(String text, IntUnaryOperator letter) {
    return text.codePoints().map(letter).mapToObj(Character::toString).collect(joining());
  }

  private static List<String> values(String cell) {
    return cell.isEmpty() ? List.of() : List.of(cell.split("; ", -1));
  }

  private void assertLoads(String declared, String real, List<String> values) {
    List<String> given = new ArrayList<>(List.of("=NULL"));
    List<List<String>> expected = new ArrayList<>(Grid.parse("0 | NULL"));
    for (String value : values) {
      String[] sides = value.split(" => ", -1);
      expected.add(List.of(Integer.toString(given.size()), sides[sides.length - 1]));
      given.add(sides[0]);
    }
    int table = fill(declared, real, given);
    for (String model : List.of("silver.mapped", "silver.asked")) {
      assertWithMessage(model)
          .that(project.evaluate(model + table))
          .containsExactlyElementsIn(expected);
    }
  }

  private void assertFails(String declared, String real, String value) {
    int table = fill(declared, real, List.of(value));
    Refusal refusal =
        assertThrows(
            Refusal.class,
            () -> project.evaluate("silver.mapped" + table),
            value + " as " + declared);
    assertThat(refusal)
        .hasMessageThat()
        .containsMatch("raw.t" + table + ".v is [^']+, and its value [^']+ would change");
    if (real.equals("VARCHAR")) {
      assertThat(refusal).hasMessageThat().contains("its value " + value + " would");
    }
  }

  private int fill(String declared, String real, List<String> values) {
    int table = DECLARED.indexOf(declared);
    String rows =
        IntStream.range(0, values.size())
            .mapToObj(
                i -> "(%d, CAST(%s AS %s), 'no number')".formatted(i, literal(values.get(i)), real))
            .collect(joining(", ", "SELECT * FROM (VALUES ", ") AS t(id, v, unread)"));
    // Iceberg would widen the types of a table.
    project.query(
        engine == Engine.TRINO
            ? "CREATE OR REPLACE VIEW raw.t%d AS %s".formatted(table, rows)
            : "DROP TABLE IF EXISTS raw.t%1$d; CREATE TABLE raw.t%1$d AS %2$s"
                .formatted(table, rows));
    return table;
  }

  private static String literal(String value) {
    return value.startsWith("=") ? value.substring(1) : "'" + value.replace("`", "") + "'";
  }

  /** The model's text has no cast for these, and a view has no table to give it its types. */
  @Test
  void aNarrowerColumnComesOutInTheDeclaredType() {
    project.query(
        "CREATE VIEW raw.narrow AS SELECT CAST(7 AS INT) AS ID, 12 AS code, CAST('a' AS VARCHAR(3))"
            + " AS name, CAST(2 AS SMALLINT) AS price");

    assertThat(project.evaluate("silver.widened")).isEqualTo(Grid.parse("7 | 12 | a | 2.00"));
  }

  @Test
  void aNarrowerColumnGroupsAsItIsSelected() {
    project.query(
        "CREATE VIEW raw.small AS SELECT CAST(n AS INT) AS n, CAST('2024-01-01 10:00:00' AS"
            + " TIMESTAMP(3)) AS \"at\" FROM (VALUES (1), (3), (4), (4)) AS t(n)");

    assertThat(project.evaluate("gold.mart_parity"))
        .containsExactlyElementsIn(
            Grid.parse("0 | 2024-01-01 10:00:00 | 8\n1 | 2024-01-01 10:00:00 | 4"));
    assertThat(project.evaluate("gold.mart_daily"))
        .containsExactlyElementsIn(
            Grid.parse("2024-01-01 | 1 | 1\n2024-01-01 | 3 | 3\n2024-01-01 | 4 | 8"));
  }
}
