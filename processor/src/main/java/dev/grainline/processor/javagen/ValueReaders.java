package dev.grainline.processor.javagen;

import static dev.grainline.processor.javagen.Members.code;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import dev.grainline.internal.types.ColumnType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/**
 * The private methods of a reader, one per type in use. Each takes a result set and a position, so
 * it serves the elements of an array too. Those that read times or lists also take {@code engine}.
 */
final class ValueReaders {
  private static final String DRIVER_NOTE =
      "// DuckDB's driver passes time objects through the JVM's zone and calendar, which moves"
          + " some.\n";

  private final Function<String, ClassName> classes;
  private final NameAllocator names = new NameAllocator();
  private final Map<String, String> byType = new HashMap<>();
  private final List<MethodSpec> methods = new ArrayList<>();

  ValueReaders(Function<String, ClassName> classes) {
    this.classes = classes;
  }

  static boolean dependsOnDriver(ColumnType type) {
    return type.held().isTemporal()
        || type.held() == ColumnType.Scalar.TIME
        || type.held() instanceof ColumnType.ListOf;
  }

  /** The methods that the calls so far need. */
  List<MethodSpec> methods() {
    return methods;
  }

  CodeBlock call(ColumnType column, String resultSet, CodeBlock position) {
    ColumnType type = column.held();
    TypeName returned = JavaTypes.of(type, classes);
    String key = returned + (type.element().equals(ColumnType.Decimal.UNSIZED) ? " from text" : "");
    if (!byType.containsKey(key)) {
      String name = names.newName("get" + title(type));
      byType.put(key, name);
      MethodSpec.Builder method =
          MethodSpec.methodBuilder(name)
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .returns(returned)
              .addParameter(ResultSet.class, "row")
              .addParameter(int.class, "at")
              .addException(SQLException.class)
              .addCode(onTrino(type))
              .addCode(body(type));
      if (dependsOnDriver(type)) {
        method.addParameter(String.class, "engine");
      }
      methods.add(method.build());
    }
    return CodeBlock.of(
        "$L($L, $L$L)",
        byType.get(key),
        resultSet,
        position,
        dependsOnDriver(type) ? ", engine" : "");
  }

  private String title(ColumnType type) {
    return type instanceof ColumnType.ListOf list
        ? title(list.element()) + "List"
        : type == ColumnType.Scalar.BYTES
            ? "Bytes"
            : ((ClassName) JavaTypes.of(type, classes)).simpleName();
  }

  /** Its driver gives times exactly only as text, and an array's elements in no result set. */
  private CodeBlock onTrino(ColumnType type) {
    if (!dependsOnDriver(type)) {
      return CodeBlock.of("");
    }
    if (!(type instanceof ColumnType.ListOf list)) {
      return code(
          """
          if (engine.equals("Trino")) {
            $String:T text = row.getString(at);
            return text == null ? null : $L;
          }
          """,
          parsed(type));
    }
    return code(
        """
        if (engine.equals("Trino")) {
          $String:T whole = row.getString(at);
          if (whole == null) {
            return null;
          }
          $T values = new $ArrayList:T<>();
          for ($Object:T item : $L) {
            $String:T text = item == null ? null : item.toString();
            values.add(text == null ? null : $L);
          }
          return $Collections:T.unmodifiableList(values);
        }
        """,
        JavaTypes.of(type, classes),
        list.element().isTemporal()
            ? code(
                """
                $Stream:T.of(whole.substring(1, whole.length() - 1).split(", "))
                    .filter(part -> !part.isEmpty()).map(part -> part.equals("null") ? null : part).toArray()\
                """)
            : code("($Object:T[]) row.getArray(at).getArray()"),
        parsed(list.element()));
  }

