package dev.grainline.processor.resolve.loading;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.literal.Cron;
import dev.grainline.processor.model.Cadence;
import dev.grainline.processor.model.TimeStep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatenessTest {
  private static Cadence cadence(String cron, String zone, int lookback) {
    return new Cadence(
        cron, zone, TimeStep.named(Cron.intervalUnit(cron)).orElseThrow(), lookback, false, true);
  }

  @ParameterizedTest(name = "{0} over {1} in {2} with lookback {3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @daily       | @daily         | UTC              | 0 | 0
          @daily       | @daily         | UTC              | 3 | 3
          0 6 * * *    | @daily         | UTC              | 0 | 0
          @daily       | 0 6 * * *      | UTC              | 0 | 1
          @hourly      | @daily         | UTC              | 0 | 23
          @hourly      | @daily         | UTC              | 1 | 47
          @daily       | @hourly        | UTC              | 0 | 0
          @daily       | @hourly        | UTC              | 25 | 2
          @daily       | 30 * * * *     | UTC              | 0 | 1
          */5 * * * *  | @hourly        | UTC              | 0 | 11
          @daily       | @weekly        | UTC              | 0 | 6
          @weekly      | @daily         | UTC              | 0 | 0
          @daily       | 0 0 * * 1-5    | UTC              | 0 | 2
          @daily       | @monthly       | UTC              | 0 | 30
          @daily       | 0 0 l * *      | UTC              | 0 | 60
          @daily       | 0 0 * * mon#1  | UTC              | 0 | 36
          @daily       | 0 0 15 * sun   | UTC              | 0 | 6
          @monthly     | @daily         | UTC              | 1 | 1
          @monthly     | @yearly        | UTC              | 0 | 11
          0 5 * * *    | @daily         | America/New_York | 0 | 0
          0 4 * * *    | @daily         | America/New_York | 0 | 1
          """)
  void theReaderLooksBackJustFarEnough(
      String reader, String input, String zone, int theirs, int ours) {
    assertThat(Lateness.lookback(cadence(reader, "UTC", 0), cadence(input, zone, theirs), 0))
        .isEqualTo(ours);
  }

  @Test
  void hoursThatLoadTheirWholeDayCountAsSuch() {
    Cadence byDate = new Cadence("@hourly", "UTC", TimeStep.HOUR, 0, true, true);

    assertThat(Lateness.lookback(byDate, byDate.lookingBack(2, true), 0)).isEqualTo(2);
    assertThat(Lateness.lookback(byDate, cadence("@daily", "UTC", 0), 0)).isEqualTo(0);
    assertThat(Lateness.lookback(cadence("@hourly", "UTC", 0), byDate, 0)).isEqualTo(23);
  }

  @Test
  void aDeclaredLookbackIsKeptAndReachesThroughARebuiltTable() {
    Cadence reader = cadence("@daily", "UTC", 2);
    Cadence morning = cadence("0 6 * * *", "UTC", 0);

    assertThat(Lateness.lookback(reader, morning, 0)).isEqualTo(2);
    assertThat(Lateness.lookback(reader, morning.lookingBack(0, false), 0)).isEqualTo(3);
  }
}
