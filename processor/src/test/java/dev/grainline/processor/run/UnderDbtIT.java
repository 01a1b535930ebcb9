package dev.grainline.processor.run;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.TargetTool;
import org.junit.jupiter.api.Nested;

/**
 * The slice of this package that always runs under dbt. {@code grainline.under=dbt} runs it all.
 */
class UnderDbtIT {
  @Nested
  class History extends StatefulKindsIT {
    @Override
    protected TargetTool tool() {
      return TargetTool.DBT;
    }

    @Override
    protected void play() {
      spareTrino();
      super.play();
    }
  }

  @Nested
  class Texts extends AwkwardTextIT {
    @Override
    protected TargetTool tool() {
      return TargetTool.DBT;
    }

    @Override
    protected void play() {
      assumeTrue(engine == Engine.DUCKDB);
      super.play();
    }
  }

  @Nested
  class OwnSql extends UserSqlIT {
    @Override
    protected TargetTool tool() {
      return TargetTool.DBT;
    }

    @Override
    protected void play() {
      assumeTrue(engine == Engine.DUCKDB);
      super.play();
    }
  }
}
