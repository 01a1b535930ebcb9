package dev.grainline.processor.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.Identifiers;
import java.text.Normalizer;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Java names for whatever tables and columns are called. */
public final class JavaNames {
  /** PostgreSQL's limit on a column's name. */
  public static final int LONGEST = 63;

  private static final Set<String> METHODS =
      Set.of(
          "clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

  /** A record of such a name would hide a class of {@code java.lang}, or be no file on Windows. */
  private static final Set<String> TAKEN_TYPES =
      Set.of(
          ("Boolean Byte Character Class Deprecated Double Enum Error Exception Float Integer Long"
                  + " Math Number Object Override Record Short String SuppressWarnings System"
                  + " Thread Void Aux Con Nul Prn")
              .split(" ", -1));

  private JavaNames() {}

  /** In ASCII, since it names a file and a table. */
  public static String type(String text) {
    String ascii =
        Normalizer.normalize(text.replace("ß", "ss"), Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^A-Za-z0-9]", " ");
    String name = words(ascii).map(JavaNames::capitalized).collect(joining());
    return !name.matches("[A-Z].*")
        ? "Table" + name
        : TAKEN_TYPES.contains(name) ? name + "Row" : name;
  }

  /** In ASCII too, since it names a folder. */
  public static String packagePart(String text) {
    String name = Identifiers.snake(type(text)).replaceFirst("_row$", "_");
    return SourceVersion.isKeyword(name) ? name + "_" : name;
  }

  public static String component(String text) {
    String name = words(text).reduce((before, word) -> before + capitalized(word)).orElse("column");
    if (!Character.isJavaIdentifierStart(name.codePointAt(0))) {
      return "_" + name;
    }
    return SourceVersion.isKeyword(name) || METHODS.contains(name) ? name + "_" : name;
  }

  /**
   * The name, or the name with the first number from 2 on, that {@code claim} accepts, cut so that
   * its snake case has at most so many bytes.
   */
  public static String free(String name, int bytes, Predicate<String> claim) {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> numbered(name, number, bytes))
        .filter(claim)
        .findFirst()
        .orElseThrow();
  }

  private static String numbered(String name, int number, int bytes) {
    String stem = name;
    while (true) {
      String whole = number == 1 ? stem : stem + (stem.matches(".*[0-9]") ? "_" : "") + number;
      if (Identifiers.snake(whole).getBytes(UTF_8).length <= bytes) {
        return whole;
      }
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
  }

  private static Stream<String> words(String text) {
    return Stream.of(Identifiers.snake(text).split("[^\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}]+", -1))
        .filter(word -> !word.isEmpty());
  }

  private static String capitalized(String word) {
    int first = word.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + word.substring(Character.charCount(first));
  }
}
