package dev.grainline.processor.model;

import dev.grainline.OnBadValue;
import dev.grainline.internal.metrics.StoredMart;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.internal.types.FileColumn;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.FileShape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a model's rows come from. */
public sealed interface Body {

  /** A table that Grainline does not build. */
  record Foreign() implements Body {
    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }
  }

  /**
   * Files that the engine reads in place.
   *
   * @param mayBeMissing the fields that a file can lack without a warning
   */
  record FileRead(
      List<PathPart> path,
      FileFormat format,
      CsvLayout layout,
      List<Field.Mapped> fields,
      Set<String> mayBeMissing)
      implements Body {
    public FileShape shape() {
      return new FileShape(format, layout, fields.stream().map(FileRead::column).toList());
    }

    public static FileColumn column(Field.Mapped field) {
      Derivation derivation = field.derivations().get(0);
      boolean exact = derivation.to().isText() || derivation.to().outgrowsDouble();
      return new FileColumn(
          ((Value.Read) derivation.value()).column(),
          derivation.from().isJson()
              ? FileColumn.Form.JSON
              : exact ? FileColumn.Form.EXACT : FileColumn.Form.TEXT);
    }

    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }
  }

  /** Text, or a variable whose default is that text. */
  record PathPart(String text, @Nullable String variable) {}

  /** A CSV file in the target's project. */
  record SeedFile(String path, List<Field.Mapped> fields) implements Body {
    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }

    /** Whether the file's text is the table, with nothing to clean or convert. */
    public boolean isPlainText() {
      return fields.stream()
          .allMatch(
              field ->
                  field.type() == ColumnType.Scalar.TEXT
                      && field.derivations().get(0).cleanups().equals(Cleanups.NONE));
    }
  }

  /**
   * Declared mappings.
   *
   * @param fields the model's columns, then values that only dedupe or aggregates read
   */
  record Mapping(
      List<Branch> branches, List<Field> fields, OnBadValue onBadValue, @Nullable Winner dedupe)
      implements Body {
    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }

    @Override
    public Stream<UserSql> userSql() {
      Stream<UserSql> ofFields =
          fields.stream()
              .flatMap(
                  field ->
                      field instanceof Field.Mapped mapped
                          ? mapped.derivations().stream()
                              .flatMap(
                                  derivation ->
                                      derivation.value() instanceof Value.Expression own
                                          ? Stream.of(own.sql())
                                          : Stream.empty())
                          : field instanceof Field.Aggregated aggregated
                              ? aggregated.aggregation().userSql()
                              : Stream.empty());
      return Stream.of(
              branches.stream().flatMap(Branch::userSql),
              Stream.ofNullable(dedupe == null ? null : dedupe.where()),
              ofFields)
          .flatMap(sql -> sql);
    }

    @Override
    public boolean aggregates() {
      return fields.stream().anyMatch(Field::isAggregate);
    }

    public Field field(String name) {
      return fields.stream().filter(field -> field.name().equals(name)).findFirst().orElseThrow();
    }
  }

  /** Which row of a grain is kept, and a filter on the kept rows. */
  record Winner(List<Preference> order, @Nullable UserSql where) {}

  /** A field to sort by. */
  record Preference(String field, boolean latest) {}

  /**
   * The user's query.
   *
   * @param columns for each column of the model, how it converts from that of the query
   */
  record FreeQuery(UserSql sql, List<Derivation> columns) implements Body {
    @Override
    public Stream<UserSql> userSql() {
      return Stream.of(sql);
    }

    @Override
    public boolean aggregates() {
      return sql.traits().contains(UserSql.Trait.AGGREGATE);
    }

    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }
  }

  /**
   * The planner's answer to a request for metrics.
   *
   * @param metrics by column, as are the {@code dimensions}
   * @param stored null if its rows are not all those of its facts
   */
  record OfMetrics(
      Select query,
      Ask ask,
      Map<String, String> metrics,
      Map<String, String> dimensions,
      @Nullable StoredMart stored)
      implements Body {
    @Override
    public boolean aggregates() {
      return true;
    }

    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }
  }

  /** One row per day. */
  record Calendar(int firstYear, int lastYear) implements Body {
    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }
  }

  /** Whether its rows are groups. */
  default boolean aggregates() {
    return false;
  }

  default Stream<UserSql> userSql() {
    return Stream.empty();
  }

  <R> R match(BodyCases<R> cases);

  /** A result for each body, so that a new one cannot go unhandled. */
  interface BodyCases<R> {
    R of(Foreign foreign);

    R of(FileRead fileRead);

    R of(SeedFile seedFile);

    R of(Mapping mapping);

    R of(FreeQuery freeQuery);

    R of(OfMetrics ofMetrics);

    R of(Calendar calendar);
  }
}
