package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths and macros go through the whole processor, many records to a compilation. */
class AnnotationFuzzTest {
  private static final String STEPS =
      "order order customer customer details buyer ref name segment status orderId items sku"
          + " validFrom Order order_id * [0] $ ..";
  private static final String VALUES =
      "@LIMIT @VAR('limit') @VAR('x',@limit) @mask(@limit,status) @mask() @execution_ds @gateway"
          + " status -@limit 1-@limit '@limit' $$@limit$$ /*@nope*/1 ";
  private static final String SQL =
      """
      @LIMIT @limit @{limit} @{ @ @@ @' @VAR @VAR( @VAR('limit') @VAR('x', @VAR('LIMIT',1) @VAR() @mask @mask( @mask(status) @mask()
      @IF( @this_model @start_ds @execution_ds @execution_date @gateway @nope status 1 ( ) ) , || || + - '@limit' 'it''s' e'\\'' $$@limit$$
      "@limit" -- /* */ /*@nope*/ ' " {{ {% ; ::TEXT [ ] AS
      """;
  private static final String PROJECT =
      """
      //// shop/package-info
      @Project(start = "2024-01-01", variables = "LIMIT=-5", macros = "mask=TEXT")
      """;

  private final Fuzz fuzz = new Fuzz();

  @Test
  void aPathIsAcceptedOnlyIfItLeadsToAValue() {
    List<String> valid =
        List.of(
            "orderId",
            "sku",
            "order.orderId",
            "order.status",
            "order.customer.segment",
            "order.customer.validFrom");
    List<String> paths =
        Stream.of(
                valid,
                List.of("", ".", "order.".repeat(5000)),
                fuzz.many(300, () -> fuzz.text(STEPS, 4, ".")),
                fuzz.many(100, () -> fuzz.mutated(fuzz.pick(valid), STEPS)))
            .flatMap(List::stream)
            .distinct()
            .toList();

    assertThat(
            accepted(
                    paths,
                    path ->
                        "@Mart(from = Line.class) record NAME(@Grain @From(\"orderId\") String id,"
                            + " @Grain int lineNo, @From("
                            + path
                            + ") "
                            + (path.contains("validFrom") ? "Instant" : "String")
                            + " value) {}")
                .keySet())
        .containsExactlyElementsIn(valid);
  }

  @Test
  void aPathIntoADocumentIsAcceptedOnlyIfItLeadsToAValue() {
    List<String> valid =
        List.of(
            "status",
            "items",
            "items.sku",
            "details",
            "details.buyer",
            "details.buyer.ref",
            "details.buyer.name");
    List<String> paths =
        Stream.of(
                valid,
                fuzz.many(200, () -> fuzz.text(STEPS, 3, ".")),
                fuzz.many(100, () -> fuzz.mutated(fuzz.pick(valid), STEPS)))
            .flatMap(List::stream)
            .distinct()
            .toList();

    assertThat(
            accepted(
                    paths,
                    path ->
                        "@Entity(from = RawOrder.class) @Unnest(\"items\") record NAME(@Grain"
                            + " String id, @Grain @From(\"items.sku\") String sku, @From("
                            + path
                            + ") String value) {}")
                .keySet())
        .containsExactlyElementsIn(valid);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void macrosAreReplacedInCodeAndLeftAloneInText(boolean inQuery) {
    List<String> expressions =
        fuzz.many(
            400,
            () ->
                "CAST("
                    + (fuzz.below(2) == 0
                        ? fuzz.text(VALUES, 3, " || ")
                        : fuzz.text(VALUES + SQL, 4, fuzz.pick(List.of("", " "))))
                    + " AS TEXT)");
    Map<String, String> accepted =
        accepted(
            expressions.stream()
                .map(
                    sql ->
                        inQuery ? "SELECT order_id, " + sql + " AS value FROM silver.order" : sql)
                .toList(),
            sql ->
                inQuery
                    ? "@Mart @Query("
                        + sql
                        + ") record NAME(@Grain String orderId, String value) {}"
                    : "@Mart(from = Order.class) record NAME(@Grain String orderId, @Sql("
                        + sql
                        + ") String value) {}");

    assertThat(accepted.size()).isAtLeast(20);
    Fuzz.forAll(
        List.copyOf(accepted.keySet()),
        sql -> {
          List<Token> emitted = Token.split(accepted.get(sql));
          assertThat(
                  texts(emitted, Token.Type.MACRO)
                      .filter(macro -> !macro.matches("(?i)@(var|mask|execution_\\w+|gateway)"))
                      .toList())
              .isEmpty();
          texts(Token.split(sql), Token.Type.STRING)
              .filter(text -> text.contains("@limit") && !text.contains("{"))
              .forEach(
                  text ->
                      assertThat(
                              texts(emitted, Token.Type.STRING)
                                  .anyMatch(kept -> kept.contains("@limit")))
                          .isTrue());
        });
  }

  @Test
  void tokensCoverAnyTextOnce() {
    List<String> texts =
        new ArrayList<>(fuzz.many(5000, () -> fuzz.text(SQL + " $a$ $ e'", 12, "")));
    Stream.of("$a", "/*", "'", "@{", "e'\\", "a").forEach(piece -> texts.add(piece.repeat(30_000)));

    Fuzz.forAll(
        texts,
        text ->
            assertThat(Token.split(text).stream().map(Token::text).collect(joining()))
                .isEqualTo(text));
  }

  private static Stream<String> texts(List<Token> tokens, Token.Type type) {
    return tokens.stream().filter(token -> token.type() == type).map(Token::text);
  }

  /** The model's file for each input that compiles. All others must get a tagged error. */
  private static Map<String, String> accepted(List<String> inputs, UnaryOperator<String> record) {
    Map<Integer, String> records = new TreeMap<>();
    inputs.forEach(
        input ->
            records.put(
                records.size(),
                record
                        .apply(Fuzz.literal(input))
                        .replaceFirst("record NAME", "record F" + records.size())
                    + "\n"));
    for (String message : Sample.compile(String.join("", records.values()) + PROJECT).messages()) {
      Matcher tagged = Pattern.compile("\\[(?!internal-error)[a-z-]+] F([0-9]+)").matcher(message);
      assertWithMessage("%s", message).that(tagged.lookingAt()).isTrue();
      records.remove(Integer.valueOf(tagged.group(1)));
    }
    Map<String, String> files =
        Sample.compile(String.join("", records.values()) + PROJECT).clean().files();
    return records.keySet().stream()
        .collect(
            toMap(
                inputs::get,
                number ->
                    files.getOrDefault(
                        "models/gold/mart_f" + number + ".sql",
                        files.get("models/silver/f" + number + ".sql"))));
  }
}
