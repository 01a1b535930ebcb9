package dev.grainline.processor.javagen;

import static dev.grainline.internal.sqltree.Quoting.identifier;
import static dev.grainline.processor.javagen.Members.code;
import static dev.grainline.processor.javagen.Members.hidden;
import static dev.grainline.processor.javagen.Members.holder;
import static dev.grainline.processor.javagen.Members.named;
import static dev.grainline.processor.javagen.Members.shown;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;

/**
 * The typed columns of a reader, and the conditions on them. Each value is bound as text and cast
 * by the engine, because drivers pass times through the JVM's zone. SQL is a function of the
 * engine's name, since the same class may meet any of them.
 */
record Filters(ReaderNames names, Relation relation, Function<String, ClassName> classes) {
  static final TypeName STRING = ClassName.get(String.class);
  static final TypeName SQL = ParameterizedTypeName.get(UnaryOperator.class, String.class);
  static final TypeName VALUES = ParameterizedTypeName.get(List.class, Object.class);

  List<TypeSpec> types(Function<Column, String> constants) {
    List<TypeSpec> types = new ArrayList<>(List.of(fields(constants), field(), filter()));
    if (relation.columns().stream().anyMatch(Filters::isList)) {
      types.add(listField());
    }
    return types;
  }

  private static boolean isList(Column column) {
    return column.type() instanceof ColumnType.ListOf;
  }

  private TypeSpec fields(Function<Column, String> constants) {
    TypeSpec.Builder fields = holder(names.fields(), "The columns, to filter and sort by.");
    for (Column column : relation.columns().stream().filter(OpaqueFilters::hasField).toList()) {
      ColumnType type = column.type().held().element();
      ColumnType.Decimal digits =
          type instanceof ColumnType.Decimal decimal ? decimal : ColumnType.Decimal.UNSIZED;
      String sql = identifier(column.name());
      CodeBlock field =
          CodeBlock.of(
              "new $T<>($S, $S, $L, $L)",
              names.field(),
              column.type().isJson() || OpaqueFilters.isComparedAsText(column.type())
                  ? "CAST(" + sql + " AS VARCHAR)"
                  : sql,
              sqlType(type),
              digits.precision(),
              digits.scale());
      fields.addField(
          FieldSpec.builder(
                  ParameterizedTypeName.get(
                      isList(column) ? names.listField() : names.field(),
                      JavaTypes.of(type, classes)),
                  constants.apply(column),
                  Modifier.PUBLIC,
                  Modifier.STATIC,
                  Modifier.FINAL)
              .initializer(
                  isList(column) ? CodeBlock.of("new $T<>($L)", names.listField(), field) : field)
              .build());
    }
    return fields.build();
  }

  /** In the standard's words, which all engines take. */
  private static String sqlType(ColumnType type) {
    if (type instanceof ColumnType.Decimal decimal) {
      return decimal.precision() == 0
          ? "DECIMAL"
          : "DECIMAL(" + decimal.precision() + ", " + decimal.scale() + ")";
    }
    return switch (type instanceof ColumnType.Scalar scalar ? scalar : ColumnType.Scalar.TEXT) {
      case TEXT, JSON, UNKNOWN -> "VARCHAR";
      case BOOLEAN -> "BOOLEAN";
      case SHORT, INT -> "INTEGER";
      case LONG -> "BIGINT";
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case DATE -> "DATE";
      case UUID -> "UUID";
      case BYTES -> "VARBINARY";
      case TIME -> "TIME(6)";
      case DURATION -> "INTERVAL";
      case INSTANT, WALL_CLOCK -> "TIMESTAMP(6)";
      case ZONED -> "TIMESTAMP(6) WITH TIME ZONE";
    };
  }

