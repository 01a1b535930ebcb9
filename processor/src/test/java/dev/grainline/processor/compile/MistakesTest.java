package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MistakesTest {
  private static final Pattern TAG = Pattern.compile("^\\[([a-z-]+)] ");
  private static final Pattern IN_SQL = Pattern.compile("\\.java:(\\d+):(\\d+)\\n");

  static List<Mistake> mistakes() throws Exception {
    return Mistake.all();
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void isReportedAtItsPlaceAndNowhereElse(Mistake mistake) {
    Sample.Result result = Sample.compile(mistake.wrong());
    List<Mistake.Place> expected = mistake.places();

    assertWithMessage("%s: %s", mistake, result.messages())
        .that(result.problems().stream().map(problem -> place(problem, expected)).toList())
        .containsExactlyElementsIn(expected.stream().map(MistakesTest::describe).toList());
    assertThat(expected).isNotEmpty();
    mistake
        .phrases()
        .forEach(phrase -> assertThat(String.join("\n", result.messages())).contains(phrase));
    assertThat(result.output().isPresent()).isEqualTo(result.compilation().errors().isEmpty());
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void hasARightTwinThatCompiles(Mistake mistake) {
    Sample.Result result = Sample.compile(mistake.right());

    assertWithMessage(mistake.title()).that(result.messages()).isEmpty();
    assertThat(result.output()).isPresent();
  }

  /** The problem in the words of the expected place that it matches, if there is one. */
  private static String place(
      Diagnostic<? extends JavaFileObject> problem, List<Mistake.Place> expected) {
    String message = problem.getMessage(Locale.ROOT);
    Matcher tag = TAG.matcher(message);
    Matcher inSql = IN_SQL.matcher(message);
    boolean sql = inSql.find();
    Mistake.Place actual =
        new Mistake.Place(
            tag.find() ? tag.group(1) : message,
            problem.getSource() == null ? "" : problem.getSource().getName(),
            sql ? Integer.parseInt(inSql.group(1)) : (int) problem.getLineNumber(),
            sql ? Integer.parseInt(inSql.group(2)) : (int) problem.getColumnNumber(),
            true);
    return describe(
        expected.stream()
            .filter(
                place ->
                    place.tag().equals(actual.tag())
                        && place.file().equals(actual.file())
                        && place.line() == actual.line())
            .filter(place -> place.column() == actual.column() || !(place.exact() || sql))
            .findFirst()
            .orElse(actual));
  }

  private static String describe(Mistake.Place place) {
    return place.tag() + " at " + place.file() + ":" + place.line() + ":" + place.column();
  }
}
