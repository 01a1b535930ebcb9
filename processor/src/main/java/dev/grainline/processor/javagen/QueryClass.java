package dev.grainline.processor.javagen;

import static dev.grainline.internal.sqltree.Quoting.identifier;
import static dev.grainline.processor.javagen.Members.code;
import static dev.grainline.processor.javagen.Members.hidden;
import static dev.grainline.processor.javagen.Members.holder;
import static dev.grainline.processor.javagen.Members.named;
import static dev.grainline.processor.javagen.Members.shown;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.processor.model.Relation;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.lang.model.element.Modifier;

/** The class inside a reader that gathers filters, an order and a limit, and runs the query. */
record QueryClass(ReaderNames names, Relation relation, ClassName record) {
  private static final int FETCH_SIZE = 1000;
  private static final String END = Identifiers.HELPER_PREFIX + "end";

  /** The reader's method that gives the query for all rows. */
  MethodSpec start(String rows) {
    return shown(names.query(), "query", rows + ", to filter, sort and limit.")
        .addModifiers(Modifier.STATIC)
        .addStatement(
            "return new $T(new $T(engine -> $S, $T.of()), engine -> $S, -1)",
            names.query(),
            names.filter(),
            relation.history() ? identifier(relation.validTo().name()) + " IS NULL" : "TRUE",
            List.class,
            "")
        .build();
  }

  TypeSpec type() {
    ClassName query = names.query();
    TypeName field =
        ParameterizedTypeName.get(names.field(), WildcardTypeName.subtypeOf(Object.class));
    return holder(
            query,
            "A query. It never changes: each step gives a new one.",
            named(names.filter(), "filter"),
            named(Filters.SQL, "order"),
            named(TypeName.LONG, "limit"))
        .addMethod(
            shown(query, "where", "Only the rows that also meet this condition.")
                .addParameter(names.filter(), "condition")
                .addStatement("return new $T(filter.and(condition), order, limit)", query)
                .build())
        .addMethod(sort("orderBy", "ASC", field))
        .addMethod(sort("orderByDescending", "DESC", field))
        .addMethod(
            shown(query, "limit", "At most so many rows, taken after filtering and sorting.")
                .addParameter(long.class, "rows")
                .addCode(
                    code(
                        """
                        if (rows < 0) {
                          throw new $IllegalArgumentException:T("A limit is 0 or more, and this is " + rows + ".");
                        }
                        return new $T(filter, order, rows);
                        """,
                        query))
                .build())
        .addMethod(TableQueries.inProduction(list()).build())
        .addMethod(list())
        .addMethod(TableQueries.inProduction(stream()).build())
        .addMethod(stream())
        .addMethod(select())
        .addMethod(statement())
        .addMethod(execute())
        .addMethod(next())
        .build();
  }

  private MethodSpec sort(String name, String direction, TypeName field) {
    return shown(
            names.query(), name, "Sorted by this column after any earlier ones, with NULL last.")
        .addParameter(field, "field")
        .addStatement(
            "return new $T(filter, engine -> order.apply(engine) + $S + field.ordered(engine) + $S,"
                + " limit)",
            names.query(),
            ", ",
            " " + direction + " NULLS LAST")
        .build();
  }

  private MethodSpec select() {
    String columns =
        relation.columns().stream().map(column -> identifier(column.name())).collect(joining(", "));
    return hidden(Filters.STRING, "select")
        .addParameter(Connection.class, "connection")
        .addParameter(String.class, "environment")
        .addException(SQLException.class)
        .addCode(
            code(
                """
                $String:T engine = connection.getMetaData().getDatabaseProductName();
                $String:T keys = order.apply(engine);
                $String:T rows = $S + name(environment) + " WHERE " + filter.sql.apply(engine);
                if (limit >= 0) {
                  rows = "(" + rows + (keys.isEmpty() ? "" : " ORDER BY " + keys.substring(2)) + " LIMIT ?)";
                }
                rows += $S;
                return keys.isEmpty() ? rows : "SELECT * FROM (" + rows + $S + keys;
                """,
                "SELECT " + columns + ", FALSE AS " + END + " FROM ",
                " UNION ALL SELECT " + "NULL, ".repeat(relation.columns().size()) + "TRUE",
                ") AS found ORDER BY " + END))
        .build();
  }

  private static MethodSpec statement() {
    return hidden(ClassName.get(Statement.class), "statement")
        .addParameter(Connection.class, "connection")
        .addParameter(String.class, "sql")
        .addException(SQLException.class)
        .addStatement(
            "return filter.values.isEmpty() && limit < 0 ? connection.createStatement() :"
                + " connection.prepareStatement(sql)")
        .build();
  }

  private static MethodSpec execute() {
    return hidden(ClassName.get(ResultSet.class), "execute")
        .addParameter(Statement.class, "statement")
        .addParameter(String.class, "sql")
        .addException(SQLException.class)
        .addCode(
            code(
                """
                if (filter.values.isEmpty() && limit < 0) {
                  return statement.executeQuery(sql);
                }
                $PreparedStatement:T prepared = ($PreparedStatement:T) statement;
                int at = 1;
                for ($Object:T value : filter.values) {
                  prepared.setString(at++, value.toString());
                }
                if (limit >= 0) {
                  prepared.setLong(at, limit);
                }
                return prepared.executeQuery();
                """))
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

  MethodSpec list() {
    return fetch(JavaTypes.listOf(record), "list", "The rows in a SQLMesh environment.")
        .addCode(
            code(
                """
                try ($Statement:T statement = statement(connection, sql);
                    $ResultSet:T rows = execute(statement, sql)) {
                  $T records = new $ArrayList:T<>();
                  $AtomicBoolean:T whole = new $AtomicBoolean:T();
                  while (next(rows, whole)) {
                    records.add(read(rows));
                  }
                  return records;
                }
                """,
                JavaTypes.listOf(record)))
        .build();
  }

  MethodSpec stream() {
    return fetch(
            ParameterizedTypeName.get(ClassName.get(Stream.class), record),
            "stream",
            """
            The rows in a SQLMesh environment, read on demand. Close the stream. A later
            {@code SQLException} arrives as the cause of an {@code IllegalStateException}.

            <p>The driver fetches all rows first, unless a DuckDB connection has the property
            {@code jdbc_stream_results=true}, or a PostgreSQL one has auto-commit off.\
            """)
        .addStatement("$T statement = statement(connection, sql)", Statement.class)
        .addStatement("$T rows", ResultSet.class)
        .beginControlFlow("try")
        .addStatement("statement.setFetchSize($L)", FETCH_SIZE)
        .addStatement("rows = execute(statement, sql)")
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

  private static MethodSpec.Builder fetch(TypeName returned, String name, String javadoc) {
    return shown(returned, name, javadoc)
        .addParameter(Connection.class, "connection")
        .addParameter(String.class, "environment")
        .addException(SQLException.class)
        .addStatement("$T sql = select(connection, environment)", String.class);
  }
}
