package dev.grainline.processor.runner;

import static dev.grainline.internal.sqltree.Exprs.table;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.grainline.OnFail;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.lower.LoadInterval;
import dev.grainline.processor.lower.Refill;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some models of a project in a database, run after run. */
public final class Simulation {
  private static final int SHOWN_ROWS = 5;
  private static final Pattern OUR_FAILURE =
      Pattern.compile("[\\w.@$]+ is (?:not a valid .*|NULL, so the row belongs to no interval)");
  private static final Pattern NOT_UNDERSTOOD =
      Pattern.compile("(?:Parser|Catalog|Binder) Error: .*");
  private static final List<String> OWN_MERGE =
      List.of(
          "when_matched",
          "merge_filter",
          "execution_time_as_valid_from",
          "updated_at_as_valid_from");

  private final Sandbox sandbox;
  private final Needs needs;
  private final List<Model> models;
  private final Map<TableName, Build> builds = new HashMap<>();
  private final Map<TableName, LocalDateTime> loadedUntil = new HashMap<>();
  private final Map<TableName, String> obstacles = new HashMap<>();

  public Simulation(Sandbox sandbox, Needs needs, Collection<Model> wanted) {
    this.sandbox = sandbox;
    this.needs = needs;
    this.models = needs.inOrder(wanted);
    models.forEach(model -> builds.put(model.name(), lowered(model)));
  }

  /** Of a history's own tests it keeps the warnings; the others watch over a target's merge. */
  private Build lowered(Model model) {
    Build build =
        Build.of(sandbox.dialect(), model, rule -> needs.graph().runsAfterwards(model, rule));
    Stream<Build.RuleTest> warnings =
        Build.ofVersions(sandbox.dialect(), model).stream()
            .filter(test -> test.rule().onFail() == OnFail.WARN);
    return new Build(build.steps(), Stream.concat(build.tests().stream(), warnings).toList());
  }

  /** They are all empty. */
  public void createTables() throws SQLException {
    Set<TableName> read = models.stream().flatMap(needs::awaited).collect(toSet());
    for (Relation relation : needs.warehouse().upstream()) {
      if (read.contains(relation.name()) || needs.given().contains(relation.name())) {
        sandbox.createTable(relation.name(), relation.readableColumns());
      }
    }
    for (Model model : models) {
      create(model);
    }
  }

  public boolean has(TableName model) {
    return builds.containsKey(model);
  }

  /** Why the model cannot be built here, if a run has shown that. */
  public Optional<String> obstacle(Model model) {
    return Optional.ofNullable(obstacles.get(model.name()));
  }

  /** The first reason of any model. */
  public Optional<String> anyObstacle() {
    return models.stream().flatMap(model -> obstacle(model).stream()).findFirst();
  }

  /** The first time after the given one at which every model has something to load. */
  public LocalDateTime nextDue(LocalDateTime time) {
    return models.stream()
        .map(model -> LoadedRange.nextDue(model, time))
        .max(Comparator.naturalOrder())
        .orElse(time.plusDays(1));
  }

  /** Builds what is due. A model that fails holds back those that wait for it, and no others. */
  public List<Violation> run(LocalDateTime now) throws SQLException {
    List<Violation> found = new ArrayList<>();
    Set<TableName> failed = new HashSet<>();
    for (Model model : models) {
      List<Model> awaited =
          needs.awaited(model).flatMap(table -> needs.graph().model(table).stream()).toList();
      awaited.stream()
          .flatMap(other -> obstacle(other).stream())
          .findFirst()
          .ifPresent(why -> obstacles.putIfAbsent(model.name(), why));
      if (obstacles.containsKey(model.name())
          || awaited.stream().map(Model::name).anyMatch(failed::contains)
          || !attempt(model, found, () -> load(model, now, found))) {
        failed.add(model.name());
      }
    }
    for (Model model : models) {
      List<Build.RuleTest> late =
          tests(model)
              .filter(test -> test.afterwards() && !failed.contains(model.name()))
              .filter(
                  test ->
                      test.rule().tables().stream()
                          .allMatch(table -> sandbox.has(table) && !failed.contains(table)))
              .toList();
      attempt(
          model,
          found,
          () ->
              passes(
                  model,
                  late,
                  spelling(table(model.name()), new LoadedRange(now, now), now),
                  found));
    }
    return found;
  }

  private interface Trial {
    boolean passes() throws SQLException;
  }

  private boolean attempt(Model model, List<Violation> found, Trial task) throws SQLException {
    try {
      return task.passes();
    } catch (RunSpelling.NeedsSqlMesh e) {
      obstacles.put(
          model.name(),
          model.name() + " needs SQLMesh, because " + e.getMessage() + ". Give its rows instead.");
    } catch (SQLException e) {
      String message = String.valueOf(e.getMessage());
      Matcher ours = OUR_FAILURE.matcher(message);
      Matcher foreign = NOT_UNDERSTOOD.matcher(message);
      if (ours.find()) {
        found.add(
            new Violation(
                model.name(),
                Violation.BAD_VALUE,
                true,
                1,
                List.of(Collections.singletonMap("message", ours.group()))));
      } else if (sandbox.isEmbedded() && foreign.find()) {
        obstacles.put(
            model.name(),
            "DuckDB cannot run the SQL of %s. Give its rows instead, or test on your own engine with on(connection). %s"
                .formatted(model.name(), foreign.group()));
      } else {
        throw new SQLException(model.name() + " failed: " + message, e);
      }
    }
    return false;
  }

