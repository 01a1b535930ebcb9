package dev.grainline.processor.lower;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Exprs;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.compile.Fuzz;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The short way for plain text is exactly as strict as the pattern that it spares. */
class PlainTextTest {
  private static final SqlDialect DUCKDB = SqlDialect.of(Dialect.DUCKDB);
  private static final String PIECES =
      "0 00 1 2 3 4 5 6 9 24 60 - + . : e E T Z z _ / , x 0x 0b (BC) inf infinity epoch";
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "7",
          "-12",
          "0.5",
          "-0.50",
          "12.34",
          "32767",
          "-32768",
          "2147483647",
          "9999999999.99",
          "-9223372036854775808");
  private static final List<String> DAYS =
      List.of("2024-02-29", "1000-01-01", "2023-12-31", "9999-10-30", "0001-01-01");

  static Stream<Arguments> types() {
    List<String> times =
        DAYS.stream()
            .flatMap(
                day ->
                    Stream.of("T00:00:00Z", " 23:59:59", "T24:00:00Z", "T20:24:00", " 04:05:06Z")
                        .map(time -> day + time))
            .toList();
    return Stream.of(
        arguments(ColumnType.Scalar.SHORT, null, NUMBERS),
        arguments(ColumnType.Scalar.INT, null, NUMBERS),
        arguments(ColumnType.Scalar.LONG, null, NUMBERS),
        arguments(new ColumnType.Decimal(12, 2), null, NUMBERS),
        arguments(new ColumnType.Decimal(3, 2), null, NUMBERS),
        arguments(new ColumnType.Decimal(38, 0), null, NUMBERS),
        arguments(ColumnType.Scalar.DATE, null, DAYS),
        arguments(ColumnType.Scalar.WALL_CLOCK, null, times),
        arguments(ColumnType.Scalar.INSTANT, null, times),
        arguments(ColumnType.Scalar.INSTANT, "Asia/Kolkata", times));
  }

  @ParameterizedTest(name = "{0} in {1}")
  @MethodSource("types")
  void bothWaysGiveTheSameValue(ColumnType type, @Nullable String zone, List<String> samples)
      throws SQLException {
    Fuzz fuzz = new Fuzz();
    List<String> texts = new ArrayList<>(samples);
    texts.addAll(List.of("", "-", ".", "-.", "+"));
    texts.addAll(fuzz.many(10_000, () -> fuzz.mutated(fuzz.pick(samples), PIECES)));
    texts.addAll(
        fuzz.many(
            10_000, () -> withOtherCharacter(fuzz, withOtherCharacter(fuzz, fuzz.pick(samples)))));
    Expr text = Exprs.name("text");
    Parsing parsing = new Parsing(DUCKDB, false);
    SqlPrinter printer = DUCKDB.printer();
    String query =
        "SELECT count(*) FILTER (%s), string_agg(text, ' | ') FILTER ((%s) IS DISTINCT FROM (%s)) FROM unnest(CAST(? AS TEXT[])) AS t(text)"
            .formatted(
                "WHERE " + printer.oneLine(DUCKDB.isPlain(text, type, zone == null).orElseThrow()),
                printer.oneLine(parsing.orNull(text, type, zone)),
                printer.oneLine(parsing.byPattern(text, type, zone)));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement setting = connection.createStatement();
        PreparedStatement statement = connection.prepareStatement(query)) {
      setting.execute("SET TimeZone = 'America/New_York'");
      statement.setObject(1, connection.createArrayOf("VARCHAR", texts.toArray()));
      try (ResultSet result = statement.executeQuery()) {
        result.next();
        assertWithMessage("texts that differ").that(result.getString(2)).isNull();
        assertWithMessage("plain texts").that(result.getInt(1)).isAtLeast(50);
      }
    }
  }

  /** Keeps the length, and so most of the shape. */
  private static String withOtherCharacter(Fuzz fuzz, String text) {
    String others = "0123456789 -+.:eTZ";
    StringBuilder changed = new StringBuilder(text);
    changed.setCharAt(fuzz.below(text.length()), others.charAt(fuzz.below(others.length())));
    return changed.toString();
  }
}
