package dev.grainline.processor.sqlmesh;

import static dev.grainline.internal.sqltree.Exprs.raw;
import static java.util.stream.Collectors.joining;

import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Routine;
import dev.grainline.internal.sqltree.SqlPrinter;
import dev.grainline.processor.format.Fingerprint;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Defines each routine as a macro, once for a project. Each has a file of its own: two branches
 * that start to use different ones then merge, and SQLMesh versions a model with only those it
 * calls.
 */
final class ProjectMacros {
  private static final Pattern PARAMETER = Pattern.compile("\u0000(\\w+)\u0000");

  private final Map<String, Optional<String>> sources = new ConcurrentHashMap<>();

  private final Map<MacroFile, String> filled = new ConcurrentHashMap<>();

  /** Adds a file whose text is costly to fill in, and the same for the whole project. */
  void add(MacroFile macro, Map<String, String> files, UnaryOperator<String> fill) {
    files.put(macro.path(), filled.computeIfAbsent(macro, unused -> fill.apply(macro.source())));
  }

  static String name(Routine routine) {
    return "gl_" + routine.name();
  }

  /** Adds the macro's file, unless the routine is as short as a call would be. */
  boolean define(Routine routine, SqlMeshSpelling spelling) {
    Optional<String> source =
        sources.computeIfAbsent(routine.name(), unused -> source(routine, spelling));
    source.ifPresent(
        text -> spelling.files().put("macros/grainline/" + name(routine) + ".py", text));
    return source.isPresent();
  }

  /** The text as a Python literal that is a format for the {@code %} operator. */
  static String format(String sql) {
    String escaped = python(sql).replace("%", "%%");
    return "\"\"\"\n" + PARAMETER.matcher(escaped).replaceAll("%($1)s") + "\n\"\"\"";
  }

  /** What {@link #format} turns into the value of that name. No other SQL holds a NUL. */
  static Expr parameter(String name) {
    return raw("\u0000" + name + "\u0000");
  }

  private static Optional<String> source(Routine routine, SqlMeshSpelling spelling) {
    List<Expr> parameters = routine.parameters().stream().map(ProjectMacros::parameter).toList();
    Expr body = routine.body().apply(parameters);
    if (routine.isShort()) {
      return Optional.empty();
    }
    SqlPrinter printer = spelling.at(SqlMeshSpelling.Site.WITHOUT_MACROS).printer();
    String sql = printer.print(printer.asOperand(body), "");
    String names = String.join(", ", routine.parameters());
    return Optional.of(
        """
        from sqlglot import exp
        from sqlmesh import macro


        @macro()
        def %1$s(evaluator, %2$s):
            \"""%3$s\"""
            # To load the project, SQLMesh needs only the arguments and a name for this version.
            if evaluator.runtime_stage == "loading" and not getattr(evaluator, "_snapshots", True):
                return exp.Anonymous(this="%1$s_%4$s", expressions=[%2$s])
            sql = %5$s
            given = {%6$s}
            return sql %% {name: exp.paren(part).sql(evaluator.dialect) for name, part in given.items()}
        """
            .formatted(
                name(routine),
                names,
                python(routine.purpose()).replaceAll("\\p{Cntrl}", " "),
                Fingerprint.sha256(sql).substring(0, 8),
                format(sql),
                routine.parameters().stream()
                    .map(name -> "\"%1$s\": %1$s".formatted(name))
                    .collect(joining(", "))));
  }

  private static String python(String text) {
    return text.replace("\\", "\\\\").replace("\"\"", "\"\\\"");
  }
}
