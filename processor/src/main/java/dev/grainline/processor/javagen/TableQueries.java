package dev.grainline.processor.javagen;

import static dev.grainline.processor.sqltree.Quoting.identifier;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.lang.model.element.Modifier;

/** The methods of a reader that name its table and query it. */
final class TableQueries {
  private static final int FETCH_SIZE = 1000;
  private static final String END = Companion.HELPER_PREFIX + "end";

  private TableQueries() {}

  static List<MethodSpec> of(Relation relation, ClassName record) {
    String rows = relation.history() ? "The current version of each row" : "All rows";
    MethodSpec list = list(record, rows);
    MethodSpec stream = stream(record, rows);
    return List.of(
        name(relation.name()),
        select(relation),
        next(),
        inProduction(list),
        list,
        inProduction(stream),
        stream);
  }

  private static MethodSpec name(TableName table) {
    return method("name", ClassName.get(String.class))
        .addJavadoc("The table's quoted name in a SQLMesh environment, such as prod or dev.\n")
        .addParameter(String.class, "environment")
        // As SQLMesh spells it, which also leaves nothing that could end the quotes.
        .addStatement(
            "$T plain = environment.toLowerCase($T.ROOT).replaceAll($S, $S)",
            String.class,
            Locale.class,
            "(?U)\\W",
            "_")
        .addStatement(
            "return $S + (plain.equals($S) ? $S : $S + plain) + $S",
            '"' + table.schema(),
            "prod",
            "",
            "__",
            "\"." + identifier(table.table()))
        .build();
  }

  private static MethodSpec select(Relation relation) {
    String columns =
        relation.columns().stream().map(column -> identifier(column.name())).collect(joining(", "));
    return MethodSpec.methodBuilder("select")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(String.class)
        .addParameter(String.class, "environment")
        .addStatement(
            "return $S + name(environment) + $S",
            "SELECT " + columns + ", FALSE AS " + END + " FROM ",
            (relation.history()
                    ? " WHERE " + identifier(Relation.VALID_TO.name()) + " IS NULL"
                    : "")
                + " UNION ALL SELECT "
                + "NULL, ".repeat(relation.columns().size())
                + "TRUE")
        .build();
  }

  private static MethodSpec next() {
    return MethodSpec.methodBuilder("next")
        .addJavadoc(
            "When it streams, DuckDB's driver passes off a failure as the end of the rows. So one"
                + " more\n"
                + "row marks the real end.\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(boolean.class)
        .addParameter(ResultSet.class, "rows")
        .addParameter(AtomicBoolean.class, "whole")
        .addException(SQLException.class)
        .beginControlFlow("while (rows.next())")
        .beginControlFlow("if (!rows.getBoolean($S))", END)
        .addStatement("return true")
        .endControlFlow()
        .addStatement("whole.set(true)")
        .endControlFlow()
        .beginControlFlow("if (!whole.get())")
        .addStatement(
            "throw new $T($S)",
            SQLException.class,
            "The query failed before its last row. Read it without jdbc_stream_results to see why.")
        .endControlFlow()
        .addStatement("return false")
        .build();
  }

  private static MethodSpec list(ClassName record, String rows) {
    return query("list", JavaTypes.listOf(record))
        .addJavadoc("$L in a SQLMesh environment, in no set order.\n", rows)
        .addParameter(String.class, "environment")
        .beginControlFlow(
            "try ($T statement = connection.createStatement();\n    $T rows ="
                + " statement.executeQuery(select(environment)))",
            Statement.class,
            ResultSet.class)
        .addStatement("$T records = new $T<>()", JavaTypes.listOf(record), ArrayList.class)
        .addStatement("$1T whole = new $1T()", AtomicBoolean.class)
        .beginControlFlow("while (next(rows, whole))")
        .addStatement("records.add(read(rows))")
        .endControlFlow()
        .addStatement("return records")
        .endControlFlow()
        .build();
  }

  private static MethodSpec stream(ClassName record, String rows) {
    return query("stream", ParameterizedTypeName.get(ClassName.get(Stream.class), record))
        .addJavadoc(
            "$L in a SQLMesh environment, read on demand. Close the stream. A later\n"
                + "{@code SQLException} arrives as the cause of an {@code"
                + " IllegalStateException}.\n\n"
                + "<p>The driver fetches all rows first, unless a DuckDB connection has the"
                + " property\n"
                + "{@code jdbc_stream_results=true}, or a PostgreSQL one has auto-commit off.\n",
            rows)
        .addParameter(String.class, "environment")
        .addStatement("$T statement = connection.createStatement()", Statement.class)
        .addStatement("$T rows", ResultSet.class)
        .beginControlFlow("try")
        .addStatement("statement.setFetchSize($L)", FETCH_SIZE)
        .addStatement("rows = statement.executeQuery(select(environment))")
        .nextControlFlow("catch ($T | $T e)", SQLException.class, RuntimeException.class)
        .addStatement("statement.close()")
        .addStatement("throw e")
        .endControlFlow()
        .addStatement("$1T whole = new $1T()", AtomicBoolean.class)
        .addCode(
            "$T records = $L;\n",
            ParameterizedTypeName.get(ClassName.get(Spliterator.class), record),
            cursor(record))
        .beginControlFlow("return $T.stream(records, false).onClose(() ->", StreamSupport.class)
        .addCode(unchecked(CodeBlock.of("statement.close();\n")))
        .addCode("$<});\n")
        .build();
  }

  private static TypeSpec cursor(ClassName record) {
    CodeBlock advance =
        CodeBlock.builder()
            .addStatement("ended = ended || !next(rows, whole)")
            .beginControlFlow("if (!ended)")
            .addStatement("action.accept(read(rows))")
            .endControlFlow()
            .addStatement("return !ended")
            .build();
    return TypeSpec.anonymousClassBuilder("$T.MAX_VALUE, $T.ORDERED", Long.class, Spliterator.class)
        .superclass(
            ParameterizedTypeName.get(
                ClassName.get(Spliterators.AbstractSpliterator.class), record))
        .addField(boolean.class, "ended", Modifier.PRIVATE)
        .addMethod(
            MethodSpec.methodBuilder("tryAdvance")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(boolean.class)
                .addParameter(
                    ParameterizedTypeName.get(
                        ClassName.get(Consumer.class), WildcardTypeName.supertypeOf(record)),
                    "action")
                .addCode(unchecked(advance))
                .build())
        .build();
  }

  private static CodeBlock unchecked(CodeBlock code) {
    return CodeBlock.builder()
        .beginControlFlow("try")
        .add(code)
        .nextControlFlow("catch ($T e)", SQLException.class)
        .addStatement("throw new $T(e.getMessage(), e)", IllegalStateException.class)
        .endControlFlow()
        .build();
  }

  private static MethodSpec inProduction(MethodSpec query) {
    return query(query.name(), query.returnType())
        .addJavadoc("{@link #$L(Connection, String)} in production.\n", query.name())
        .addStatement("return $N(connection, $S)", query, "prod")
        .build();
  }

  private static MethodSpec.Builder query(String name, TypeName returned) {
    return method(name, returned)
        .addParameter(Connection.class, "connection")
        .addException(SQLException.class);
  }

  private static MethodSpec.Builder method(String name, TypeName returned) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(returned);
  }
}
