package dev.grainline.runtime;

import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.AskJson;
import java.util.List;

/**
 * What to ask for. It is immutable: each method gives a new request. No part of it is SQL.
 *
 * <pre>{@code
 * MetricRequest.of("revenue", "units").by("time.month").where(Filter.is("customer.segment", "pro"))
 * }</pre>
 */
public final class MetricRequest {
  final Ask ask;

  private MetricRequest(Ask ask) {
    this.ask = ask;
  }

  /** The grand totals of the metrics. */
  public static MetricRequest of(String... metrics) {
    return new MetricRequest(Ask.of(List.of(metrics)));
  }

  /**
   * Reads a request as a client sends it. It can hold neither a policy nor an environment.
   *
   * @throws MetricRequestException if the text is no request
   */
  public static MetricRequest fromJson(String json) {
    return new MetricRequest(AskJson.parse(json));
  }

  /** One row for each combination of these dimensions and the earlier ones. */
  public MetricRequest by(String... dimensions) {
    return new MetricRequest(ask.by(List.of(dimensions)));
  }

  /** Adds a filter on dimensions, or on requested metrics whose names no dimension has. */
  public MetricRequest where(Filter filter) {
    return new MetricRequest(ask.filtered(Ask.Stage.WHERE, filter.condition));
  }

  /** Adds a filter on the values of requested metrics. */
  public MetricRequest having(Filter filter) {
    return new MetricRequest(ask.filtered(Ask.Stage.HAVING, filter.condition));
  }

  /**
   * Adds a filter on dimensions that every row which is read must pass, also for a total, a
   * previous or a running value. If some table that the request reads cannot be filtered so, the
   * request is refused.
   */
  public MetricRequest policy(Filter filter) {
    return new MetricRequest(ask.filtered(Ask.Stage.POLICY, filter.condition));
  }

  /** Sorts by a requested metric or dimension, NULLs last. Ties go by the dimensions. */
  public MetricRequest orderBy(String name) {
    return new MetricRequest(ask.ordered(new Ask.Sort(name, false)));
  }

  /** As {@link #orderBy}, the greatest first. */
  public MetricRequest orderByDescending(String name) {
    return new MetricRequest(ask.ordered(new Ask.Sort(name, true)));
  }

  /** Keeps the first rows. */
  public MetricRequest limit(int rows) {
    return new MetricRequest(ask.limited(rows));
  }

  /** Adds a row for each period that a group has no row in. */
  public MetricRequest fillPeriods() {
    return new MetricRequest(ask.with(Ask.Option.FILL_PERIODS));
  }

  /** Reads no mart, since a mart may be older than its detail. */
  public MetricRequest fromDetail() {
    return new MetricRequest(ask.with(Ask.Option.FROM_DETAIL));
  }

  /**
   * Says by which path the fact of a {@code @Metrics} record, given by its simple name, reaches a
   * dimension.
   */
  public MetricRequest path(String dimension, String metricsRecord, String path) {
    return new MetricRequest(ask.routed(new Ask.Route(dimension, metricsRecord, path)));
  }

  /** Reads the tables of a SQLMesh environment, in place of production's. */
  public MetricRequest environment(String name) {
    return new MetricRequest(ask.in(name));
  }
}
