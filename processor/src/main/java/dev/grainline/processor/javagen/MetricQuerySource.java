package dev.grainline.processor.javagen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Condition;
import dev.grainline.internal.planner.Placeholder;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.model.TypedQuery;
import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * The source of the class that {@code @MetricQuery} asks for. It uses only the runtime's public
 * API.
 *
 * @param classes finds a record or an enum by its qualified name
 */
public record MetricQuerySource(TypedQuery query, Function<String, ClassName> classes) {
  public static final String SUFFIX = "Query";

  public static ClassName nameOf(ClassName record) {
    return ClassName.get(record.packageName(), record.simpleName() + SUFFIX);
  }

  /** For a record with an error, so that code which mentions the class adds no second one. */
  public static String placeholder(ClassName record) {
    return GeneratedFile.text(
        record,
        TypeSpec.classBuilder(nameOf(record)).addModifiers(Modifier.PUBLIC, Modifier.FINAL));
  }

  public String text(RecordDeclaration declared) {
    ClassName record = classes.apply(query.record());
    ClassName self = nameOf(record);
    TypeSpec.Builder type =
        TypeSpec.classBuilder(self)
            .addModifiers(Modifier.FINAL)
            .addJavadoc(
                "Asks for {@link $T} rows. It is immutable: each method gives a new query.\n",
                record)
            .addAnnotation(GeneratedFile.NO_WARNINGS)
            .addField(
                FieldSpec.builder(
                        MetricPlanner.class,
                        "PLANNER",
                        Modifier.PRIVATE,
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .initializer("$T.load($T.class)", MetricPlanner.class, record)
                    .build())
            .addField(MetricRequest.class, "request", Modifier.PRIVATE, Modifier.FINAL)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .addParameter(MetricRequest.class, "request")
                    .addStatement("this.request = request")
                    .build())
            .addMethod(start(self))
            .addMethod(
                Members.shown(
                        self, "policy", "Adds a filter that every row which is read must pass.")
                    .addParameter(Filter.class, "filter")
                    .addStatement("return new $T(request.policy(filter))", self)
                    .build())
            .addMethod(
                Members.shown(
                        self,
                        "fromDetail",
                        "Reads no mart, since a mart may be older than its detail.")
                    .addStatement("return new $T(request.fromDetail())", self)
                    .build())
            .addMethod(
                Members.shown(self, "environment", "Reads the tables of a SQLMesh environment.")
                    .addParameter(String.class, "name")
                    .addStatement("return new $T(request.environment(name))", self)
                    .build())
            .addMethod(
                Members.shown(
                        ClassName.get(MetricPlan.class),
                        "plan",
                        "The statement, with its explanation.")
                    .addStatement("return PLANNER.plan(request)")
                    .build())
            .addMethod(list(declared));
    if (declared.components().stream().anyMatch(Component::isPrimitive)) {
      type.addMethod(
          Members.hidden(ClassName.OBJECT, "required")
              .addModifiers(Modifier.STATIC)
              .addParameter(Object.class, "value")
              .addParameter(String.class, "component")
              .addException(SQLException.class)
              .beginControlFlow("if (value == null)")
              .addStatement(
                  "throw new $T($S + component + $S)",
                  SQLDataException.class,
                  record.simpleName() + ".",
                  " is a primitive, and its value is NULL. Box the component.")
              .endControlFlow()
              .addStatement("return value")
              .build());
    }
    return GeneratedFile.text(
        record, declared.isPublic() ? type.addModifiers(Modifier.PUBLIC) : type);
  }

  private MethodSpec start(ClassName self) {
    MethodSpec.Builder start =
        Members.shown(self, "of", "The query, with the values of its parameters.")
            .addModifiers(Modifier.STATIC);
    Set<String> named = new HashSet<>();
    query
        .parameters()
        .forEach(
            (parameter, type) -> {
              TypeName one = JavaTypes.of(type, classes);
              if (named.add(parameter.name())) {
                start.addParameter(
                    parameter.isList()
                        ? ParameterizedTypeName.get(ClassName.get(Collection.class), one)
                        : one.isBoxedPrimitive() ? one.unbox() : one,
                    parameter.name());
              }
            });
    Ask ask = query.ask();
    CodeBlock.Builder request =
        CodeBlock.builder().add("$T.of($L)", MetricRequest.class, texts(ask.metrics()));
    if (!ask.dimensions().isEmpty()) {
      request.add("\n.by($L)", texts(ask.dimensions()));
    }
    ask.routes()
        .forEach(
            route ->
                request.add(
                    "\n.path($S, $S, $S)", route.dimension(), route.source(), route.path()));
    ask.filters()
        .forEach(
            filter ->
                request.add(
                    "\n.$L($L)",
                    Identifiers.lowerName(filter.stage()),
                    filter(filter.condition())));
    ask.order()
        .forEach(
            sort ->
                request.add(
                    "\n.$L($S)", sort.descending() ? "orderByDescending" : "orderBy", sort.name()));
    ask.limit().ifPresent(rows -> request.add("\n.limit($L)", rows));
    if (ask.options().contains(Ask.Option.FILL_PERIODS)) {
      request.add("\n.fillPeriods()");
    }
    return start.addStatement("return new $T($L)", self, request.build()).build();
  }

