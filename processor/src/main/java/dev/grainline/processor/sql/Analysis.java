package dev.grainline.processor.sql;

import dev.grainline.Dialect;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.model.UserSql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The surroundings of one walk over a syntax tree, and what the walk notices on its way. */
final class Analysis {
  /** The schema of the table that stands in for {@code @this_model}. */
  static final String THIS_SCHEMA = "grainline_this";

  final SqlText text;
  final SqlContext context;
  final Engine engine;
  final Dialect dialect;
  final Rows.Ids ids;

  final List<Unknown> unknown = new ArrayList<>();
  final List<TableUse> tables = new ArrayList<>();
  final List<RowUse> rowUses = new ArrayList<>();
  final List<DoubtfulSum> sums = new ArrayList<>();
  final List<Comparison> comparisons = new ArrayList<>();
  final List<Rewrite.Edit> aliases = new ArrayList<>();
  final List<Finding> errors = new ArrayList<>();

  final Set<UserSql.Trait> traits = EnumSet.noneOf(UserSql.Trait.class);

  /** The CTEs whose bodies the walk is in, innermost first. */
  final Deque<Scope.Cte> insideCtes = new ArrayDeque<>();

  /** Every {@code schema.table.column} that the text names. */
  final Set<String> columnsRead = new TreeSet<>();

  /** False once something was met whose columns or rows are not understood. */
  boolean understood = true;

  /** The binder copies an item wherever its alias is used, so a few aliases can mean billions. */
  double aliasUses;

  private final Rewrite parsed;

  /** A name that means nothing; {@code certain} if DuckDB's binder would not look at it. */
  record Unknown(
      Problem problem, String name, int offset, List<String> candidates, boolean certain) {}

  record TableUse(TableName written, Relation relation, int offset) {}

  /** A value of the enclosing {@link RowScope}. */
  record RowUse(int start, int end, RowScope.Found found) {}

  /** A value that is compared with whatever stands at the offset. */
  record Comparison(Datum value, int offset, boolean otherIsCast) {}

  Analysis(
      SqlText text,
      Rewrite parsed,
      SqlContext context,
      Engine engine,
      Dialect dialect,
      Rows.Ids ids) {
    this.text = text;
    this.parsed = parsed;
    this.context = context;
    this.engine = engine;
    this.dialect = dialect;
    this.ids = ids;
  }

  /** Where the node stands in the user's text. */
  int offset(Node node) {
    return parsed.fromBytes(Math.max(0, node.position()));
  }

  void unknown(Problem problem, String name, int offset, List<String> candidates) {
    unknown.add(new Unknown(problem, name, offset, candidates, false));
    understood = false;
  }

  void error(Problem problem, Node at, Object... arguments) {
    errors.add(Finding.of(problem, text.at(offset(at)), arguments));
  }
}
