package dev.grainline.processor.laws;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import com.google.common.truth.StandardSubjectBuilder;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After any series of loads, the versions of a key do not overlap, none is lost, and a join as of a
 * time keeps the total. Runs real SQLMesh, and then its statements again on other loads.
 */
class VersionLawIT {
  private static final long SEED = Long.getLong("grainline.laws.seed", 1);
  private static final int MODELS = Integer.getInteger("grainline.laws.histories", 6);
  private static final int REPLAYS = Integer.getInteger("grainline.laws.replays", 4);
  private static final int PER_PROJECT = 20;
  private static final int LOADS = 5;
  private static final int SALES = VersionCase.KEYS * 24;
  private static final String SOURCES =
      """
      @Source("raw.offers") record Offer(int model, int id, int part, String tier, Instant stamp) {}
      @Source("raw.sales")
      record Sale(@Grain int sale, int id, int part, Instant sold, LocalDate day, long amount) {}
      """;

  /** For time's sake not Trino, unless it is the only engine. */
  static Stream<Arguments> projects() {
    return Engine.selected().stream()
        .filter(engine -> engine != Engine.TRINO || Engine.selected().size() == 1)
        .flatMap(
            engine ->
                IntStream.iterate(0, first -> first < MODELS, first -> first + PER_PROJECT)
                    .mapToObj(first -> Arguments.of(engine, first)));
  }

  @ParameterizedTest(name = "{0}, from model {1}")
  @MethodSource("projects")
  void versionsFollowOneAnother(Engine engine, int first) throws IOException, SQLException {
    Random random =
        new Random(
            new SplittableRandom(SEED * 1_000_003 + first * 3L + engine.ordinal()).nextLong());
    List<VersionCase> cases =
        IntStream.range(first, Math.min(MODELS, first + PER_PROJECT))
            .mapToObj(number -> VersionCase.draw(random, number, LOADS))
            .toList();
    List<List<String>> writes = new ArrayList<>();
    int squeezed;
    try (LiveProject project = new LiveProject(engine)) {
      // This asserts that all of them compile without a diagnostic.
      project.compile(SOURCES + cases.stream().map(VersionCase::records).collect(joining()));
      sources().forEach(project::query);
      for (int load = 0; load < LOADS; load++) {
        offers(cases, load).forEach(project::query);
        String time = VersionCase.timeOf(load).toLocalDate() + " 00:00:00";
        (load == 0 ? project.plan(time) : project.run(time)).succeeded();
        writes.add(project.writes());
      }
      squeezed = cases.stream().mapToInt(one -> check(project::query, one)).sum();
    }
    int replays = engine == Engine.DUCKDB ? REPLAYS : 0;
    for (int replay = 0; replay < replays; replay++) {
      squeezed += replay(cases.stream().map(one -> one.withOtherLoads(random)).toList(), writes);
    }
    System.out.printf(
        "%s: %d histories in SQLMesh and %d replayed; %d versions put in order%n",
        engine, cases.size(), cases.size() * replays, squeezed);
    assertThat(squeezed).isGreaterThan(0);
  }

  /** SQLMesh's statements do not depend on the rows, so they serve for other loads as they are. */
  private static int replay(List<VersionCase> cases, List<List<String>> writes)
      throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:")) {
      Function<String, List<List<String>>> database = sql -> query(connection, sql);
      List<String> statements =
          new ArrayList<>(List.of("SET threads = 1; ATTACH ':memory:' AS db; USE db"));
      statements.addAll(sources());
      for (int load = 0; load < LOADS; load++) {
        statements.addAll(offers(cases, load));
        statements.addAll(writes.get(load));
      }
      statements.forEach(sql -> query(connection, sql));
      return cases.stream().mapToInt(one -> check(database, one)).sum();
    }
  }

  private static List<List<String>> query(Connection connection, String sql) {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(sql) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
    return rows;
  }

  private static List<String> offers(List<VersionCase> cases, int load) {
    return List.of(
        "DELETE FROM raw.offers",
        "INSERT INTO raw.offers VALUES "
            + cases.stream().flatMap(one -> one.rows(load)).collect(joining(", ")));
  }

  /** Each key sells every twelve hours, from before the first stamp to after the last. */
  private static List<String> sources() {
    List<String> rows = new ArrayList<>();
    for (int sale = 0; sale < SALES; sale++) {
      LocalDateTime sold = VersionCase.timeOf(-4).plusHours(12L * (sale / VersionCase.KEYS));
      rows.add(
          "(%d, %d, %d, TIMESTAMP '%s', DATE '%s', 1)"
              .formatted(
                  sale,
                  sale % VersionCase.KEYS / 2,
                  sale % 2,
                  VersionCase.SQL.format(sold),
                  sold.toLocalDate()));
    }
    return List.of(
        "CREATE SCHEMA raw",
        "CREATE TABLE raw.offers (model INT, id INT, part INT, tier VARCHAR, stamp TIMESTAMP(6))",
        "CREATE TABLE raw.sales (sale INT, id INT, part INT, sold TIMESTAMP(6), day DATE, amount"
            + " BIGINT)",
        "INSERT INTO raw.sales VALUES " + String.join(", ", rows));
  }

  /** Gives the number of versions that last just a millisecond. */
  private static int check(Function<String, List<List<String>>> database, VersionCase one) {
    List<List<String>> all =
        database.apply(
            "SELECT %s, tier, CAST(valid_from AS VARCHAR), CAST(valid_to AS VARCHAR) FROM laws.h%d ORDER BY valid_from"
                .formatted(one.pairKey() ? "id * 2 + part" : "id", one.number()));
    int squeezed = 0;
    for (int key = 0; key < VersionCase.KEYS; key++) {
      String id = Integer.toString(key);
      List<List<String>> versions = all.stream().filter(row -> row.get(0).equals(id)).toList();
      StandardSubjectBuilder about = assertWithMessage("key %s of %s: %s", key, one, versions);
      LocalDateTime reached = LocalDateTime.MIN;
      for (List<String> version : versions) {
        LocalDateTime from = time(version.get(2));
        about.that(from).isAtLeast(reached);
        reached = time(version.get(3));
        about.that(reached).isGreaterThan(from);
        squeezed += reached.equals(from.plusNanos(1_000_000)) ? 1 : 0;
      }
      about
          .that(
              versions.stream().map(version -> version.get(1)).toList()
                  + (reached.equals(LocalDateTime.MAX) ? " current" : " closed"))
          .isEqualTo(one.story(key));
    }
    assertWithMessage("total of %s", one)
        .that(database.apply("SELECT sum(amount) FROM laws.t" + one.number()))
        .containsExactly(List.of(Integer.toString(SALES)));
    return squeezed;
  }

  private static LocalDateTime time(@Nullable String cell) {
    return cell == null ? LocalDateTime.MAX : LocalDateTime.parse(cell.replace(' ', 'T'));
  }
}
