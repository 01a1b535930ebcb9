package dev.grainline.processor.sqlmesh.checks;

import static dev.grainline.internal.dialect.EngineTrait.HAS_DESCRIBE;
import static dev.grainline.internal.dialect.EngineTrait.PERCENT_MARKS_PARAMETERS;

import dev.grainline.Dialect;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import java.util.regex.Pattern;

/** SQLMesh parses each column's name as SQL to learn a table's shape, and misreads some. */
final class MisreadColumns {
  /** It takes these for another name, and then cannot lint or expand the queries that read them. */
  private static final Pattern MISREAD =
      Pattern.compile("^(?:[$:?%'\" ]|[bx]').*|.*(?:;|--|/\\*).*|.*[ {]$");

  private static final Pattern FATAL = Pattern.compile("\\? *\\p{L}.*");
  private static final Pattern FATAL_WITH_PERCENT = Pattern.compile("[?%] *\\p{L}.*");

  private MisreadColumns() {}

  static void check(Model model, Dialect dialect, Findings findings) {
    // An input's names are not the user's to choose, so only those that stop the load are refused.
    boolean chosen = model.body() instanceof Body.Mapping || model.body() instanceof Body.FreeQuery;
    Pattern refused =
        chosen ? MISREAD : PERCENT_MARKS_PARAMETERS.on(dialect) ? FATAL_WITH_PERCENT : FATAL;
    for (Column column : model.relation().columns()) {
      if (refused.matcher(column.name()).matches()) {
        findings.add(
            Problem.BAD_NAME,
            model.originOf(column.name()),
            column.name(),
            "a column",
            "SQLMesh reads it as SQL. Start it with a letter, end it with a letter or digit, and"
                + " leave out ;, -- and /*");
      } else if (column.name().startsWith("#") && isDescribed(model, dialect)) {
        findings.add(
            Problem.BAD_NAME,
            model.originOf(column.name()),
            column.name(),
            "a column",
            "SQLMesh takes # for the end of a table's columns, and would load neither this one nor"
                + " those after it. Start it with a letter");
      }
    }
  }

  /** Whether SQLMesh asks DESCRIBE for the columns that it loads. */
  private static boolean isDescribed(Model model, Dialect dialect) {
    return HAS_DESCRIBE.on(dialect)
        && !model.relation().isForeign()
        && !(model.kind() instanceof Kind.AsView);
  }
}
