package dev.grainline.processor.javagen;

import com.palantir.javapoet.CodeBlock;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;

/**
 * What {@link Filters} starts its methods with for bytes, times of day, durations and numbers
 * without digits. A reader gets only the lines for the types that it has.
 */
record OpaqueFilters(Relation relation) {

  /** Whether a Java value can be compared with the column exactly. */
  static boolean hasField(Column column) {
    return !(column.type() instanceof ColumnType.Native own)
        || (!own.isNested()
            && !(own.held() instanceof ColumnType.ListOf)
            && (own.isNumeric() || !(own.held() instanceof ColumnType.Decimal)));
  }

  static boolean isComparedAsText(ColumnType type) {
    return type instanceof ColumnType.Native && type.held().isText();
  }

  CodeBlock parameter() {
    return lines(
            ColumnType.Scalar.BYTES,
            "type.equals(\"VARBINARY\")",
            "engine.equals(\"PostgreSQL\") ? \"decode(?, 'hex')\" : \"from_hex(?)\"")
        .toBuilder()
        .add(
            lines(
                ColumnType.Scalar.TIME,
                "type.equals(\"TIME(6)\") && engine.equals(\"DuckDB\")",
                "\"CAST(? AS TIME)\""))
        .build();
  }

  CodeBlock side() {
    return CodeBlock.builder()
        .add(
            lines(
                ColumnType.Scalar.TIME,
                "value instanceof $T time",
                "time.getNano() % 1000",
                LocalTime.class))
        .add(
            lines(
                ColumnType.Scalar.DURATION,
                "value instanceof $T length",
                "length.getNano() % 1000",
                Duration.class))
        .build();
  }

  CodeBlock text() {
    return CodeBlock.builder()
        .add(
            lines(
                ColumnType.Scalar.BYTES,
                "value instanceof byte[] bytes",
                "$T.of().formatHex(bytes)",
                HexFormat.class))
        .add(
            lines(
                ColumnType.Scalar.TIME,
                "value instanceof $T time",
                "time.truncatedTo($T.MICROS).format($T.ISO_LOCAL_TIME)",
                LocalTime.class,
                ChronoUnit.class,
                DateTimeFormatter.class))
        .add(
            lines(
                ColumnType.Scalar.DURATION,
                "value instanceof $T length",
                "length.minusNanos(length.getNano() % 1000).dividedBy($T.MICROS.getDuration()) + \""
                    + " microseconds\"",
                Duration.class,
                ChronoUnit.class))
        .add(
            lines(
                ColumnType.Decimal.UNSIZED,
                "value instanceof $T number && precision == 0",
                "number.toPlainString()",
                BigDecimal.class))
        .build();
  }

  private CodeBlock lines(ColumnType type, String condition, String result, Object... classes) {
    return relation.columns().stream().anyMatch(column -> column.type().held().equals(type))
        ? CodeBlock.of("if (" + condition + ") {\n  return " + result + ";\n}\n", classes)
        : CodeBlock.of("");
  }
}
