package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.internal.types.ColumnType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftedTypesTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          DUCKDB   | BLOB                   | byte[]
          DUCKDB   | TIME                   | LocalTime
          DUCKDB   | INTERVAL               | Duration
          DUCKDB   | DECIMAL                | BigDecimal(18, 3)
          DUCKDB   | DECIMAL(10, 2)[]       | List<BigDecimal(10, 2)>
          DUCKDB   | INT[]                  | List<int>
          DUCKDB   | INT[][]                | @SqlType("int[][]") String
          DUCKDB   | INT[3]                 | @SqlType("int[3]") String
          DUCKDB   | JSON                   | @Json String
          DUCKDB   | INT128                 | @SqlType("int128") BigDecimal
          DUCKDB   | GEOMETRY               | @SqlType("geometry") String
          DUCKDB   | STRUCT(userId INT)     | @SqlType("struct(userId int)") String
          DUCKDB   | ENUM('A', 'b')         | @SqlType("enum('A', 'b')") String
          DUCKDB   | TIMETZ                 | @SqlType("timetz") String
          DUCKDB   | INT DEFAULT 1          | none
          POSTGRES | DECIMAL                | @SqlType("numeric") BigDecimal
          POSTGRES | DECIMAL(50, 2)         | @SqlType("decimal(50, 2)") BigDecimal
          POSTGRES | BYTEA                  | byte[]
          POSTGRES | JSON                   | @SqlType("json") String
          POSTGRES | DOUBLE PRECISION       | double
          POSTGRES | TIMESTAMPTZ(3)         | OffsetDateTime
          TRINO    | TIME(6)                | LocalTime
          TRINO    | ARRAY(VARCHAR)         | List<String>
          TRINO    | MAP(VARCHAR, INTEGER)  | @SqlType("map(varchar, integer)") String
          TRINO    | INTERVAL DAY TO SECOND | none
          """)
  void aColumnKeepsItsType(Dialect dialect, String sql, String drafted) {
    assertThat(DraftedTypes.of(sql, dialect).map(ColumnType::label).orElse("none"))
        .isEqualTo(drafted);
  }
}
