package dev.grainline.processor;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Findings;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AttemptTest {
  private static String messageAfter(Supplier<String> work) {
    Declarations none = new Declarations(new TreeMap<>(), new TreeMap<>());
    Attempt<String> attempt =
        new Attempt<>(Optional.of(none), new Findings(), (read, findings) -> work.get());
    assertThat(attempt.result()).isEmpty();
    return attempt.findings().get(0).message();
  }

  @Test
  void aBugIsOneLineWithItsPlace() {
    assertThat(messageAfter(() -> List.<String>of().iterator().next()))
        .matches(
            "\\[internal-error].*\\Q Grainline failed with java.util.NoSuchElementException at"
                + " AttemptTest.java:\\E[^\n"
                + "]*");
  }

  @Test
  void aFullHeapIsNoBug() {
    assertThat(messageAfter(() -> "xx".repeat(Integer.MAX_VALUE))).contains("Raise it with -Xmx");
  }
}
