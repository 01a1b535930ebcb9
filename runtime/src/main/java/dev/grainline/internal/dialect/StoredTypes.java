package dev.grainline.internal.dialect;

import dev.grainline.Dialect;
import dev.grainline.internal.types.ColumnType;
import java.util.Optional;
import java.util.regex.Pattern;

/** The types that an engine's tables cannot hold unchanged. */
public record StoredTypes(Dialect engine) {
  /** A type's name is followed by no other word, which a member's name is. */
  private static final Pattern NAME =
      Pattern.compile(
          "((?:timestamp|time)(?:\\([0-9]+\\))?(?: with(?:out)? time zone)?|interval[a-z ]*|double"
              + " precision|varchar\\([0-9]+\\)|[a-z_][\\w.]*+)(?=[(),\\[]|$)");

  private static final String ICEBERG =
      "boolean|int|integer|bigint|real|double|double"
          + " precision|decimal|varchar|varbinary|date|uuid|array|map|row|time\\(6\\)|timestamp\\(6\\)("
          + " with time zone)?";

  /**
   * Why the column cannot have the type, and the way out.
   *
   * @param built whether the project makes the table
   */
  public Optional<String> fault(ColumnType type, boolean built) {
    if (type == ColumnType.Scalar.DURATION && engine == Dialect.TRINO) {
      return Optional.of(
          "Iceberg stores no intervals. Use a long, such as @Sql(\"to_milliseconds(ended -"
              + " started)\"), and in a source @SqlType(\"interval day to second\") String.");
    }
    if (!(type instanceof ColumnType.Native own)) {
      return Optional.empty();
    }
    if (engine != Dialect.POSTGRES && own.sql().matches("(.*[( ])?(numeric|decimal)([),\\[].*)?")) {
      return Optional.of(
          "There, a decimal without digits has a fixed scale, and would round. Use"
              + " @Decimal(precision = ..., scale = ...).");
    }
    if (engine == Dialect.TRINO && own.sql().endsWith("]")) {
      return Optional.of("Write an array as array(...).");
    }
    if (engine == Dialect.POSTGRES && own.head().matches("struct|row|map|union|array")) {
      return Optional.of("Write an array as integer[], and a composite type by its name.");
    }
    return NAME.matcher(own.sql().replaceAll("\"[^\"]*\"|'[^']*'", "_"))
        .results()
        .map(name -> name.group(1))
        .filter(name -> built && engine == Dialect.TRINO && !name.matches(ICEBERG))
        .findFirst()
        .map(
            name ->
                "Iceberg does not store %s as it is. Only a source can have that type; in a model, convert it with @Sql."
                    .formatted(name));
  }
}
