package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Validity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How SQLMesh stores a model, as properties of its MODEL block. */
record Storage(SqlDialect dialect, Model model) implements Kind.KindCases<String> {

  @Override
  public String of(Kind.Full unused) {
    return "FULL";
  }

  @Override
  public String of(Kind.AsView unused) {
    return "VIEW";
  }

  @Override
  public String of(Kind.ByKey unused) {
    return merged(model.relation().grain());
  }

  @Override
  public String of(Kind.ByTime byTime) {
    List<String> settings =
        new ArrayList<>(List.of("time_column " + Quoting.identifier(byTime.column())));
    if (byTime.lookback() > 0) {
      settings.add("lookback " + byTime.lookback());
    }
    if (byTime.batchSize() > 0) {
      settings.add("batch_size " + byTime.batchSize());
    }
    return withUsers("INCREMENTAL_BY_TIME_RANGE", settings);
  }

  @Override
  public String of(Kind.History history) {
    Relation relation = model.relation();
    if (history.observedAt() != null) {
      // Its own merges take one snapshot at a time, so the query works out the versions.
      return merged(versionKey());
    }
    String updatedAt = history.updatedAt();
    List<String> settings =
        new ArrayList<>(
            List.of(
                key(relation.grain()),
                updatedAt == null
                    ? "columns " + ModelFile.names(history.tracked())
                    : "updated_at_name " + Quoting.identifier(updatedAt),
                "invalidate_hard_deletes " + (history.closeDeleted() ? "TRUE" : "FALSE"),
                // Without the type, SQLMesh on DuckDB takes any later edit for a destructive
                // change.
                "time_data_type " + dialect.type(ColumnType.Scalar.INSTANT)));
    if (!Validity.USUAL.equals(relation.validity())) {
      settings.add("valid_from_name " + Quoting.identifier(relation.validFrom().name()));
      settings.add("valid_to_name " + Quoting.identifier(relation.validTo().name()));
    }
    return withUsers(updatedAt == null ? "SCD_TYPE_2_BY_COLUMN" : "SCD_TYPE_2_BY_TIME", settings);
  }

  /** The columns that identify a stored row. */
  List<String> versionKey() {
    Relation relation = model.relation();
    return relation.history()
        ? Stream.concat(relation.grain().stream(), Stream.of(relation.validFrom().name())).toList()
        : relation.grain();
  }

  private String merged(List<String> columns) {
    // Otherwise any edit would rebuild the table, without the keys that the source has let go.
    return withUsers(
        "INCREMENTAL_BY_UNIQUE_KEY",
        List.of(key(columns), "forward_only TRUE", "disable_restatement TRUE"));
  }

  private static String key(List<String> columns) {
    return "unique_key " + ModelFile.names(columns);
  }

  private String withUsers(String kind, List<String> ours) {
    List<String> settings = new ArrayList<>(ours);
    model.options().kindSettings().forEach((key, value) -> settings.add(key + " " + value));
    return ModelFile.list(kind + " ", settings);
  }
}
