package dev.grainline.processor.literal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.types.Regex;
import dev.grainline.processor.compile.Fuzz;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A pattern is refused, or matches the same texts in DuckDB as in Java. */
class RegexFuzzTest {
  private static final String PIECES =
      """
      a b A k z 0 9 _ - - . ^ $ | | ( ( ) ) (?: (?<n> (?= (?i) (?s) [ [ [^ ] ] & && : , { } * + ? *? ++
      {2} {0} {1,} {0,2} {02} {2,1} {,2} {255} [a-c] [^a-c] [Z-a] [[:alpha:]] \\d \\D \\w \\W \\s \\S \\b \\h
      \\. \\\\ \\| \\$ \\^ \\- \\] \\( \\n \\t \\v \\e \\1 \\0 \\x41 \\x{1F600} \\u00e9 \\u0041 \\Q \\E \\é \\😀
      \\pL \\p{L} \\P{L} \\p{Lu} \\p{Ll} \\p{LC} \\p{N} \\p{P} \\p{S} \\p{Z} \\p{Alpha} \\p{Punct} \\P{Digit} é 😀
      """;
  private static final List<String> LETTERS =
      "abcABkKzZ09_-.^$|()[]&:,{}\\ \n\r\t\u000B\u0085\u00A0\u2028éÉ\u212A٣😀"
          .codePoints()
          .mapToObj(Character::toString)
          .toList();

  /** Every text of up to four letters, for patterns whose structure is what counts. */
  static final List<String> WORDS = words(4);

  private final Fuzz fuzz = new Fuzz();
  private int matching;

  @Test
  void duckDbReadsWhatIsAcceptedAsJavaDoes() throws SQLException {
    List<String> patterns =
        new ArrayList<>(
            fuzz.many(2500, () -> fuzz.pick(List.of("", "", "", "", "(?i)", "(?s)")) + pattern()));
    patterns.addAll(
        List.of(
            "(".repeat(1500) + "a" + ")".repeat(1500),
            "a|".repeat(20_000) + "b",
            "[ab]".repeat(500),
            "\\p{L}{255}".repeat(40),
            "\\p{L}{1,255} \\P{L}{0,65}",
            ".{255}".repeat(39),
            "(a{0,250}){0,4}",
            "(a{250}){4,}",
            "(a{250}b{0}){4}"));
    List<String> texts = new ArrayList<>(List.of("", "a{2}", "a{02}", "aaa", "abab", "aab"));
    LETTERS.forEach(
        first ->
            Stream.of("", "a", "b", "\n", first)
                .forEach(second -> texts.addAll(List.of(first + second, second + first))));
    List<String> distinct = texts.stream().distinct().toList();

    compareAll(patterns, distinct);
  }

  @Test
  void anchorsHoldInGroupsAndRepetitions() throws SQLException {
    compareAll(fuzz.many(1200, () -> nested(fuzz, 2)), WORDS);
  }

  /** A well-formed pattern with anchors anywhere. */
  static String nested(Fuzz fuzz, int depth) {
    StringBuilder pattern = new StringBuilder();
    for (int parts = 1 + fuzz.below(3); parts > 0; parts--) {
      int kind = fuzz.below(depth == 0 ? 5 : 8);
      if (kind < 2) {
        pattern.append(fuzz.pick(List.of("^", "^", "$", "$", "\\A", "\\z")));
      } else {
        pattern
            .append(
                kind < 5
                    ? fuzz.pick(List.of("a", "a", "b", "b", ".", "[^a]", "\\n"))
                    : "(" + nested(fuzz, depth - 1) + ")")
            .append(fuzz.pick(List.of("", "", "", "?", "*", "+", "{2}", "{0,2}", "{2,}", "+?")));
      }
    }
    return pattern + (fuzz.below(3) == 0 ? "|" + nested(fuzz, Math.max(0, depth - 1)) : "");
  }

  private static List<String> words(int longest) {
    return longest == 0
        ? List.of("")
        : Stream.concat(
                Stream.of(""),
                words(longest - 1).stream()
                    .flatMap(word -> Stream.of(word + "a", word + "b", word + "\n")))
            .toList();
  }

  private void compareAll(List<String> patterns, List<String> texts) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      statement.execute(
          "SET threads = 1; CREATE TABLE texts AS FROM (VALUES "
              + texts.stream().map(text -> "('" + text + "')").collect(joining(", "))
              + ") AS t(text)");
      Fuzz.forAll(patterns, pattern -> compare(pattern, texts, statement));
    }
    assertWithMessage("patterns that were accepted and match something")
        .that(matching)
        .isAtLeast(200);
  }

  private String pattern() {
    return switch (fuzz.below(4)) {
      case 0 -> "[" + fuzz.text(PIECES, 4, "") + "]";
      case 1 ->
          fuzz.piece(PIECES)
              + "("
              + fuzz.text(PIECES, 4, "")
              + ")"
              + fuzz.piece("* + ? {2} a |b $");
      default -> fuzz.text(PIECES, 5, "");
    };
  }

  private void compare(String pattern, List<String> texts, Statement duckdb) throws SQLException {
    Regex regex;
    try {
      regex = PortableRegex.of(pattern, Dialect.DUCKDB);
    } catch (Unusable refusal) {
      assertThat(refusal).hasMessageThat().isNotEmpty();
      return;
    }
    List<String> matched = new ArrayList<>();
    try (ResultSet rows =
        duckdb.executeQuery(
            "FROM texts WHERE "
                + SqlDialect.of(Dialect.DUCKDB)
                    .printer()
                    .print(SqlDialect.of(Dialect.DUCKDB).matches(Exprs.name("text"), regex), ""))) {
      while (rows.next()) {
        matched.add(rows.getString(1));
      }
    }
    assertThat(matched)
        .containsExactlyElementsIn(
            texts.stream().filter(Pattern.compile(pattern).asMatchPredicate()).toList());
    matching += matched.isEmpty() ? 0 : 1;
  }
}
