package dev.grainline.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a model is stored and refreshed. */
public sealed interface Kind {

  /** Rebuilt on each run. */
  record Full() implements Kind {}

  /** Not stored. */
  record AsView() implements Kind {}

  /** Merged on the grain. */
  record ByKey() implements Kind {}

  /** Loaded by time range. */
  record ByTime(String column, int lookback, int batchSize) implements Kind {}

  /** SCD2; by time if {@code updatedAt} is given, else by the tracked columns. */
  record History(@Nullable String updatedAt, List<String> tracked, boolean closeDeleted)
      implements Kind {}

  /** Whether the table holds rows that its input cannot give again. */
  default boolean isStateful() {
    return this instanceof ByKey || this instanceof History;
  }
}
