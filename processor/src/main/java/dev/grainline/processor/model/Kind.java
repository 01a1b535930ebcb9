package dev.grainline.processor.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a model is stored and refreshed. */
public sealed interface Kind {

  /** Rebuilt on each run. */
  record Full() implements Kind {
    @Override
    public <R> R match(KindCases<R> cases) {
      return cases.of(this);
    }
  }

  /** Not stored. */
  record AsView() implements Kind {
    @Override
    public <R> R match(KindCases<R> cases) {
      return cases.of(this);
    }
  }

  /** Merged on the grain. */
  record ByKey() implements Kind {
    @Override
    public <R> R match(KindCases<R> cases) {
      return cases.of(this);
    }
  }

  /** Loaded by time range. */
  record ByTime(String column, int lookback, int batchSize) implements Kind {
    @Override
    public <R> R match(KindCases<R> cases) {
      return cases.of(this);
    }
  }

  /**
   * SCD2; by time if {@code updatedAt} is given, else by the tracked columns.
   *
   * @param observedAt dates the snapshots, if a load can hold several
   */
  record History(
      @Nullable String updatedAt,
      @Nullable String observedAt,
      List<String> tracked,
      boolean closeDeleted)
      implements Kind {
    @Override
    public <R> R match(KindCases<R> cases) {
      return cases.of(this);
    }
  }

  /** The column that tells a load's snapshots apart, if it has several. */
  default Optional<String> snapshotTime() {
    return Optional.ofNullable(this instanceof History history ? history.observedAt() : null);
  }

  /** Whether the table holds rows that its input cannot give again. */
  default boolean isStateful() {
    return this instanceof ByKey || this instanceof History;
  }

  <R> R match(KindCases<R> cases);

  /** A result for each kind, so that a new one cannot go unhandled. */
  interface KindCases<R> {
    R of(Full full);

    R of(AsView asView);

    R of(ByKey byKey);

    R of(ByTime byTime);

    R of(History history);
  }
}
