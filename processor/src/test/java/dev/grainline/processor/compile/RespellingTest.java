package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.format.Output;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Brackets go where SQLGlot needs them, and never round what only looks like an expression. */
class RespellingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          UPDATE t SET a = b IS NOT NULL, c = d > 1 IS NOT TRUE → UPDATE t SET a = b IS NOT NULL, c = (d > 1) IS NOT TRUE
          CREATE TABLE t (a INT NOT NULL DEFAULT -1, b TEXT CHECK (b NOT IN ('x')) NOT NULL) →
          COMMENT ON TABLE t IS 'a' →
          SELECT DISTINCT ON (a) -b > 1 IS NOT TRUE c FROM t → SELECT DISTINCT ON (a) (-b > 1) IS NOT TRUE c FROM t
          SELECT list_filter(l, x -> x + 1 > 2), doc->'a'->>'b' || 'c' = 'd' AND e IS NOT NULL FROM t →
          SELECT sum(a) OVER (ROWS BETWEEN 1 PRECEDING AND CURRENT ROW), t.* FROM t →
          SELECT sum(a) FILTER (b) OVER w > INTERVAL 1 DAY IS NOT TRUE → SELECT (sum(a) FILTER (b) OVER w > INTERVAL 1 DAY) IS NOT TRUE
          SELECT s ~ p::CHARACTER VARYING || CASE WHEN t.end THEN 'a' END x → SELECT (s ~ p::CHARACTER VARYING) || CASE WHEN t.end THEN 'a' END x
          """)
  void aStatement(String written, String respelled) {
    Output output =
        Sample.compile(
                "@Mart(from = Order.class) @After(\"%s\") record A(@Grain String orderId) {}"
                    .formatted(written))
            .clean();

    assertThat(output.files().get("models/gold/mart_a.sql"))
        .contains((respelled == null ? written : respelled) + ";");
  }
}
