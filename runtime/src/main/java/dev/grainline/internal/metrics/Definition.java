package dev.grainline.internal.metrics;

import dev.grainline.TimeGrain;
import dev.grainline.internal.names.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a metric is computed. */
public sealed interface Definition {
  /** The metrics that it is computed from. */
  List<String> operands();

  /**
   * An aggregate of a fact's rows.
   *
   * @param term of a declared sum or count, what each row gives to it
   * @param filter for an aggregate that cannot itself pass over the rows that fail it
   * @param isExact whether its type holds it without rounding, so that its values can be aggregated
   *     again
   * @param subqueryTables what it reads beside the fact and its references
   * @param lineage the {@code schema.table.column}s that it reads
   */
  record Measured(
      Fragment aggregate,
      @Nullable Fragment term,
      @Nullable Fragment filter,
      Nature nature,
      boolean isExact,
      @Nullable LastRow balance,
      List<TableName> subqueryTables,
      List<String> lineage)
      implements Definition {
    @Override
    public List<String> operands() {
      return List.of();
    }

    /** The aggregate of its values that gives it for all their rows together, if there is one. */
    public Optional<String> rollUp() {
      return isExact ? nature.rollUp() : Optional.empty();
    }

    public boolean isZeroForNone() {
      return nature.isZeroForNone() && balance == null;
    }
  }

  /** Of a fact's rows with one key, only the last of each period counts. */
  record LastRow(List<String> key, String time) {
    public String words() {
      return "the last by " + time + " of each (" + String.join(", ", key) + ")";
    }
  }

  /** Arithmetic on other metrics. */
  record Calculated(String text, Calculation tree) implements Definition {
    @Override
    public List<String> operands() {
      return tree.names().map(Calculation.MetricName::name).distinct().toList();
    }
  }

  /** A metric, so many periods before. */
  record Earlier(String value, TimeGrain by, int periods) implements Definition {
    @Override
    public List<String> operands() {
      return List.of(value);
    }
  }

  /**
   * A metric to date {@code within} a period, or over the {@code last} ones, or else from the
   * beginning.
   */
  record Accumulated(String value, @Nullable TimeGrain within, int last, TimeGrain by)
      implements Definition {
    @Override
    public List<String> operands() {
      return List.of(value);
    }
  }

  /** A metric over its total, of which each value of some dimensions has its own. */
  record Portion(String value, List<String> within) implements Definition {
    @Override
    public List<String> operands() {
      return List.of(value);
    }
  }
}
