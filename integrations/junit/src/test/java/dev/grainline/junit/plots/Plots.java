package dev.grainline.junit.plots;

import dev.grainline.Aggregate;
import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.Mart;
import dev.grainline.Source;
import dev.grainline.SqlType;
import java.math.BigDecimal;
import java.util.List;

/** A project with types that only PostgreSQL has. */
public interface Plots {

  @Source("raw.plots")
  record RawPlot(
      int id,
      @SqlType("inet") String host,
      @SqlType("numeric") BigDecimal area,
      @SqlType("numeric[]") List<BigDecimal> sides) {}

  @Entity(from = RawPlot.class)
  record Plot(@Grain int id, String host, BigDecimal area, List<BigDecimal> sides) {}

  @Mart(from = Plot.class)
  record Holding(@Grain String host, @Aggregate("sum(area)") @SqlType("numeric") BigDecimal area) {}
}
