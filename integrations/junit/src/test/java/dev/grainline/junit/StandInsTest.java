package dev.grainline.junit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.junit.plots.Plots.Holding;
import dev.grainline.junit.plots.Plots.Plot;
import dev.grainline.junit.plots.Plots.RawPlot;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

@WarehouseTest(sources = "src/test/java/dev/grainline/junit/plots")
class StandInsTest {
  private static final String HOST = "192.0.2.1";
  private static final BigDecimal SMALL = new BigDecimal("0.00001");

  @Test
  void aNumericKeepsMoreDigitsThanThatOfDuckDb(TestWarehouse warehouse) {
    warehouse
        .given(
            new RawPlot(1, HOST, SMALL, List.of(SMALL)), new RawPlot(2, HOST, BigDecimal.TEN, null))
        .run();
    assertThat(warehouse.rows(Plot.class))
        .containsExactly(
            new Plot(1, HOST, SMALL, List.of(SMALL)), new Plot(2, HOST, BigDecimal.TEN, null));
    assertThat(warehouse.rows(Holding.class))
        .containsExactly(new Holding(HOST, new BigDecimal("10.00001")));
  }

  @Test
  void aValueThatTheStandInWouldRoundIsRefused(TestWarehouse warehouse) {
    RawPlot tiny = new RawPlot(1, HOST, new BigDecimal("1e-13"), null);
    assertThat(assertThrows(IllegalArgumentException.class, () -> warehouse.given(tiny)))
        .hasMessageThat()
        .contains("RawPlot.area: 1E-13 does not fit");
  }
}
