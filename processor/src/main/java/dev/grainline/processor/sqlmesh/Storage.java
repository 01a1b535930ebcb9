package dev.grainline.processor.sqlmesh;

import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.sqltree.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How SQLMesh stores a model, as properties of its MODEL block. */
record Storage(SqlDialect dialect, Model model) {

  String kind() {
    Kind kind = model.kind();
    String key = "unique_key " + ModelFile.names(model.relation().grain());
    if (kind instanceof Kind.ByKey) {
      // Otherwise any edit would rebuild the table, without the keys that the source has let go.
      return withUsers(List.of(key, "forward_only TRUE", "disable_restatement TRUE"));
    }
    if (kind instanceof Kind.ByTime byTime) {
      List<String> settings =
          new ArrayList<>(List.of("time_column " + Quoting.identifier(byTime.column())));
      if (byTime.lookback() > 0) {
        settings.add("lookback " + byTime.lookback());
      }
      if (byTime.batchSize() > 0) {
        settings.add("batch_size " + byTime.batchSize());
      }
      return withUsers(settings);
    }
    if (kind instanceof Kind.History history) {
      String updatedAt = history.updatedAt();
      // Without the type, SQLMesh on DuckDB takes any later edit for a destructive change.
      return withUsers(
          List.of(
              key,
              updatedAt == null
                  ? "columns " + ModelFile.names(history.tracked())
                  : "updated_at_name " + Quoting.identifier(updatedAt),
              "invalidate_hard_deletes " + (history.closeDeleted() ? "TRUE" : "FALSE"),
              "time_data_type " + dialect.type(ColumnType.Scalar.INSTANT)));
    }
    return model.kindName();
  }

  private String withUsers(List<String> ours) {
    List<String> settings = new ArrayList<>(ours);
    model.options().kindSettings().forEach((key, value) -> settings.add(key + " " + value));
    return ModelFile.list(model.kindName() + " ", settings);
  }

  /** A timestamp goes by its day; otherwise each instant would be a partition. */
  List<String> partitions() {
    Stream<String> time =
        model.kind() instanceof Kind.ByTime byTime ? Stream.of(byTime.column()) : Stream.empty();
    return Stream.concat(time, model.options().partitions().stream())
        .distinct()
        .map(
            column -> {
              ColumnType type = model.relation().column(column).type();
              return type.isTemporal() && type != ColumnType.Scalar.DATE
                  ? "day(" + Quoting.identifier(column) + ")"
                  : Quoting.identifier(column);
            })
        .toList();
  }
}
