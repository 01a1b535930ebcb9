package dev.grainline.runtime;

import dev.grainline.internal.jdbc.PlanRows;
import dev.grainline.internal.planner.PlanText;
import dev.grainline.internal.planner.Planned;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to a request: a statement to run, with what a caller needs to know of it. */
public final class MetricPlan {
  private final Planned planned;
  private final PlanText text;

  /**
   * A column of the result.
   *
   * @param name as in the request
   * @param type the class of its values in {@link #rows}; an enum comes as its stored text
   * @param isMetric false for a dimension
   */
  public record OutputColumn(String name, Class<?> type, boolean isMetric) {}

  MetricPlan(Planned planned, PlanText text) {
    this.planned = planned;
    this.text = text;
  }

  /** One SELECT, with a {@code ?} for each parameter. */
  public String sql() {
    return text.sql();
  }

  /** In order. Each is bound as text, which the SQL casts, so that no driver moves a time. */
  public List<String> parameters() {
    return text.parameters();
  }

  /** The dimensions, then the metrics. */
  public List<OutputColumn> columns() {
    return planned.columns().stream()
        .map(
            column -> new OutputColumn(column.name(), column.type().javaClass(), column.isMetric()))
        .toList();
  }

  /** Sentences on what is read for each metric, and by which paths. */
  public List<String> explanation() {
    return planned.explanation();
  }

  /** Runs the statement. Each row has the values of {@link #columns} by name and in order. */
  public List<Map<String, @Nullable Object>> rows(Connection connection) throws SQLException {
    return PlanRows.fetch(connection, planned, text);
  }
}
