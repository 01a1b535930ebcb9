package dev.grainline.processor.lower;

import static dev.grainline.internal.sqltree.Exprs.table;

import dev.grainline.OnFail;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Hole;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What any target does for one model.
 *
 * @param steps each after those that it reads; none for a source
 */
public record Build(List<TableStep> steps, List<RuleTest> tests) {

  /**
   * One table to fill.
   *
   * @param companion null for the model's own table
   * @param kind how the query's rows go into the table
   * @param query null for the text of the model's seed
   */
  public record TableStep(
      TableName table,
      @Nullable Companion companion,
      Kind kind,
      List<Column> columns,
      @Nullable Select query) {}

  /**
   * A rule, which holds if its query finds no row.
   *
   * @param table the one to test, once it is filled
   * @param afterwards whether the query names that table, and can run at any later time
   */
  public record RuleTest(Rule rule, TableName table, boolean afterwards, Select offenders) {}

  /** {@code afterwards} picks the rules that the target cannot run while it builds the model. */
  public static Build of(SqlDialect dialect, Model model, Predicate<Rule> afterwards) {
    return new Build(
        model.relation().isForeign() ? List.of() : steps(dialect, model),
        model.rules().stream()
            .filter(rule -> rule.onFail() != OnFail.QUARANTINE)
            .map(rule -> test(dialect, model, rule, afterwards.test(rule)))
            .toList());
  }

  /** What must hold for a stateful model's table, whatever its gate let through. */
  public static List<RuleTest> ofAccumulated(SqlDialect dialect, Model model) {
    Expr rows = new Hole.ThisTable();
    Rule key = new Rule("stored_grain", new Claim.OnePerGrain(), OnFail.BLOCK, model.origin());
    boolean history = model.relation().history();
    RuleTest unique =
        new RuleTest(
            key,
            model.name(),
            false,
            key.claim().match(new Offenders(dialect, model, rows, rows, history)));
    return Stream.concat(Stream.of(unique), ofVersions(dialect, model).stream()).toList();
  }

  /** Those of them that only a history has. */
  public static List<RuleTest> ofVersions(SqlDialect dialect, Model model) {
    if (!(model.kind() instanceof Kind.History history)) {
      return List.of();
    }
    List<RuleTest> tests = new ArrayList<>();
    tests.add(
        ofTable(
            model,
            "versions",
            OnFail.BLOCK,
            VersionOrder.of(dialect, model.relation(), new Hole.ThisTable(), List.of()).faults()));
    if (history.observedAt() != null) {
      tests.add(
          ofTable(
              model,
              "late_snapshot",
              OnFail.WARN,
              new Observations(dialect, model, history).contradictions()));
    }
    return tests;
  }

  private static RuleTest ofTable(Model model, String name, OnFail onFail, Select offenders) {
    return new RuleTest(
        new Rule(name, new Claim.OnePerGrain(), onFail, model.origin()),
        model.name(),
        false,
        offenders);
  }

  private static List<TableStep> steps(SqlDialect dialect, Model model) {
    List<Column> columns = model.relation().columns();
    if (model.body() instanceof Body.SeedFile seed && seed.isPlainText()) {
      return List.of(new TableStep(model.name(), null, model.kind(), columns, null));
    }
    List<TableStep> steps = new ArrayList<>();
    if (model.body() instanceof Body.SeedFile) {
      List<Column> texts =
          columns.stream()
              .map(column -> new Column(column.name(), column.path(), ColumnType.Scalar.TEXT))
              .toList();
      steps.add(companion(model, Companion.TEXT, new Kind.Full(), texts, null));
    }
    if (model.quarantines()) {
      boolean alike = Rejected.timeColumn(model) != null || model.kind() instanceof Kind.AsView;
      steps.add(
          companion(
              model,
              Companion.REJECTED,
              alike ? model.kind() : new Kind.Full(),
              Rejected.relation(model).columns(),
              new ModelQuery(dialect, model, Slice.REJECTED).select()));
    }
    Select rows = new ModelQuery(dialect, model, Slice.KEPT).select();
    if (model.kind().isStateful()) {
      steps.add(companion(model, Companion.STAGED, new Kind.Full(), columns, rows));
      rows =
          Select.columns(
              columns.stream().map(Column::name).toList(),
              table(Companion.STAGED.of(model.home())),
              "staged");
    }
    steps.add(new TableStep(model.name(), null, model.kind(), columns, rows));
    return steps;
  }

  private static TableStep companion(
      Model model, Companion companion, Kind kind, List<Column> columns, @Nullable Select query) {
    return new TableStep(companion.of(model.home()), companion, kind, columns, query);
  }

  private static RuleTest test(SqlDialect dialect, Model model, Rule rule, boolean afterwards) {
    boolean atGate = model.kind().isStateful() && !afterwards && !needsAccumulatedRows(model, rule);
    Expr rows = afterwards ? table(model.name()) : new Hole.ThisTable();
    Expr whole = model.kind() instanceof Kind.ByTime ? table(model.name()) : rows;
    return new RuleTest(
        rule,
        atGate ? Companion.STAGED.of(model.home()) : model.name(),
        afterwards,
        rule.claim()
            .match(
                new Offenders(dialect, model, rows, whole, model.relation().history() && !atGate)));
  }

  private static boolean needsAccumulatedRows(Model model, Rule rule) {
    return rule.tables().contains(model.name())
        || (rule.claim() instanceof Claim.FindsNothing audit && audit.readsValidity());
  }
}
