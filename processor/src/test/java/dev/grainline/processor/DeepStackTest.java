package dev.grainline.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class DeepStackTest {
  private static String messageAfter(Supplier<String> work) {
    Findings findings = new Findings();
    assertThat(DeepStack.run(work, Origin.ofType("p.A"), findings)).isEmpty();
    return findings.all().get(0).message();
  }

  @Test
  void aBugIsOneLineWithItsPlace() {
    assertThat(messageAfter(() -> List.<String>of().iterator().next()))
        .matches(
            "\\Q[internal-error] A: Grainline failed with java.util.NoSuchElementException at"
                + " DeepStackTest.java:\\E[^\n"
                + "]*");
  }

  @Test
  void aFullHeapIsNoBug() {
    assertThat(messageAfter(() -> "xx".repeat(Integer.MAX_VALUE))).contains("Raise it with -Xmx");
  }
}
