package dev.grainline.processor.resolve.loading;

import dev.grainline.processor.model.Kind;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The properties that SQLMesh takes only inside the brackets of a kind. */
final class KindSettings {
  private static final Set<String> OF_INCREMENTAL =
      Set.of("on_additive_change", "on_destructive_change");
  private static final Set<String> OF_TIME =
      Set.of(
          "auto_restatement_cron",
          "auto_restatement_intervals",
          "batch_concurrency",
          "disable_restatement",
          "forward_only",
          "partition_by_time_column");
  private static final Set<String> OF_KEY = Set.of("merge_filter", "when_matched");
  private static final String FROM_RUN = "execution_time_as_valid_from";
  private static final String FROM_STAMP = "updated_at_as_valid_from";

  /** Why each of the others cannot be given. */
  private static final Map<String, String> TAKEN =
      Map.ofEntries(
          Map.entry("batch_size", "batchSize of @IncrementalByTime sets it"),
          Map.entry("lookback", "lookback of @IncrementalByTime sets it"),
          Map.entry("time_column", "@IncrementalByTime sets it"),
          Map.entry("unique_key", "@Grain sets it"),
          Map.entry("invalidate_hard_deletes", "closeDeleted of @Scd2 sets it"),
          Map.entry("updated_at_name", "updatedAt of @Scd2 sets it"),
          Map.entry("time_data_type", "versions are dated by a TIMESTAMP in UTC"),
          Map.entry("valid_from_name", "validFrom of @Scd2 sets it"),
          Map.entry("valid_to_name", "validTo of @Scd2 sets it"),
          Map.entry("materialized", "a model without @View is stored already"),
          Map.entry("csv_settings", "@Seed sets it"),
          Map.entry("path", "@Seed sets it"));

  private KindSettings() {}

  static boolean includes(String key) {
    return OF_INCREMENTAL.contains(key)
        || OF_TIME.contains(key)
        || OF_KEY.contains(key)
        || key.equals(FROM_RUN)
        || key.equals(FROM_STAMP)
        || TAKEN.containsKey(key);
  }

  /** Why a model of this kind cannot be given the setting, if it cannot. */
  static Optional<String> fault(String key, Kind kind) {
    boolean byTime = kind instanceof Kind.ByTime;
    if (OF_INCREMENTAL.contains(key) && !byTime && !kind.isStateful()) {
      return Optional.of("it needs @IncrementalByTime, @IncrementalByKey or @Scd2");
    }
    if (OF_TIME.contains(key) && !byTime) {
      return Optional.of(
          kind.isStateful()
              ? "a model with @Scd2 or @IncrementalByKey is always forward-only, loaded in one"
                  + " batch and never restated"
              : "it needs @IncrementalByTime");
    }
    if (OF_KEY.contains(key) && !(kind instanceof Kind.ByKey)) {
      return Optional.of("it needs @IncrementalByKey");
    }
    boolean stamped = kind instanceof Kind.History history && history.updatedAt() != null;
    if (key.equals(FROM_STAMP) && !stamped) {
      return Optional.of("it needs updatedAt of @Scd2");
    }
    if (key.equals(FROM_RUN)
        && (stamped || !(kind instanceof Kind.History) || kind.snapshotTime().isPresent())) {
      return Optional.of("it needs @Scd2 without updatedAt or observedAt");
    }
    return Optional.ofNullable(TAKEN.get(key));
  }
}
