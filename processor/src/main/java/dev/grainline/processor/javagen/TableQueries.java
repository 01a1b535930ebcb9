package dev.grainline.processor.javagen;

import static dev.grainline.internal.sqltree.Quoting.identifier;
import static dev.grainline.processor.javagen.Members.code;
import static dev.grainline.processor.javagen.Members.named;
import static dev.grainline.processor.javagen.Members.shown;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The methods of a reader that name its table and query it. */
final class TableQueries {
  private TableQueries() {}

  static List<MethodSpec> of(
      Relation relation,
      RowShape shape,
      QueryClass query,
      Function<Column, String> constants,
      Function<String, ClassName> classes) {
    String rows = relation.history() ? "The current version of each row" : "All rows";
    List<MethodSpec> methods = new ArrayList<>(List.of(name(relation.name()), query.start(rows)));
    for (MethodSpec fetch : List.of(query.list(), query.stream())) {
      methods.add(inProduction(fetch).addModifiers(Modifier.STATIC).build());
      methods.add(whole(fetch, rows));
    }
    if (!relation.grain().isEmpty()
        && relation.grain().stream()
            .noneMatch(
                name ->
                    relation.column(name).type() instanceof ColumnType.ListOf
                        || !OpaqueFilters.hasField(relation.column(name)))) {
      methods.addAll(find(relation, shape, query.record(), query.names(), constants, classes));
    }
    return methods;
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
            (table.catalog() == null ? "" : identifier(table.catalog()) + ".")
                + '"'
                + table.schema(),
            "prod",
            "",
            "__",
            "\"." + identifier(table.table()))
        .build();
  }

  private static MethodSpec whole(MethodSpec ofQuery, String rows) {
    return query(ofQuery.name(), ofQuery.returnType())
        .addJavadoc("$L in a SQLMesh environment, in no set order. See {@link #query()}.\n", rows)
        .addParameter(String.class, "environment")
        .addStatement("return query().$N(connection, environment)", ofQuery)
        .build();
  }

  private static List<MethodSpec> find(
      Relation relation,
      RowShape shape,
      ClassName record,
      ReaderNames names,
      Function<Column, String> constants,
      Function<String, ClassName> classes) {
    NameAllocator taken = new NameAllocator();
    Stream.of("connection", "environment", "found", "NAME", names.fields().simpleName())
        .forEach(taken::newName);
    List<ParameterSpec> key = new ArrayList<>();
    CodeBlock.Builder filters = CodeBlock.builder();
    for (String name : relation.grain()) {
      Column column = relation.column(name);
      TypeName type = JavaTypes.of(column.type(), classes);
      boolean primitive = shape.all().anyMatch(new RowShape.Leaf(column, true)::equals);
      ParameterSpec part = named(primitive ? type.unbox() : type, taken.newName(column.path()));
      key.add(part);
      filters.add(".where($T.$L.is($N))", names.fields(), constants.apply(column), part);
    }
    TypeName returned = ParameterizedTypeName.get(ClassName.get(Optional.class), record);
    String javadoc =
        (relation.history() ? "The current version of the row" : "The row")
            + " with this grain, in $L.\n";
    return List.of(
        query("find", returned)
            .addJavadoc(javadoc, "production")
            .addParameters(key)
            .addStatement(
                "return find(connection, $L, $S)",
                key.stream().map(ParameterSpec::name).collect(joining(", ")),
                "prod")
            .build(),
        query("find", returned)
            .addJavadoc(javadoc, "a SQLMesh environment")
            .addParameters(key)
            .addParameter(String.class, "environment")
            .addCode(
                code(
                    """
                    $T found = query()$L.list(connection, environment);
                    if (found.size() > 1) {
                      throw new $SQLDataException:T(NAME + " has " + found.size() + " rows with this key, so its grain is broken. Read them with query().");
                    }
                    return found.stream().findFirst();
                    """,
                    JavaTypes.listOf(record),
                    filters.build()))
            .build());
  }

  static MethodSpec.Builder inProduction(MethodSpec query) {
    return shown(
            query.returnType(),
            query.name(),
            "{@link #" + query.name() + "(Connection, String)} in production.")
        .addParameter(Connection.class, "connection")
        .addException(SQLException.class)
        .addStatement("return $N(connection, $S)", query, "prod");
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