  private TypeSpec field() {
    ClassName filter = names.filter();
    OpaqueFilters opaque = new OpaqueFilters(relation);
    return holder(
            names.field(),
            "A column that holds one value.",
            named(STRING, "column"),
            named(STRING, "type"),
            named(TypeName.INT, "precision"),
            named(TypeName.INT, "scale"))
        .addTypeVariable(names.value())
        .addMethod(
            shown(filter, "is", "Equal to the value; for null, NULL.")
                .addParameter(names.value(), "value")
                .addCode(code("return in($Collections:T.singleton(value));\n"))
                .build())
        .addMethod(
            shown(filter, "in", "Equal to one of the values, among which may be null.")
                .addParameter(
                    ParameterizedTypeName.get(
                        ClassName.get(Collection.class), WildcardTypeName.subtypeOf(names.value())),
                    "values")
                .addCode(
                    code(
                        """
                        $List:T<$Object:T> texts = new $ArrayList:T<>();
                        values.stream().filter(value -> value != null && side(value) == 0).forEach(value -> texts.add(text(value)));
                        $T listed = new $T(engine -> texts.isEmpty() ? "FALSE"
                            : column + " IN (" + $String:T.join(", ", $Collections:T.nCopies(texts.size(), parameter(engine))) + ")", texts);
                        return values.stream().anyMatch($Objects:T::isNull) ? listed.or(isNull()) : listed;
                        """,
                        filter,
                        filter))
                .build())
        .addMethod(
            shown(filter, "isNull", "Without a value.")
                .addStatement(
                    "return new $T(engine -> column + $S, $T.of())", filter, " IS NULL", List.class)
                .build())
        .addMethod(range("lessThan", "Below the value.", "side(value) > 0 ? \" <= \" : \" < \""))
        .addMethod(
            range(
                "atMost",
                "Below the value, or equal to it.",
                "side(value) < 0 ? \" < \" : \" <= \""))
        .addMethod(range("greaterThan", "Above the value.", "side(value) < 0 ? \" >= \" : \" > \""))
        .addMethod(
            range(
                "atLeast",
                "Above the value, or equal to it.",
                "side(value) > 0 ? \" > \" : \" >= \""))
        .addMethod(
            hidden(filter, "compare")
                .addParameter(STRING, "operator")
                .addParameter(names.value(), "value")
                .addCode(
                    code(
                        """
                        $Objects:T.requireNonNull(value, "Nothing is above or below null. Use isNull().");
                        return new $T(engine -> ordered(engine) + operator + parameter(engine), $List:T.of(text(value)));
                        """,
                        filter))
                .build())
        .addMethod(
            hidden(STRING, "ordered")
                .addParameter(STRING, "engine")
                .addCode(
                    """
                    return type.equals("VARCHAR") && engine.equals("PostgreSQL") ? column + " COLLATE \\"C\\"" : column;
                    """)
                .build())
        .addMethod(
            hidden(STRING, "parameter")
                .addParameter(STRING, "engine")
                .addCode(opaque.parameter())
                .addCode(
                    """
                    return "CAST(? AS " + (engine.equals("DuckDB") ? type.replace("TIMESTAMP(6)", "TIMESTAMP") : type) + ")";
                    """)
                .build())
        .addMethods(rounding())
        .build();
  }

  private MethodSpec range(String name, String javadoc, String operator) {
    return shown(names.filter(), name, javadoc)
        .addParameter(names.value(), "value")
        .addStatement("return compare($L, value)", operator)
        .build();
  }