  private void create(Model model) throws SQLException {
    if (!isBuilt(model)) {
      sandbox.createTable(model.name(), model.relation().readableColumns());
      if (model.quarantines()) {
        sandbox.createTable(
            Companion.REJECTED.of(model.home()), Rejected.relation(model).columns());
      }
      return;
    }
    for (Build.TableStep step : build(model).steps()) {
      if (!(step.kind() instanceof Kind.AsView)) {
        sandbox.createTable(
            step.table(),
            step.companion() == null ? model.relation().readableColumns() : step.columns());
      }
    }
  }

  private boolean load(Model model, LocalDateTime now, List<Violation> found) throws SQLException {
    if (!isBuilt(model)) {
      return passes(
          model,
          testsOf(model, model.name()),
          spelling(table(model.name()), new LoadedRange(now, now), now),
          found);
    }
    if (!Collections.disjoint(OWN_MERGE, model.options().kindSettings().keySet())) {
      throw new RunSpelling.NeedsSqlMesh("a @Property changes how it is merged");
    }
    boolean isFirst = !loadedUntil.containsKey(model.name());
    Optional<LoadedRange> due = LoadedRange.due(model, loadedUntil.get(model.name()), now);
    if (due.isEmpty()) {
      return true;
    }
    for (Build.TableStep step : build(model).steps()) {
      for (LoadedRange batch : due.get().batches(model)) {
        fill(model, step, isFirst, spelling(table(model.name()), batch, now));
      }
      if (!passes(
          model,
          testsOf(model, step.table()),
          spelling(loaded(model, step), due.get(), now),
          found)) {
        return false;
      }
    }
    loadedUntil.put(model.name(), due.get().end());
    return true;
  }

  private void fill(Model model, Build.TableStep step, boolean isFirst, RunSpelling spelling)
      throws SQLException {
    if (isFirst && step.kind().isStateful()) {
      // A first load that has failed its audits does not count.
      sandbox.replaceRows(step.table(), "");
    }
    String query =
        spelling.print(
            step.kind()
                .match(
                    new Refill(
                        sandbox.dialect(), model, step, requireNonNull(step.query()), isFirst)));
    if (step.kind() instanceof Kind.AsView) {
      sandbox.defineView(step.table(), query);
    } else {
      sandbox.refill(step.table(), query);
    }
  }

  /** The rows that a run has just put into the step's table. */
  private static Expr loaded(Model model, Build.TableStep step) {
    return step.kind() instanceof Kind.ByTime byTime
        ? LoadInterval.rows(table(step.table()), step.columns(), model, byTime)
        : table(step.table());
  }

  private boolean passes(
      Model model, List<Build.RuleTest> tests, RunSpelling spelling, List<Violation> found)
      throws SQLException {
    boolean passes = true;
    for (Build.RuleTest test : tests) {
      // Most of the time of a test is that of planning queries.
      Claim claim = test.rule().claim();
      if (sandbox.isEmpty(test.table())
          && (claim instanceof Claim.AboutRow || claim instanceof Claim.OnePerGrain)) {
        continue;
      }
      List<Map<String, @Nullable String>> rows =
          sandbox.query(spelling.print(test.offenders()), Simulation::texts);
      if (!rows.isEmpty()) {
        boolean blocks = test.rule().onFail() == OnFail.BLOCK;
        found.add(
            new Violation(
                model.name(),
                test.rule().name(),
                blocks,
                rows.size(),
                rows.stream().limit(SHOWN_ROWS).toList()));
        passes &= !blocks;
      }
    }
    return passes;
  }

  private static Map<String, @Nullable String> texts(ResultSet row) throws SQLException {
    Map<String, @Nullable String> texts = new LinkedHashMap<>();
    ResultSetMetaData columns = row.getMetaData();
    for (int at = 1; at <= columns.getColumnCount(); at++) {
      texts.put(
          columns.getColumnLabel(at).replace(Identifiers.HELPER_PREFIX, ""), row.getString(at));
    }
    return texts;
  }

  private List<Build.RuleTest> testsOf(Model model, TableName table) {
    return tests(model).filter(test -> !test.afterwards() && test.table().equals(table)).toList();
  }

  private Stream<Build.RuleTest> tests(Model model) {
    return needs.isStandIn(model) ? Stream.empty() : build(model).tests().stream();
  }

  private boolean isBuilt(Model model) {
    return !Needs.isInput(model) && !needs.isStandIn(model);
  }

  private Build build(Model model) {
    return requireNonNull(builds.get(model.name()));
  }

  private RunSpelling spelling(Expr thisTable, LoadedRange range, LocalDateTime now) {
    return new RunSpelling(sandbox.dialect(), thisTable, range, now);
  }
}
