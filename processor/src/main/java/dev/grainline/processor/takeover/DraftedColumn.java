package dev.grainline.processor.takeover;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.importer.DraftedTypes;
import dev.grainline.processor.importer.Drafts;
import dev.grainline.processor.importer.JavaNames;
import dev.grainline.processor.resolve.Naming;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A column, and the component that will stand for it. */
record DraftedColumn(String name, String component, ColumnType type, String description) {
  /** Those that a record can declare. Why it cannot declare another goes to the consumer. */
  static List<DraftedColumn> of(SurveyedModel model, Dialect dialect, Consumer<String> obstacles) {
    List<DraftedColumn> columns = new ArrayList<>();
    Set<String> claimed = new HashSet<>();
    for (SurveyedModel.SurveyedColumn column : model.columns()) {
      String name = column.name();
      Optional<ColumnType> type =
          Optional.ofNullable(column.type())
              .flatMap(sql -> type(sql, dialect, model.accumulates()));
      if (type.isEmpty()) {
        obstacles.accept("no component can have the type of %s, %s".formatted(name, column.type()));
      } else if (!Naming.canBeColumn(name)
          || columns.stream().anyMatch(other -> other.name.equalsIgnoreCase(name))) {
        obstacles.accept("no component can have the name of its column " + name);
      } else if (columns.size() == Drafts.MOST_COMPONENTS) {
        obstacles.accept("a record holds at most " + Drafts.MOST_COMPONENTS + " components");
      } else {
        if (model.isBuilt() && !name.equals(name.toLowerCase(Locale.ROOT))) {
          obstacles.accept("its column " + name + " has capitals, and a record's never do");
        }
        String component =
            JavaNames.free(
                JavaNames.component(name),
                JavaNames.LONGEST,
                wanted -> claimed.add(Identifiers.snake(wanted)));
        columns.add(new DraftedColumn(name, component, type.get(), column.description()));
      }
    }
    return columns;
  }

  /** A table that is kept must keep its types too, even where a wider one would hold the values. */
  private static Optional<ColumnType> type(String sql, Dialect dialect, boolean isKept) {
    return DraftedTypes.of(sql, dialect)
        // SQLMesh takes a timestamp to be in UTC.
        .map(type -> type == ColumnType.Scalar.WALL_CLOCK ? ColumnType.Scalar.INSTANT : type)
        // An interval may hold months, which a Duration refuses.
        .map(
            type ->
                type == ColumnType.Scalar.DURATION
                    ? new ColumnType.Native("interval", ColumnType.Scalar.TEXT)
                    : type)
        .map(
            type ->
                isKept
                        && !(type instanceof ColumnType.Native)
                        && !SqlDialect.of(dialect).type(type).equalsIgnoreCase(sql)
                    ? new ColumnType.Native(
                        sql.toLowerCase(Locale.ROOT),
                        type.element() instanceof ColumnType.Decimal || type.isJson()
                            ? ColumnType.Scalar.TEXT
                            : type)
                    : type);
  }
}
