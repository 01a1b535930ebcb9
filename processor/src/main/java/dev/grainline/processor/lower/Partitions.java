package dev.grainline.processor.lower;

import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import java.util.List;
import java.util.stream.Stream;

/** How a table is partitioned, on an engine that has partitions. */
public final class Partitions {
  private Partitions() {}

  /** A timestamp goes by its day; otherwise each instant would be a partition. */
  public static List<String> of(Model model) {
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