  /** A cast would round, and so let 1.005 equal 1.01. */
  private List<MethodSpec> rounding() {
    CodeBlock.Builder constants = CodeBlock.builder();
    relation.columns().stream()
        .map(column -> column.type().element())
        .filter(ColumnType.Enumerated.class::isInstance)
        .map(ColumnType.Enumerated.class::cast)
        .distinct()
        .forEach(
            type -> {
              constants.add(
                  "if (value instanceof $T constant) {\n$>return switch (constant.name()) {\n$>",
                  classes.apply(type.javaName()));
              type.constants().stream()
                  .filter(constant -> !constant.name().equals(constant.stored()))
                  .forEach(
                      constant ->
                          constants.addStatement(
                              "case $S -> $S", constant.name(), constant.stored()));
              constants.add("default -> constant.name();\n$<};\n$<}\n");
            });
    return List.of(
        hidden(TypeName.INT, "side")
            .addJavadoc(
                "How the value compares with its text, which is the nearest that the column can"
                    + " hold.\n")
            .addParameter(Object.class, "value")
            .addCode(new OpaqueFilters(relation).side())
            .addCode(
                code(
                    """
                    return value instanceof $BigDecimal:T number ? number.compareTo(new $BigDecimal:T(text(value)))
                        : utc(value) instanceof $Instant:T time ? time.getNano() % 1000 : 0;
                    """))
            .build(),
        hidden(STRING, "text")
            .addParameter(Object.class, "value")
            .addCode(constants.build())
            .addCode(new OpaqueFilters(relation).text())
            .addCode(
                code(
                    """
                    if (value instanceof $BigDecimal:T number) {
                      $BigDecimal:T most = new $BigDecimal:T("9".repeat(precision)).movePointLeft(scale);
                      return number.min(most).max(most.negate()).setScale(scale, $RoundingMode:T.FLOOR).toPlainString();
                    }
                    $Object:T plain = utc(value) instanceof $Instant:T time ? time.truncatedTo($ChronoUnit:T.MICROS) : value;
                    if (!(plain instanceof $Instant:T || plain instanceof $LocalDate:T)) {
                      return plain.toString();
                    }
                    if (!plain.toString().matches("(?!0000)[0-9]{4}-.*")) {
                      throw new $IllegalArgumentException:T(value + " is outside the years 1 to 9999. For an open end, leave out the filter.");
                    }
                    return plain.toString().replace('T', ' ').replace("Z", type.endsWith("ZONE") ? "+00:00" : "");
                    """))
            .build(),
        hidden(ClassName.OBJECT, "utc")
            .addModifiers(Modifier.STATIC)
            .addParameter(Object.class, "value")
            .addCode(
                code(
                    """
                    return value instanceof $OffsetDateTime:T zoned ? zoned.toInstant()
                        : value instanceof $LocalDateTime:T local ? local.toInstant($ZoneOffset:T.UTC) : value;
                    """))
            .build());
  }

  private TypeSpec listField() {
    ClassName filter = names.filter();
    return holder(
            names.listField(),
            "A column that holds a list.",
            named(ParameterizedTypeName.get(names.field(), names.value()), "items"))
        .addTypeVariable(names.value())
        .addMethod(
            shown(filter, "contains", "With an element that is equal to the value.")
                .addParameter(names.value(), "value")
                .addCode(
                    code(
                        """
                        if (items.side($Objects:T.requireNonNull(value, "A list cannot be searched for null.")) != 0) {
                          return items.in($List:T.of());
                        }
                        return new $T(engine -> engine.equals("PostgreSQL")
                            ? items.parameter(engine) + " = ANY(" + items.column + ")"
                            : "contains(" + items.column + ", " + items.parameter(engine) + ")", $List:T.of(items.text(value)));
                        """,
                        filter))
                .build())
        .addMethod(
            shown(filter, "isNull", "Without a list. An empty list is one.")
                .addStatement("return items.isNull()")
                .build())
        .build();
  }

  private TypeSpec filter() {
    ClassName filter = names.filter();
    return holder(
            filter,
            "A condition, which each row either meets or does not.",
            named(SQL, "sql"),
            named(VALUES, "values"))
        .addMethod(
            shown(filter, "and", "Both conditions.")
                .addParameter(filter, "other")
                .addStatement("return join($S, other)", " AND ")
                .build())
        .addMethod(
            shown(filter, "or", "Either condition.")
                .addParameter(filter, "other")
                .addStatement("return join($S, other)", " OR ")
                .build())
        .addMethod(
            shown(filter, "not", "All other rows, those with NULL included.")
                .addStatement(
                    "return new $T(engine -> $S + sql.apply(engine) + $S, values)",
                    filter,
                    "NOT COALESCE(",
                    ", FALSE)")
                .build())
        .addMethod(
            hidden(filter, "join")
                .addParameter(STRING, "operator")
                .addParameter(filter, "other")
                .addCode(
                    code(
                        """
                        $List:T<$Object:T> both = new $ArrayList:T<>(values);
                        both.addAll(other.values);
                        return new $T(engine -> "(" + sql.apply(engine) + operator + other.sql.apply(engine) + ")", both);
                        """,
                        filter))
                .build())
        .build();
  }
}
