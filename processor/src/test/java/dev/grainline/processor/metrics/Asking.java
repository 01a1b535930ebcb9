package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;

/**
 * Tests that ask for the metrics of the {@link Store}. They are interfaces so that they can share
 * one plan.
 */
interface Asking {
  MetricPlanner planner();

  Connection connection() throws SQLException;

  /** The rows in their order, one on each line, with {@code |} between cells. */
  default void assertAnswer(MetricRequest request, String rows) throws SQLException {
    MetricPlan plan = planner().plan(request);
    assertWithMessage("%s", plan.sql())
        .that(
            plan.rows(connection()).stream()
                .map(
                    row ->
                        row.values().stream()
                            .map(value -> Objects.toString(value, "NULL"))
                            .collect(joining("|")))
                .toList())
        .containsExactlyElementsIn(rows.replace(" ", "").lines().toList())
        .inOrder();
  }

  default boolean readsMart(MetricRequest request) {
    return planner().plan(request).sql().contains("mart_");
  }
}
