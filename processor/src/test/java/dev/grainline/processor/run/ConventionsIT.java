package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Jakarta Validation and JSpecify. Each audit's count is that of the rows built to break it. */
class ConventionsIT extends Scenario {
  private Outcome outcome;

  @Override
  protected void play() {
    spareTrino();
    project.compile(
        """
        import jakarta.validation.constraints.*;
        import jakarta.validation.constraints.Max;
        import jakarta.validation.constraints.Min;
        import jakarta.validation.constraints.NotNull;
        import org.jspecify.annotations.*;

        @Source("raw.t") record Raw(@Grain int id, Integer n, String money, String word, @Json String doc, Integer other) {}
        record Part(String name) {}

        @Entity(from = Raw.class)
        record Numbers(@Grain int id,
            @From("n") @NotNull Integer present,
            @From("n") @Min(-1) @Max(1) Long range,
            @From("n") @Positive @PositiveOrZero @Negative(groups = Runnable.class) Integer up,
            @From("n") @Negative @NegativeOrZero Double down,
            @From("n") @DecimalMin("0.5") Integer half,
            @From("n") @Digits(integer = 1, fraction = 0) Integer digit,
            @From("money") @DecimalMin(value = "1.5", inclusive = false) @DecimalMax("99.99") @Digits(integer = 3, fraction = 2) BigDecimal price,
            @From("money") @Decimal(precision = 9, scale = 3) @Digits(integer = 2, fraction = 1) BigDecimal tight) {}

        @Entity(from = Raw.class)
        record Texts(@Grain int id,
            @From("word") @Size(min = 2, max = 3) String sized,
            @From("word") @NotEmpty String filled,
            @From("word") @NotBlank String worded,
            @From("word") @Pattern(regexp = "[a-z]+", flags = Pattern.Flag.CASE_INSENSITIVE) @Pattern(regexp = "a.*") String shaped,
            @From("doc") @Size(max = 1) List<Part> parts,
            @Sql("ARRAY[id, id]") @Size(max = 1) List<Integer> pair) {}

        @Source("raw.odd") record Odd(@Grain int id, Double d, Float f, String word) {}
        @Entity(from = Odd.class)
        record Extremes(@Grain int id,
            @From("d") @Positive @Max(5) Double bounded,
            @From("d") @dev.grainline.Min("0") Double least,
            @From("f") @dev.grainline.Max("5") Float most,
            @From("d") @DecimalMin("-1e400") @DecimalMax("1e400") Double finite,
            @From("f") @DecimalMin("1e-400") @DecimalMax("1e39") Float tiny,
            @From("id") @Min(Long.MIN_VALUE) @DecimalMax("1e9999") @DecimalMin("1e-999999999") Integer any,
            @From("word") @NotBlank String worded,
            @From("word") @Matches("([0-9]{3}($|,))+") String triples,
            @From("word") @Pattern(regexp = ".", flags = Pattern.Flag.DOTALL) String one) {}
        @Entity(from = Odd.class)
        record Spelled(@Grain int id,
            @From("word") @DecimalMin("123456") @DecimalMax("1e6") @Digits(integer = 5, fraction = 0) String amount) {}

        @Entity(from = Raw.class) record Linked(@Grain int id, @References(Raw.class) @From("other") Integer rawId) {}

        @NullMarked class Marked {
          @Entity(from = Linked.class)
          record Strict(@Grain int id, @From("raw.word") String word, @From("raw.n") @Nullable Integer n, Raw raw) {}
          @NullUnmarked @Entity(from = Raw.class)
          record Lax(@Grain int id, String word, @NonNull Integer n) {}
        }
        """);
    project.load(
        "raw.t",
        """
        id INTEGER | n INTEGER | money  | word  | doc      | other INTEGER
        1          | -2        | 1.50   | ab    | []       | 1
        2          | 0         | 1.51   | ABCD  | [{}]     | 6
        3          | 1         | 100.00 | =' '  | [{}, {}] | 5
        4          | 10        | 99.9   | =''   | []       | NULL
        5          | NULL      | NULL   | abc   | NULL     | 1
        6          | -1        | -100   | NULL  | []       | 1
        """);
    project.load(
        "raw.odd",
        List.of("id INTEGER", "d DOUBLE PRECISION", "f REAL", "word"),
        List.of(
            List.of("1", "NaN", "NaN", "\u3000\u2003"),
            List.of("2", "Infinity", "Infinity", "123456"),
            List.of("3", "-Infinity", "-Infinity", "123,456"),
            List.of("4", "1", "1", "\u00A0"),
            List.of("5", "0", "0", "\n")));
    outcome = project.plan("2024-01-02");
  }

  @Test
  void constraintsOnNumbers() {
    assertThat(outcome.errors()).isEmpty();
    assertThat(outcome.failed("silver.numbers"))
        .containsExactly(
            "not_null(present)", 1,
            "silver_numbers_range_min", 1,
            "silver_numbers_range_max", 1,
            "silver_numbers_up_positive", 3,
            "silver_numbers_up_positive_or_zero", 2,
            "silver_numbers_down_negative", 3,
            "silver_numbers_down_negative_or_zero", 2,
            "silver_numbers_half_decimal_min", 3,
            "silver_numbers_digit_digits", 1,
            "silver_numbers_price_decimal_min", 2,
            "silver_numbers_price_decimal_max", 1,
            "silver_numbers_tight_digits", 3);
  }

  @Test
  void constraintsOnTextAndLists() {
    assertThat(outcome.failed("silver.texts"))
        .containsExactly(
            "not_null(filled)",
            1,
            "not_null(worded)",
            1,
            "silver_texts_sized_size",
            3,
            "silver_texts_filled_not_empty",
            1,
            "silver_texts_worded_not_blank",
            2,
            "silver_texts_shaped_pattern",
            2,
            "silver_texts_shaped_pattern_2",
            3,
            "silver_texts_parts_size",
            1,
            "silver_texts_pair_size",
            6);
  }

  @Test
  void nullMarkedComponentsAreNotNullUnlessNullable() {
    assertThat(outcome.failed("silver.strict"))
        .containsExactly("not_null(word)", 2, "not_null(raw_id)", 1);
    assertThat(outcome.failed("silver.lax")).containsExactly("not_null(n)", 1);
  }

  @Test
  void nanIsWithinNoBoundAndABoundMayLieBeyondTheType() {
    assertThat(outcome.failed("silver.extremes"))
        .containsExactly(
            "silver_extremes_bounded_positive", 3,
            "silver_extremes_bounded_max", 2,
            "silver_extremes_least_min", 2,
            "silver_extremes_most_max", 2,
            "silver_extremes_finite_decimal_min", 2,
            "silver_extremes_finite_decimal_max", 2,
            "silver_extremes_tiny_decimal_min", 3,
            "silver_extremes_tiny_decimal_max", 2,
            "silver_extremes_worded_not_blank", 2,
            "silver_extremes_triples_matches", 4,
            "silver_extremes_one_pattern", 3);
  }

  @Test
  void textThatIsNoNumberBreaksEveryRuleAboutNumbers() {
    assertThat(outcome.failed("silver.spelled"))
        .containsExactly(
            "silver_spelled_amount_decimal_min", 4,
            "silver_spelled_amount_decimal_max", 4,
            "silver_spelled_amount_digits", 5);
  }
}