  private static CodeBlock texts(List<String> texts) {
    return texts.stream().map(text -> CodeBlock.of("$S", text)).collect(CodeBlock.joining(", "));
  }

  private static CodeBlock filter(Condition<Object> condition) {
    if (condition instanceof Condition.Junction<Object> junction) {
      return CodeBlock.of(
          "$T.$L($L)",
          Filter.class,
          junction.any() ? "anyOf" : "allOf",
          junction.parts().stream()
              .map(MetricQuerySource::filter)
              .collect(CodeBlock.joining(", ")));
    }
    Condition.Test<Object> test = (Condition.Test<Object>) condition;
    CodeBlock values =
        test.values().stream()
            .map(
                value ->
                    value instanceof Placeholder parameter
                        ? CodeBlock.of("$L", parameter.name())
                        : CodeBlock.of(
                            "$S",
                            value instanceof BigDecimal number ? number.toPlainString() : value))
            .collect(CodeBlock.joining(", "));
    boolean isList =
        test.values().stream()
            .anyMatch(value -> value instanceof Placeholder parameter && parameter.isList());
    boolean isOne = !isList && test.values().size() == 1;
    String method =
        switch (test.comparing()) {
          case IN -> isOne ? "is" : "in";
          case NOT_IN -> isOne ? "isNot" : "notIn";
          case LESS -> "lessThan";
          case AT_MOST -> "atMost";
          case GREATER -> "greaterThan";
          case AT_LEAST -> "atLeast";
          case IS_NULL -> "isNull";
          case IS_NOT_NULL -> "isNotNull";
          case LIKE -> "like";
          case LIKE_ANY_CASE -> "likeIgnoringCase";
          case CONTAINS -> "contains";
        };
    return CodeBlock.of(
        "$T.$L($S$L)",
        Filter.class,
        method,
        test.name(),
        test.values().isEmpty()
            ? ""
            : isList || isOne
                ? CodeBlock.of(", $L", values)
                : CodeBlock.of(", $T.<$T>asList($L)", Arrays.class, Object.class, values));
  }

  private MethodSpec list(RecordDeclaration declared) {
    List<ColumnType> types = query.componentTypes();
    ClassName record = classes.apply(query.record());
    CodeBlock values =
        IntStream.range(0, types.size())
            .mapToObj(
                at ->
                    value(declared.components().get(at), query.components().get(at), types.get(at)))
            .collect(CodeBlock.joining(",\n"));
    return Members.shown(JavaTypes.listOf(record), "list", "Runs the query.")
        .addParameter(Connection.class, "connection")
        .addException(SQLException.class)
        .addStatement("$T records = new $T<>()", JavaTypes.listOf(record), ArrayList.class)
        .beginControlFlow(
            "for ($T<$T, $T> row : plan().rows(connection))", Map.class, String.class, Object.class)
        .addCode("records.add(new $T(\n$>$>$L));\n$<$<", record, values)
        .endControlFlow()
        .addStatement("return $T.copyOf(records)", List.class)
        .build();
  }

  private CodeBlock value(Component component, String name, ColumnType type) {
    CodeBlock given = CodeBlock.of("row.get($S)", name);
    CodeBlock value =
        component.isPrimitive() ? CodeBlock.of("required($L, $S)", given, component.name()) : given;
    ColumnType from = requireNonNull(query.types().get(name));
    TypeName java = JavaTypes.of(type, classes);
    CodeBlock converted;
    if (type instanceof ColumnType.Enumerated constants) {
      converted = ValueReaders.constant(constants, CodeBlock.of("$L.toString()", value), classes);
    } else if (from.javaClass() == type.javaClass()) {
      return CodeBlock.of("($T) $L", java, value);
    } else {
      // Through the text, which holds any number exactly.
      CodeBlock number = CodeBlock.of("new $T($L.toString())", BigDecimal.class, value);
      converted =
          type.isFloating()
              ? CodeBlock.of("(($T) $L).$LValue()", Number.class, value, java.unbox())
              : type.isInteger() ? CodeBlock.of("$L.$LValueExact()", number, java.unbox()) : number;
    }
    return component.isPrimitive()
        ? converted
        : CodeBlock.of("$L == null ? null : $L", given, converted);
  }
}
