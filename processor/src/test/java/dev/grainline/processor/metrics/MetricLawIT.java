package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.runner.Sandbox;
import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequestException;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random requests for random metrics give what {@link Oracle} does, from marts and from the detail
 * alike, or are refused where it has no answer. {@code -Dgrainline.laws.requests=10000} tries more.
 */
class MetricLawIT {
  private static final int PER_PROJECT = 50;

  private final List<String> breaches = new ArrayList<>();
  private int answered;
  private int withRows;
  private int fromMarts;
  private int extended;

  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#affordable")
  void aRequestGetsTheAnswerOfPlainJava(Engine engine) throws IOException, SQLException {
    int requests = Integer.getInteger("grainline.laws.requests", engine.pick(150, 100, 50));
    long seed = Long.getLong("grainline.laws.seed", 1);
    try (LiveProject database = new LiveProject(engine)) {
      database.compile("@Source(\"law.none\") record None(int id) {}");
      try (Abroad session = Abroad.connect(database.releaseToJdbc())) {
        for (int left = requests; left > 0; left -= PER_PROJECT) {
          tryProject(engine, session.connection(), seed++, Math.min(left, PER_PROJECT));
        }
      }
    }
    System.out.printf(
        "%s: %d requests, %d answered, %d with rows, %d from a mart, %d also with a metric less; %d"
            + " breaches%n",
        engine, requests, answered, withRows, fromMarts, extended, breaches.size());
    assertThat(breaches.stream().sorted(Comparator.comparing(String::length)).limit(5).toList())
        .isEmpty();
    assertWithMessage("requests with rows").that(withRows).isAtLeast(requests * 60 / 100);
    assertWithMessage("requests that read a mart").that(fromMarts).isAtLeast(requests * 10 / 100);
  }

  private void tryProject(Engine engine, Connection connection, long seed, int requests)
      throws SQLException {
    LawProject project = new LawProject(seed, engine.pick(5, 5, 2));
    Compiled compiled =
        Compiled.of(engine.dialect(), project.data.calendar.annotation(), project.records());
    LawTables tables =
        new LawTables(
            Sandbox.in(connection, engine.dialect()),
            project.data,
            compiled.output().warehouse().models());
    tables.create();
    for (int at = 0; at < requests; at++) {
      LawRequest request = project.nextRequest();
      try {
        tryRequest(project, compiled.planner(), connection, request);
      } catch (AssertionError | SQLException | RuntimeException breach) {
        breaches.add(
            "Seed %d, request %d, %s\n%s\n%s\n"
                .formatted(seed, at, project.data.calendar, request, breach));
      }
    }
    tables.drop();
  }

  private void tryRequest(
      LawProject project, MetricPlanner planner, Connection connection, LawRequest request)
      throws SQLException {
    if (!request.hasAnswer()) {
      assertThrows(MetricRequestException.class, () -> planner.plan(request.request()));
      return;
    }
    MetricPlan plan = planner.plan(request.request());
    List<List<Object>> rows = rows(plan, connection);
    assertSameRows(plan.explanation().toString(), rows, project.answer(request));
    answered++;
    withRows += rows.isEmpty() ? 0 : 1;
    if (readsMart(plan)) {
      fromMarts++;
      MetricPlan detail = planner.plan(request.request().fromDetail());
      assertThat(readsMart(detail)).isFalse();
      assertSameRows("the detail against the mart", rows(detail, connection), rows);
    }
    // The oracle takes each metric alone, so this adds a check of the oracle, and a sample will do.
    if (request.metrics().size() > 1
        && request.having().isEmpty()
        && request.limit() < 0
        && answered % 3 == 0) {
      extended++;
      int keys = request.by().size();
      Map<List<Object>, List<Object>> byGroup =
          rows.stream()
              .collect(toMap(row -> row.subList(0, keys), row -> row.subList(0, row.size() - 1)));
      List<List<Object>> fewer =
          rows(
              planner.plan(
                  request
                      .asking(request.metrics().subList(0, request.metrics().size() - 1))
                      .request()),
              connection);
      assertSameRows(
          "with a metric less",
          fewer,
          fewer.stream()
              .map(row -> byGroup.getOrDefault(row.subList(0, keys), List.of()))
              .toList());
    }
  }

  private static boolean readsMart(MetricPlan plan) {
    boolean reads = plan.sql().contains("mart_stored");
    assertWithMessage("the explanation names a mart")
        .that(plan.explanation().toString().contains("mart_stored"))
        .isEqualTo(reads);
    return reads;
  }

  private static List<List<Object>> rows(MetricPlan plan, Connection connection)
      throws SQLException {
    return plan.rows(connection).stream()
        .<List<Object>>map(row -> new ArrayList<>(row.values()))
        .toList();
  }

  private static void assertSameRows(
      String what, List<List<Object>> found, List<List<Object>> wanted) {
    for (int at = 0; at < Math.max(found.size(), wanted.size()); at++) {
      List<Object> ours = at < found.size() ? found.get(at) : List.of();
      List<Object> theirs = at < wanted.size() ? wanted.get(at) : List.of();
      if (ours.size() != theirs.size()
          || !IntStream.range(0, ours.size())
              .allMatch(column -> isSame(ours.get(column), theirs.get(column)))) {
        throw new AssertionError(
            "%s: row %d is %s of %d, not %s of %d"
                .formatted(what, at, ours, found.size(), theirs, wanted.size()));
      }
    }
  }

  /** A decimal must have its scale too. */
  private static boolean isSame(@Nullable Object found, @Nullable Object wanted) {
    if (found instanceof Double number && wanted instanceof Number other) {
      return Math.abs(number - other.doubleValue()) <= 1e-9 * Math.max(1, Math.abs(number));
    }
    return found instanceof Long && wanted != null
        ? found.toString().equals(wanted.toString())
        : Objects.equals(found, wanted);
  }
}
