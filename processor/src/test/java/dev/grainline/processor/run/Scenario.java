package dev.grainline.processor.run;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.TargetTool;
import java.io.IOException;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Tests that share one project, once on each selected engine. A plan is slow, so a scenario puts
 * many models through a few loads, and its tests look at what came of them.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.grainline.processor.run.Engine#selected")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
public abstract class Scenario {
  /** The {@link Order} of a test that changes the project, after those that only look. */
  protected static final int LAST = Order.DEFAULT + 1;

  @Parameter protected Engine engine;
  protected LiveProject project;

  /** Compiles, loads, plans and runs. */
  protected abstract void play();

  protected TargetTool tool() {
    return Records.TOOL;
  }

  /** For a test of something that only SQLMesh has. */
  protected void spareDbt() {
    assumeTrue(tool() == TargetTool.SQLMESH);
  }

  /** For a long scenario. */
  protected void spareTrino() {
    assumeTrue(Engine.affordable().contains(engine));
  }

  @BeforeParameterizedClassInvocation
  void open(Engine selected) {
    engine = selected;
    project = new LiveProject(selected, tool());
    play();
  }

  @AfterParameterizedClassInvocation
  void close() throws IOException {
    if (project != null) {
      project.close();
      project = null;
    }
  }
}
