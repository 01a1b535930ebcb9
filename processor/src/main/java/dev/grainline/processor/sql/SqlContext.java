package dev.grainline.processor.sql;

import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import java.util.List;
import java.util.Optional;

/**
 * What a piece of SQL may refer to.
 *
 * @param hasInterval whether {@code @start_*} and {@code @end_*} exist
 * @param thisModel what {@code @this_model} stands for
 */
public record SqlContext(Catalog catalog, boolean hasInterval, Optional<Relation> thisModel) {

  /** The tables that SQL can name. */
  public interface Catalog {

    /** The table with that name, ignoring case. {@code at} is where the SQL names it. */
    Optional<Relation> find(TableName written, Origin at);

    List<String> names();
  }
}
