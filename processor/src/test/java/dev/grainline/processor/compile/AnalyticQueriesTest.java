package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyticQueriesTest {
  private static final Set<String> SHOP_NAMES =
      Set.of(
          "order line customer orders order_id customer_id line_no sku quantity amount shipping status ordered_at segment country valid_from valid_to note due details items"
              .split(" "));
  private static final Pattern PLACE =
      Pattern.compile("(?s)\\[([a-z-]+)] (Q\\d+).*\\.java:(\\d+:\\d+)\\n.*");

  @Test
  void allCompileAndAreFullyChecked() {
    List<AnalyticQuery> queries = AnalyticQuery.all();
    Sample.Result result =
        Sample.compile(queries.stream().map(AnalyticQuery::source).collect(joining()));

    result.clean();
    assertThat(queries.size()).isAtLeast(60);
    for (AnalyticQuery query : queries) {
      assertWithMessage(query.sql())
          .that(result.model(query.table()).userSql().get(0).checked())
          .isEqualTo(UserSql.Checked.FULLY);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void oneMisspeltNameInEachIsOneErrorAtItsPlace(int seed) {
    Random random = new Random(seed);
    StringBuilder sources = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (AnalyticQuery query : AnalyticQuery.all()) {
      List<Token> code = Token.split(query.sql()).stream().filter(Token::isCode).toList();
      List<Integer> uses =
          IntStream.range(1, code.size()).filter(i -> isUse(code, i)).boxed().toList();
      int index = uses.get(random.nextInt(uses.size()));
      Token name = code.get(index);
      int slip = name.start() + 1 + random.nextInt(name.text().length() - 1);
      String sql = new StringBuilder(query.sql()).insert(slip, 'z').toString();

      // An unknown table is reported where its schema starts.
      boolean table = index > 1 && bare(code.get(index - 2)).matches("silver|bronze");
      String before =
          sources + "\n" + sql.substring(0, code.get(table ? index - 2 : index).start());
      expected.add(
          "Q%d %s %d:%d"
              .formatted(
                  query.number(),
                  table ? "unknown-table" : "unknown-column",
                  before.chars().filter(c -> c == '\n').count() + 2,
                  before.length() - before.lastIndexOf('\n')));
      sources.append(new AnalyticQuery(query.number(), query.components(), sql).source());
    }

    List<String> messages = Sample.compile(sources.toString()).messages();

    assertThat(
            messages.stream()
                .map(message -> PLACE.matcher(message).replaceFirst("$2 $1 $3"))
                .toList())
        .containsExactlyElementsIn(expected);
  }

  /** Whether the token names a table or column of the shop, and defines nothing. */
  private static boolean isUse(List<Token> code, int index) {
    String before = bare(code.get(index - 1));
    String after = index + 1 < code.size() ? bare(code.get(index + 1)) : "";
    String name = bare(code.get(index));
    boolean table = name.matches("order|line|customer|orders");
    return SHOP_NAMES.contains(name)
        && !before.equals("as")
        && !after.equals(".")
        && (!table || (before.equals(".") && bare(code.get(index - 2)).matches("silver|bronze")));
  }

  private static String bare(Token token) {
    return token.text().replace("\"", "").toLowerCase(Locale.ROOT);
  }
}
