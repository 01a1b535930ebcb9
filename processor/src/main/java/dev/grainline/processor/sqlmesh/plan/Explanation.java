package dev.grainline.processor.sqlmesh.plan;

import com.google.gson.GsonBuilder;
import com.google.gson.annotations.SerializedName;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an edit costs. Its JSON is that of {@code grainline explain --json}.
 *
 * @param cost the highest of any model or metric; absent if none changes
 * @param models in the order of building, then those that are removed
 * @param command what rebuilds them, for a target that does not plan by itself
 */
public record Explanation(
    int formatVersion,
    @SerializedName("class") @Nullable Cost cost,
    List<ModelChange> models,
    List<Backfill> backfills,
    List<MetricChange> metrics,
    @Nullable String command) {
  private static final int FORMAT_VERSION = 1;

  public static Explanation of(
      List<ModelChange> models,
      List<Backfill> backfills,
      List<MetricChange> metrics,
      @Nullable String command) {
    Cost highest =
        Stream.concat(
                models.stream().map(ModelChange::cost), metrics.stream().map(MetricChange::cost))
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new Explanation(FORMAT_VERSION, highest, models, backfills, metrics, command);
  }

  /**
   * A SQLMesh model that differs.
   *
   * @param record absent for a hand-written model
   * @param forwardOnly whether it keeps its table, so that the edit only shows in later loads
   * @param through the parents that differ
   * @param details what differs besides columns
   * @param feltBy the {@code schema.table.column}s downstream whose values the details can change
   * @param losses why the history guard refuses the edit
   */
  public record ModelChange(
      String model,
      @Nullable String record,
      Status status,
      @SerializedName("class") Cost cost,
      boolean forwardOnly,
      List<String> through,
      List<ColumnChange> columns,
      List<String> details,
      List<String> feltBy,
      List<String> losses) {}

  /**
   * A metric that differs.
   *
   * @param through the metrics that it is computed from, and that differ
   */
  public record MetricChange(
      String metric,
      Status status,
      @SerializedName("class") Cost cost,
      List<String> through,
      List<String> details) {}

  /** Whether the model's own text differs, or only something that it depends on. */
  public enum Status {
    @SerializedName("added")
    ADDED,
    @SerializedName("removed")
    REMOVED,
    @SerializedName("direct")
    DIRECT,
    @SerializedName("indirect")
    INDIRECT
  }

  /**
   * A column that differs.
   *
   * @param from the earlier name or type, and {@code to} the new one
   * @param feltBy the {@code schema.table.column}s downstream whose values it can change
   */
  public record ColumnChange(
      String column,
      Edit change,
      @SerializedName("class") Cost cost,
      @Nullable String from,
      @Nullable String to,
      List<String> feltBy) {}

  /** What happened to a column. */
  public enum Edit {
    @SerializedName("added")
    ADDED,
    @SerializedName("removed")
    REMOVED,
    @SerializedName("renamed")
    RENAMED,
    @SerializedName("retyped")
    RETYPED,
    @SerializedName("expression")
    EXPRESSION,
    @SerializedName("moved")
    MOVED,
    @SerializedName("description")
    DESCRIPTION
  }

  /** A model that the plan computes. */
  public record Backfill(String model, Work work) {}

  /** How much a backfill computes. */
  public enum Work {
    @SerializedName("table")
    TABLE,
    @SerializedName("all-intervals")
    ALL_INTERVALS,
    @SerializedName("earlier-intervals")
    EARLIER_INTERVALS,
    @SerializedName("one-load")
    ONE_LOAD,
    @SerializedName("view")
    VIEW,
    @SerializedName("audits")
    AUDITS
  }

  public boolean breaks() {
    return cost == Cost.BREAKING || cost == Cost.LOSES_HISTORY;
  }

  public String toJson() {
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(this);
  }
}
