package dev.grainline.processor.usersql;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TimeStep;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a piece of SQL may refer to.
 *
 * @param hasInterval whether {@code @start_*} and {@code @end_*} exist
 * @param thisModel what {@code @this_model} stands for
 */
public record SqlContext(
    KnownTables catalog,
    boolean hasInterval,
    Optional<Relation> thisModel,
    @Nullable Intervals intervals) {
  public SqlContext(KnownTables catalog, boolean hasInterval, Optional<Relation> thisModel) {
    this(catalog, hasInterval, thisModel, null);
  }

  /**
   * How the result of a model's query is loaded.
   *
   * @param column its time
   */
  public record Intervals(String column, boolean isDate, TimeStep step, List<String> grain) {
    /** The least that a load replaces: a date's rows go as a whole. */
    public TimeStep unit() {
      return isDate ? step.orLonger(TimeStep.DAY) : step;
    }
  }

  /** The tables that SQL can name. */
  public interface KnownTables {

    /** The table with that name, ignoring case. {@code at} is where the SQL names it. */
    Optional<Relation> find(TableName written, Origin at);

    List<String> names();
  }
}
