package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.raw;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.types.FileColumn;
import dev.grainline.internal.types.FileFormat;
import dev.grainline.internal.types.FileShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads a model's files through a macro, so that a project holds each reader's SQL once. */
record FileReaders(SqlDialect.FileAccess access, FileShape file) {

  /** The SQL stands in the macros' own file, since SQLMesh versions nothing that a macro opens. */
  String withReaders(String macros) {
    return Stream.of(FileFormat.values())
        .map(
            format ->
                "\n\nGRAINLINE_%s = r\"\"\"\n%s\"\"\"\n"
                    .formatted(format.name(), access.reader(format)))
        .collect(joining("", macros, ""));
  }

  /** A query with the rows that {@link SqlDialect.FileAccess#rows} gives for the same arguments. */
  Expr call(Expr path) {
    List<String> arguments = new ArrayList<>();
    file.columns().stream().map(this::argument).forEach(arguments::add);
    access.options(file.layout()).forEach((name, value) -> arguments.add(name + " := " + value));
    Expr macro = raw("@grainline_" + file.format().name().toLowerCase(Locale.ROOT) + "(");
    List<Expr> pieces = new ArrayList<>(List.of(macro, new Expr.NewLine(), raw("  "), path));
    arguments.forEach(
        argument -> pieces.addAll(List.of(raw(","), new Expr.NewLine(), raw("  " + argument))));
    pieces.addAll(List.of(new Expr.NewLine(), raw(")")));
    return new Expr.User(pieces);
  }

  private String argument(FileColumn column) {
    boolean same = column.form() == FileColumn.Form.EXACT && file.format() != FileFormat.JSON;
    return Quoting.literal(
        (same ? FileColumn.Form.TEXT : column.form()).word() + ":" + column.name());
  }
}
