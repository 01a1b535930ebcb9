package dev.grainline.processor.javagen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Relation;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The source of the class that {@code @JdbcReader} asks for. */
public final class ReaderSource {
  public static final String SUFFIX = "Table";

  private final Relation relation;
  private final Function<String, ClassName> classes;
  private final ClassName columns;
  private final ValueReaders values;
  private final NameAllocator constants = new NameAllocator();

  /** {@code classes} finds a record or an enum by its qualified name. */
  public ReaderSource(Relation relation, Function<String, ClassName> classes) {
    this.relation = relation;
    this.classes = classes;
    this.columns = nameOf(classes.apply(relation.record())).nestedClass("Columns");
    this.values = new ValueReaders(classes);
    relation
        .readableColumns()
        .forEach(column -> constants.newName(column.name().toUpperCase(Locale.ROOT), column));
  }

  public static ClassName nameOf(ClassName record) {
    return ClassName.get(record.packageName(), record.simpleName() + SUFFIX);
  }

  /** For a record with an error, so that code which mentions the class adds no second one. */
  public static String placeholder(ClassName record) {
    TypeSpec.Builder reader =
        uninstantiable(nameOf(record).simpleName()).addModifiers(Modifier.PUBLIC);
    for (String name : List.of("Columns", "Fields", "Field", "ListField", "Filter", "Query")) {
      TypeSpec.Builder nested = uninstantiable(name).addModifiers(Modifier.PUBLIC, Modifier.STATIC);
      reader.addType(
          (name.endsWith("Field") ? nested.addTypeVariable(TypeVariableName.get("T")) : nested)
              .build());
    }
    return GeneratedFile.text(record, reader);
  }

  public String text(RowShape.NestedRecord shape, boolean isPublic) {
    ClassName record = classes.apply(relation.record());
    ReaderNames nested =
        ReaderNames.of(
            nameOf(record), shape.all().flatMap(ReaderSource::userType).map(classes).toList());
    QueryClass query = new QueryClass(nested, relation, record);
    TypeSpec.Builder names =
        uninstantiable(columns.simpleName())
            .addJavadoc("The names of the columns.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC);
    relation
        .readableColumns()
        .forEach(column -> names.addField(constant(constants.get(column), column.name()).build()));
    TypeSpec.Builder reader =
        uninstantiable(nameOf(record).simpleName())
            .addJavadoc("Reads $L as {@link $T} records.\n", relation.name(), record)
            .addAnnotation(GeneratedFile.NO_WARNINGS)
            .addField(
                constant("NAME", relation.name().toString())
                    .addJavadoc("The table's name in production.\n")
                    .build())
            .addType(names.build())
            .addTypes(new Filters(nested, relation, classes).types(constants::get))
            .addType(query.type())
            .addMethod(read(shape))
            .addMethods(TableQueries.of(relation, shape, query, constants::get, classes))
            .addMethods(values.methods());
    if (shape.all().anyMatch(part -> part instanceof RowShape.Leaf leaf && leaf.primitive())) {
      reader.addMethod(required());
    }
    return GeneratedFile.text(record, isPublic ? reader.addModifiers(Modifier.PUBLIC) : reader);
  }

  private static Stream<String> userType(RowShape shape) {
    if (shape instanceof RowShape.Leaf leaf) {
      return leaf.column().type().held().element() instanceof ColumnType.Enumerated type
          ? Stream.of(type.javaName())
          : Stream.of();
    }
    return Stream.of(((RowShape.NestedRecord) shape).record());
  }

  private MethodSpec read(RowShape.NestedRecord shape) {
    MethodSpec.Builder read =
        MethodSpec.methodBuilder("read")
            .addJavadoc("The current row. Its columns are found by name.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(classes.apply(shape.record()))
            .addParameter(ResultSet.class, "row")
            .addException(SQLException.class);
    if (relation.columns().stream().map(Column::type).anyMatch(ValueReaders::dependsOnDriver)) {
      read.addStatement(
          "$T engine = row.getStatement().getConnection().getMetaData().getDatabaseProductName()",
          String.class);
    }
    return read.addCode("return $L;\n", value(shape)).build();
  }

  private CodeBlock value(RowShape shape) {
    if (shape instanceof RowShape.Leaf leaf) {
      CodeBlock name = name(leaf.column());
      CodeBlock value =
          values.call(leaf.column().type(), "row", CodeBlock.of("row.findColumn($L)", name));
      return leaf.primitive() ? CodeBlock.of("required($L, $L)", value, name) : value;
    }
    RowShape.NestedRecord group = (RowShape.NestedRecord) shape;
    CodeBlock record =
        CodeBlock.of(
            "new $T(\n$>$>$L)$<$<",
            classes.apply(group.record()),
            group.parts().stream().map(this::value).collect(CodeBlock.joining(",\n")));
    return group.witnesses().isEmpty()
        ? record
        : CodeBlock.of(
            "$L ? null : $L",
            group.witnesses().stream()
                .map(column -> CodeBlock.of("row.getString($L) == null", name(column)))
                .collect(CodeBlock.joining("$W&& ")),
            record);
  }

  private CodeBlock name(Column column) {
    return CodeBlock.of("$T.$L", columns, constants.get(column));
  }

  private static MethodSpec required() {
    TypeVariableName type = TypeVariableName.get("T");
    return MethodSpec.methodBuilder("required")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .addTypeVariable(type)
        .returns(type)
        .addParameter(type, "value")
        .addParameter(String.class, "column")
        .addException(SQLException.class)
        .beginControlFlow("if (value == null)")
        .addStatement(
            "throw new $T(NAME + $S + column + $S)",
            SQLDataException.class,
            ".",
            " is NULL, and its component is a primitive. Box the component, or leave out such"
                + " rows.")
        .endControlFlow()
        .addStatement("return value")
        .build();
  }

  private static FieldSpec.Builder constant(String name, String value) {
    return FieldSpec.builder(String.class, name, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .initializer("$S", value);
  }

  private static TypeSpec.Builder uninstantiable(String name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
  }
}
