package dev.grainline.processor.usersql;

import dev.grainline.Dialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Grouping;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Sets;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.binding.Engine;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.facts.Doubt;
import dev.grainline.processor.usersql.facts.Scope;
import dev.grainline.processor.usersql.intervals.Timeline;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The surroundings of one walk over a syntax tree, and what the walk notices on its way. */
public final class Analysis {
  /** The schema of the table that stands in for {@code @this_model}. */
  public static final String THIS_SCHEMA = "grainline_this";

  public final SqlText text;
  public final SqlContext context;
  public final Engine engine;
  public final Dialect dialect;
  public final Rows.Ids ids;
  public final Timeline timeline;

  public final List<Unknown> unknown = new ArrayList<>();
  public final List<TableUse> tables = new ArrayList<>();
  public final List<RowUse> rowUses = new ArrayList<>();

  public final List<ComparedValue> comparisons = new ArrayList<>();
  public final List<Rewrite.Splice> aliases = new ArrayList<>();
  public final List<Finding> errors = new ArrayList<>();

  public final Set<UserSql.Trait> traits = EnumSet.noneOf(UserSql.Trait.class);

  /** The CTEs whose bodies the walk is in, innermost first. */
  public final Deque<Scope.VisibleCte> insideCtes = new ArrayDeque<>();

  /** Every {@code schema.table.column} that the text names. */
  public final Set<String> columnsRead = new TreeSet<>();

  /** Those that a join, a filter, a group or a sort key is computed from. */
  public final Set<String> decisive = new TreeSet<>();

  /** Where the names stand that the walk has resolved. */
  public final Set<Integer> resolvedNames = new HashSet<>();

  /** Those of the doubts that are about a value which decides what rows there are. */
  public final Set<Integer> used = new HashSet<>();

  /** The formulas of the conditions that the walk has passed. */
  public final List<String> filters = new ArrayList<>();

  private final List<Doubt> doubts = new ArrayList<>();

  /** False once something was met whose columns or rows are not understood. */
  public boolean understood = true;

  /** The binder copies an item wherever its alias is used, so a few aliases can mean billions. */
  public double aliasUses;

  private final Rewrite parsed;
  private final boolean hasMacros;

  /** A name that means nothing; {@code certain} if DuckDB's binder would not look at it. */
  public record Unknown(
      Problem problem, String name, int offset, List<String> candidates, boolean certain) {}

  public record TableUse(TableName written, Relation relation, int offset) {}

  /** A value of the enclosing {@link RowScope}. */
  public record RowUse(int start, int end, RowScope.Found found) {}

  /** A value that is compared with whatever stands at the offset. */
  public record ComparedValue(Datum value, int offset, boolean otherIsCast) {}

  Analysis(
      SqlText text,
      Rewrite parsed,
      SqlContext context,
      Engine engine,
      Dialect dialect,
      Rows.Ids ids) {
    this.text = text;
    this.parsed = parsed;
    this.hasMacros = text.code().stream().anyMatch(token -> token.type() == Token.Type.MACRO);
    this.context = context;
    this.engine = engine;
    this.dialect = dialect;
    this.ids = ids;
    this.timeline = new Timeline(this, context.intervals());
  }

  /** Where the node stands in the user's text. */
  public int offset(Node node) {
    return parsed.fromBytes(Math.max(0, node.position()));
  }

  public Origin at(Node node) {
    return text.at(offset(node));
  }

  /** The macro that a constant stands in for. */
  public Optional<String> macroAt(Node node) {
    return Optional.of(node)
        .filter(
            constant -> constant.is("class", "CONSTANT") && constant.position() >= 0 && hasMacros)
        .map(constant -> text.namePart(offset(constant), 0))
        .filter(token -> token.type() == Token.Type.MACRO)
        .map(token -> token.text().toLowerCase(Locale.ROOT));
  }

  public Set<String> keyedTables() {
    return Grouping.keyedTables(tables.stream().map(TableUse::relation));
  }

  /** Gives the number by which values refer to the doubt. */
  public int note(Doubt doubt) {
    doubts.add(doubt);
    return doubts.size() - 1;
  }

  /** The doubts that reach the result; all, where it is not known which do. */
  CheckedSql.Reservations doubtsAbout(List<Datum> result) {
    Set<Integer> reaching = Sets.union(used, Trace.of("", result).notes());
    return new CheckedSql.Reservations(
        IntStream.range(0, doubts.size())
            .filter(note -> !understood || reaching.contains(note))
            .mapToObj(doubts::get)
            .toList(),
        timeline.verdict(),
        timeline.gatherings.windowsOfRow);
  }

  public void unknown(Problem problem, String name, int offset, List<String> candidates) {
    unknown.add(new Unknown(problem, name, offset, candidates, false));
    understood = false;
  }

  public void error(Problem problem, Node at, Object... arguments) {
    errors.add(Finding.of(problem, text.at(offset(at)), arguments));
  }
}