  /** From a variable {@code text} that is not null. */
  private CodeBlock parsed(ColumnType type) {
    if (type instanceof ColumnType.Enumerated constants) {
      return constant(constants);
    }
    TypeName java = JavaTypes.of(type, classes);
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return CodeBlock.of("new $T(text)", java);
    }
    return switch (scalar) {
      case TEXT, JSON, UNKNOWN -> CodeBlock.of("text");
      case BOOLEAN, SHORT, INT, LONG, FLOAT, DOUBLE -> CodeBlock.of("$T.valueOf(text)", java);
      case UUID -> CodeBlock.of("$T.fromString(text)", java);
      case DATE, TIME -> CodeBlock.of("$T.parse(text)", java);
      case BYTES, DURATION -> throw new IllegalArgumentException("No list holds " + type.label());
      case WALL_CLOCK -> code("$LocalDateTime:T.parse(text.replace(' ', 'T'))");
      case INSTANT ->
          code("$LocalDateTime:T.parse(text.replace(' ', 'T')).toInstant($ZoneOffset:T.UTC)");
      case ZONED ->
          code(
              """
              $LocalDateTime:T.parse(text.substring(0, text.lastIndexOf(' ')).replace(' ', 'T'))
                  .atZone($ZoneId:T.of(text.substring(text.lastIndexOf(' ') + 1))).toInstant().atOffset($ZoneOffset:T.UTC)\
              """);
    };
  }

  private CodeBlock body(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return list(list.element());
    }
    if (type instanceof ColumnType.Enumerated constants) {
      return code(
          "$String:T text = row.getString(at);\nreturn text == null ? null : $L;\n",
          constant(constants));
    }
    if (type.equals(ColumnType.Decimal.UNSIZED)) {
      return OpaqueReaders.number();
    }
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return CodeBlock.of("return ($T) row.getObject(at);\n", BigDecimal.class);
    }
    return switch (scalar) {
      case TEXT, JSON, UNKNOWN -> CodeBlock.of("return row.getString(at);\n");
      case BYTES -> OpaqueReaders.bytes();
      case TIME -> OpaqueReaders.time();
      case DURATION -> OpaqueReaders.duration();
      case BOOLEAN -> primitive("boolean", "getBoolean");
      case SHORT -> primitive("short", "getShort");
      case INT -> primitive("int", "getInt");
      case LONG -> primitive("long", "getLong");
      case FLOAT -> primitive("float", "getFloat");
      case DOUBLE -> primitive("double", "getDouble");
      case UUID ->
          CodeBlock.of(
              """
              $T value = row.getObject(at);
              return value == null ? null : $T.fromString(value.toString());
              """,
              Object.class,
              UUID.class);
      case DATE ->
          CodeBlock.of(
              DRIVER_NOTE
                  + "return engine.equals(\"DuckDB\") ? ($1T) row.getObject(at) : row.getObject(at,"
                  + " $1T.class);\n",
              LocalDate.class);
      case INSTANT ->
          timestamp(
              CodeBlock.of(""),
              LocalDateTime.class,
              CodeBlock.of("value == null ? null : value.toInstant($T.UTC)", ZoneOffset.class));
      case ZONED ->
          timestamp(
              CodeBlock.of(".atOffset($T.UTC)", ZoneOffset.class),
              OffsetDateTime.class,
              CodeBlock.of(
                  "value == null ? null : value.withOffsetSameInstant($T.UTC)", ZoneOffset.class));
      case WALL_CLOCK ->
          timestamp(
              CodeBlock.of(".atOffset($T.UTC).toLocalDateTime()", ZoneOffset.class),
              LocalDateTime.class,
              CodeBlock.of("value"));
    };
  }

  private static CodeBlock primitive(String type, String getter) {
    return CodeBlock.of(
        """
        $L value = row.$L(at);
        return row.wasNull() ? null : value;
        """,
        type,
        getter);
  }

  private static CodeBlock timestamp(CodeBlock fromInstant, Class<?> standard, CodeBlock result) {
    return CodeBlock.builder()
        .beginControlFlow("if (engine.equals($S))", "DuckDB")
        .add(DRIVER_NOTE)
        .addStatement("long micros = row.getLong(at)")
        .addStatement(
            "return row.wasNull() ? null : $T.ofEpochSecond(micros / 1_000_000, micros % 1_000_000"
                + " * 1_000)$L",
            Instant.class, fromInstant)
        .endControlFlow()
        .addStatement("$1T value = row.getObject(at, $1T.class)", standard)
        .addStatement("return $L", result)
        .build();
  }

  private CodeBlock constant(ColumnType.Enumerated type) {
    return constant(type, CodeBlock.of("text"), classes);
  }

  static CodeBlock constant(
      ColumnType.Enumerated type, CodeBlock text, Function<String, ClassName> classes) {
    ClassName name = classes.apply(type.javaName());
    CodeBlock.Builder code = CodeBlock.builder().add("switch ($L) {\n", text).indent();
    type.constants()
        .forEach(
            constant -> code.add("case $S -> $T.$L;\n", constant.stored(), name, constant.name()));
    return code.add(
            "default -> throw new $T($S + $L + $S);\n",
            SQLDataException.class,
            "No constant of " + name.simpleName() + " is stored as \"",
            text,
            "\". Compile against the records that built the table.")
        .unindent()
        .add("}")
        .build();
  }

  private CodeBlock list(ColumnType element) {
    return CodeBlock.builder()
        .addStatement("$T array = row.getArray(at)", Array.class)
        .beginControlFlow("if (array == null)")
        .addStatement("return null")
        .endControlFlow()
        .addStatement(
            "$T values = new $T<>()",
            JavaTypes.listOf(JavaTypes.of(element, classes)),
            ArrayList.class)
        .addStatement("$T elements = array.getResultSet()", ResultSet.class)
        .beginControlFlow("while (elements.next())")
        .addStatement("values.add($L)", call(element, "elements", CodeBlock.of("2")))
        .endControlFlow()
        .addStatement("return $T.unmodifiableList(values)", Collections.class)
        .build();
  }
}
