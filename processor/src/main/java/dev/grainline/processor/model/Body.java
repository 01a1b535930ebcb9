package dev.grainline.processor.model;

import dev.grainline.OnBadValue;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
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
      Format format,
      CsvLayout layout,
      List<Field.Mapped> fields,
      Set<String> mayBeMissing)
      implements Body {
    @Override
    public <R> R match(BodyCases<R> cases) {
      return cases.of(this);
    }
  }

  /** The formats of {@link FileRead}. */
  enum Format {
    CSV("csv tsv"),
    JSON("json jsonl ndjson"),
    PARQUET("parquet");

    private final String extensions;

    Format(String extensions) {
      this.extensions = extensions;
    }

    /** By extension, which that of a compression may follow. */
    public static Optional<Format> of(String path) {
      String name = path.toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|zst)$", "");
      return Stream.of(values())
          .filter(format -> format.own().anyMatch(extension -> name.endsWith("." + extension)))
          .findFirst();
    }

    public static List<String> extensions() {
      return Stream.of(values()).flatMap(Format::own).sorted().toList();
    }

    private Stream<String> own() {
      return Stream.of(extensions.split(" ", -1));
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
      Stream<Derivation> derivations =
          fields.stream()
              .flatMap(
                  field ->
                      field instanceof Field.Mapped mapped
                          ? mapped.derivations().stream()
                          : field instanceof Field.Aggregated custom
                              ? Stream.of(custom.derivation())
                              : Stream.empty());
      return Stream.of(
              branches.stream().map(Branch::where),
              Stream.ofNullable(dedupe).map(Winner::where),
              derivations.map(
                  derivation ->
                      derivation.value() instanceof Value.Expression own ? own.sql() : null))
          .flatMap(sql -> sql.filter(Objects::nonNull));
    }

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

    R of(Calendar calendar);
  }
}
