package dev.grainline.processor.compile;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.google.gson.Gson;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Seeded random texts. {@code -Dgrainline.fuzz=20} makes twenty times as many, and {@code
 * -Dgrainline.seed=N} makes others.
 */
public final class Fuzz {
  /** Only a hang takes this long. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private static final List<String> AWKWARD =
      List.of(
          " ",
          "\n",
          "\r\n",
          "\t",
          "\0",
          "\u00A0",
          "\u2028",
          "\uFEFF",
          "é",
          "İ",
          "\u212A",
          "٣",
          "😀",
          "\uD83D",
          "\\",
          "'",
          "\"",
          "%s",
          "$1",
          "99999999999999999999");

  private final Random random = new Random(Long.getLong("grainline.seed", 1));

  /** What must hold for an input. */
  public interface Check<T> {
    void on(T input) throws Exception;
  }

  /** Names the input on which the check fails, throws or hangs. */
  public static <T> void forAll(List<T> inputs, Check<T> check) {
    AtomicReference<T> current = new AtomicReference<>();
    assertTimeoutPreemptively(
        PATIENCE,
        () -> {
          for (T input : inputs) {
            current.set(input);
            try {
              check.on(input);
            } catch (Exception | AssertionError | StackOverflowError e) {
              throw new AssertionError("On " + shown(input) + ": " + e, e);
            }
          }
        },
        () -> "On " + shown(current.get()));
  }

  private static String shown(Object input) {
    String text = new Gson().toJson(String.valueOf(input));
    return text.substring(0, Math.min(text.length(), 2000));
  }

  /** The text as a Java string literal. */
  public static String literal(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c > 126
                    ? "\\u%04x".formatted(c)
                    : c < ' ' || c == '"' || c == '\\'
                        ? "\\%03o".formatted(c)
                        : Character.toString(c))
        .collect(joining("", "\"", "\""));
  }

  public <T> List<T> many(int count, Supplier<T> one) {
    return Stream.generate(one)
        .limit((long) count * Integer.getInteger("grainline.fuzz", 1))
        .distinct()
        .toList();
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** One of the pieces, which spaces part; now and then something awkward. */
  public String piece(String pieces) {
    return pick(below(25) == 0 ? AWKWARD : List.of(pieces.strip().split("\\s+", -1)));
  }

  public String text(String pieces, int most, String separator) {
    return Stream.generate(() -> piece(pieces)).limit(1 + below(most)).collect(joining(separator));
  }

  /** The text with one span cut, doubled or replaced by a piece, or with its end lost. */
  public String mutated(String text, String pieces) {
    int start = below(text.length() + 1);
    int end = Math.min(text.length(), start + below(below(4) == 0 ? 200 : 8));
    return text.substring(0, start)
        + switch (below(8)) {
          case 0 -> "";
          case 1, 2 -> text.substring(end);
          case 3 -> text.substring(start, end) + text.substring(start);
          default -> piece(pieces) + text.substring(end);
        };
  }
}
