package dev.grainline.processor.model;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shape of a model's quarantine table. */
public final class Rejected {
  private Rejected() {}

  public static Relation relation(Model model) {
    return relation(
        model.relation(),
        timeColumn(model),
        model.kind() instanceof Kind.History history && history.closeDeleted());
  }

  /** As far as a record's class file tells it, which is enough to check a partial compile. */
  public static Relation relation(Relation kept) {
    return relation(kept, null, false);
  }

  private static Relation relation(Relation kept, @Nullable String timeColumn, boolean withKeys) {
    List<Column> columns = new ArrayList<>();
    for (Column column : kept.columns()) {
      columns.add(
          new Column(
              column.name(),
              column.path(),
              column.name().equals(timeColumn) ? column.type() : ColumnType.Scalar.TEXT));
    }
    columns.add(
        new Column(
            Companion.FAILED_RULES,
            List.of("failedRules"),
            ColumnType.Scalar.TEXT,
            "The rules that the row failed, separated by commas."));
    if (withKeys) {
      kept.grain()
          .forEach(
              key ->
                  columns.add(new Column(keyColumn(key), keyColumn(key), kept.column(key).type())));
    }
    return new Relation(
        kept.record(),
        kept.project(),
        Companion.REJECTED.of(kept.name()),
        Companion.REJECTED.of(kept.writtenName()),
        Relation.Owner.GRAINLINE,
        kept.layer(),
        null,
        columns,
        List.of(),
        new TreeMap<>(),
        List.of(),
        RowFacts.NONE,
        kept.cadences());
  }

  /** Holds the converted key, by which history tells a quarantined key from a deleted one. */
  public static String keyColumn(String key) {
    return Identifiers.HELPER_PREFIX + "key_" + key;
  }

  /** A query that filters by the interval itself can only be evaluated interval by interval. */
  public static @Nullable String timeColumn(Model model) {
    return model.body() instanceof Body.FreeQuery && model.kind() instanceof Kind.ByTime byTime
        ? byTime.column()
        : null;
  }
}
