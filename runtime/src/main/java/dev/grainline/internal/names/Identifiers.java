package dev.grainline.internal.names;

import static java.lang.Character.DECIMAL_DIGIT_NUMBER;
import static java.lang.Character.LETTER_NUMBER;
import static java.lang.Character.LOWERCASE_LETTER;
import static java.lang.Character.OTHER_NUMBER;
import static java.lang.Character.UPPERCASE_LETTER;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.regex.Pattern;

/** Names in Java and in SQL. */
public final class Identifiers {
  /** Starts the name of every column that Grainline adds for its own use. */
  public static final String HELPER_PREFIX = "_gl_";

  private Identifiers() {}

  public static String simpleName(String qualifiedName) {
    return qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
  }

  public static String snake(String camel) {
    StringBuilder snake = new StringBuilder();
    int[] letters = camel.codePoints().toArray();
    for (int i = 0; i < letters.length; i++) {
      if (i > 0
          && startsWord(
              letters[i - 1], letters[i], i + 1 < letters.length ? letters[i + 1] : ' ')) {
        snake.append('_');
      }
      snake.appendCodePoint(letters[i]);
    }
    return snake.toString().toLowerCase(Locale.ROOT);
  }

  /** As the I of orderId, and the S of HTTPServer. */
  private static boolean startsWord(int before, int letter, int after) {
    return Character.getType(letter) == UPPERCASE_LETTER
        && switch (Character.getType(before)) {
          case LOWERCASE_LETTER, DECIMAL_DIGIT_NUMBER, LETTER_NUMBER, OTHER_NUMBER -> true;
          case UPPERCASE_LETTER -> Character.getType(after) == LOWERCASE_LETTER;
          default -> false;
        };
  }

  public static String camel(String snake) {
    return Pattern.compile("(?<=[a-z0-9])_([a-z])")
        .matcher(snake)
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }

  public static String lowerName(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** For the name of a file, since not every file system takes one outside ASCII. */
  public static String ascii(String name) {
    return name.chars()
        .mapToObj(c -> c < 128 ? Character.toString(c) : "-" + Integer.toHexString(c))
        .collect(joining());
  }
}
