package dev.grainline.processor.dbt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.sqltree.Spelling;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.FileShape;
import dev.grainline.internal.types.Moment;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.usersql.MomentNames;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Prints SQL with Jinja in its holes.
 *
 * @param files gains the macros that the SQL calls
 * @param owner null for SQL that is no model's
 * @param own spellings for some tables, in place of their usual ones
 * @param mentions whether the SQL may name a column; a source's other columns are left as they are
 */
record DbtSpelling(
    Nodes nodes,
    Map<String, String> files,
    @Nullable Model owner,
    Expr thisTable,
    Map<TableName, Expr> own,
    Predicate<String> mentions)
    implements Spelling {
  /** The variable that holds the range being loaded. */
  static final String RANGE = "loading";

  static DbtSpelling of(Nodes nodes, Map<String, String> files, @Nullable Model model) {
    return new DbtSpelling(nodes, files, model, Jinja.code("this"), Map.of(), column -> false);
  }

  Model model() {
    return requireNonNull(owner);
  }

  DbtSpelling about(Expr table) {
    return new DbtSpelling(nodes, files, owner, table, own, mentions);
  }

  DbtSpelling with(TableName name, Expr spelling) {
    return new DbtSpelling(nodes, files, owner, thisTable, Map.of(name, spelling), mentions);
  }

  /** As a template. */
  String print(Select query) {
    Set<String> words =
        Set.copyOf(List.of(printer().print(query).toLowerCase(Locale.ROOT).split("\\W+", -1)));
    return template(
        new DbtSpelling(
                nodes,
                files,
                owner,
                thisTable,
                own,
                column ->
                    words.contains(column.toLowerCase(Locale.ROOT)) || !column.matches("\\w+"))
            .printer()
            .aliasing()
            .print(query));
  }

  String template(String sql) {
    return Jinja.template(Backslashes.hidden(nodes.settings.dialect(), sql));
  }

  private String expression(String sql) {
    return Jinja.expression(Backslashes.hidden(nodes.settings.dialect(), sql));
  }

  SqlPrinter printer() {
    return new SqlPrinter(nodes.dialect::type, hole -> hole.in(this));
  }

  @Override
  public Expr table(TableName name) {
    return read(name, false);
  }

  @Override
  public Expr namedTable(Hole.NamedTable table) {
    return table.isAlone()
        ? read(table.name(), true)
        : own.getOrDefault(table.name(), Jinja.code(nodes.call(table.name())));
  }

  /** Only the engine knows the real types of a source's columns. */
  private Expr read(TableName name, boolean needsAlias) {
    Relation source = nodes.relation(name).filter(Relation::isForeign).orElse(null);
    if (source == null) {
      return own.getOrDefault(name, Jinja.code(nodes.call(name)));
    }
    // A mapping reads either kind of timestamp, and filters the bare column so that its index
    // serves.
    boolean isMapped =
        !needsAlias
            && owner != null
            && owner.body() instanceof Body.Mapping mapping
            && mapping.branches().stream().anyMatch(branch -> branch.input().name().equals(name));
    String columns =
        source.columns().stream()
            .filter(column -> mentions.test(column.name()) && !column.type().isJson())
            .map(
                column ->
                    Jinja.string(column.name())
                        + ": "
                        + Jinja.string(
                            nodes.dialect.type(column.type())
                                + (column.type().element() == ColumnType.Scalar.WALL_CLOCK
                                    ? " local"
                                    : isMapped && column.type() == ColumnType.Scalar.INSTANT
                                        ? " either"
                                        : "")))
            .collect(joining(", "));
    MacroSource.SOURCE.addTo(files, nodes.dialect);
    return Jinja.code(
        "gl_source("
            + nodes.call(name)
            + ", {"
            + columns
            + "}"
            + (needsAlias ? ", 'source')" : ")"));
  }

  @Override
  public Expr time(Moment moment) {
    return Jinja.code(
        "gl_time("
            + Jinja.string(MomentNames.of(moment))
            + (moment.edge() == Moment.Edge.RUN ? ")" : ", " + RANGE + ")"));
  }

  @Override
  public Expr variable(String name, Expr fallback) {
    return Jinja.code(
        "gl_var(" + Jinja.string(name) + ", " + expression(printer().oneLine(fallback)) + ")");
  }

  @Override
  public Expr macro(String name) {
    throw new IllegalStateException("The checks refuse the macro " + name);
  }

  /** The reader's SQL is long, so it goes into a macro of its own. */
  @Override
  public Expr fileRows(Expr path, FileShape file) {
    String name = "read_" + DbtNames.model(model().name());
    define(
        "files/" + name,
        "gl_" + name + "(path)",
        "The raw rows of the files of " + model().name() + ".",
        "(\n" + nodes.dialect.files().orElseThrow().rows(Jinja.code("path"), file) + "\n)");
    return Jinja.code(
        "gl_" + name + "(" + expression(printer().oneLine(printer().asOperand(path))) + ")");
  }

  @Override
  public Expr call(Routine routine, List<Expr> arguments) {
    String name = "gl_" + routine.name();
    if (!files.containsKey(MacroSource.path(name))) {
      if (routine.isShort()) {
        return routine.body().apply(arguments);
      }
      SqlPrinter printer = printer();
      define(
          name,
          name + "(" + String.join(", ", routine.parameters()) + ")",
          routine.purpose(),
          printer.print(
              printer.asOperand(
                  routine.body().apply(routine.parameters().stream().map(Jinja::code).toList())),
              ""));
    }
    return Jinja.code(
        name
            + arguments.stream()
                .map(argument -> expression(printer().print(printer().asOperand(argument), "")))
                .collect(joining(", ", "(", ")")));
  }

  private void define(String file, String signature, String purpose, String sql) {
    files.put(
        MacroSource.path(file),
        "{# "
            + purpose.replaceAll("[#{}%\\p{Cntrl}]", "_")
            + " #}\n{% macro "
            + signature
            + " -%}\n"
            + template(sql)
            + "\n{%- endmacro %}\n");
  }

  @Override
  public Expr asDeclared(Expr column, ColumnType type) {
    return column;
  }
}
