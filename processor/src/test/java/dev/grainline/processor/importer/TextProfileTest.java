package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.internal.types.ColumnType;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextProfileTest {
  private static FoundField.Content typeOf(String cells) {
    TextProfile profile = new TextProfile();
    Stream.of(cells.split(" & ", -1)).forEach(profile::add);
    return profile.ofCells();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          1.234,50 & 12 & NA       | #.##0,00              | 2
          1,234.5 & -0.125         | #,##0.00#             | 3
          1,50 & 2                 | 0,00                  | 2
          1,234 & 0,125            | 0,00#                 | 3
          1,234 & 1,234,567        | #,##0                 | 0
          1.234 & 1.234.567        | #.##0                 | 0
          12,34,567.5              | #,##,##0.00           | 2
          1 234 & 1\u00A0234,5     | "# ##0,00"            | 2
          1'234.50                 | #'##0.00              | 2
          -$5 & $-6 & $1,200.00    | $#,##0.00             | 2
          12,50 € & 3€             | 0,00 €                | 2
          ($1,200.00) & $3         | $#,##0.00;($#,##0.00) | 2
          1.200,00- & 3            | #.##0,00;#.##0,00-    | 2
          """)
  void valuesThatDecideAPatternGetIt(String cells, String pattern, int scale) {
    FoundField.Cleaned type = (FoundField.Cleaned) typeOf(cells);
    assertThat(type.numberPattern()).isEqualTo(pattern);
    assertThat(type.type())
        .isEqualTo(scale == 0 ? ColumnType.Scalar.LONG : new ColumnType.Decimal(18, scale));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1,234 & 12          | @NumberPattern("#,##0") or @NumberPattern("0,00#")
          1.234 €             | @NumberPattern("0.00# €") or @NumberPattern("#.##0 €")
          1.234 & 12          | @NumberPattern("#.##0")
          1,5 & 1.5           | no plain number
          1,234.50 & 1.234,50 | no plain number
          $5 & €5             | no plain number
          $5 & 5              | no plain number
          (1,5) & -1,5        | no plain number
          (1) & 2             | no plain number
          01,5                | no plain number
          12%                 | no plain number
          """)
  void otherValuesStayTextWithANote(String cells, String note) {
    assertThat(((FoundField.AsText) typeOf(cells)).note()).contains(note);
  }
}
