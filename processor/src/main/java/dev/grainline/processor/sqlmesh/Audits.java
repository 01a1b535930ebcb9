package dev.grainline.processor.sqlmesh;

import static dev.grainline.processor.sqltree.Exprs.call;
import static dev.grainline.processor.sqltree.Exprs.infix;
import static dev.grainline.processor.sqltree.Exprs.isNotNull;
import static dev.grainline.processor.sqltree.Exprs.isNull;
import static dev.grainline.processor.sqltree.Exprs.name;
import static dev.grainline.processor.sqltree.Exprs.raw;
import static java.util.stream.Collectors.joining;

import dev.grainline.OnFail;
import dev.grainline.processor.dialect.SqlDialect;
import dev.grainline.processor.lower.Breaches;
import dev.grainline.processor.lower.ModelQuery;
import dev.grainline.processor.lower.Slice;
import dev.grainline.processor.lower.Values;
import dev.grainline.processor.lower.VersionOrder;
import dev.grainline.processor.model.AuditName;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.sqltree.Expr;
import dev.grainline.processor.sqltree.Quoting;
import dev.grainline.processor.sqltree.Select;
import dev.grainline.processor.sqltree.SqlPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns rules into audits: the calls in a MODEL block, and the files behind them. */
final class Audits {
  private static final String ROW = "checked";

  private final SqlDialect dialect;
  private final Model model;
  private final Map<String, String> files;

  /**
   * Where audits run.
   *
   * @param table the model that runs them
   * @param rows the rows that they look at
   * @param whole all those rows, where {@code rows} are an interval's
   */
  record Host(TableName table, Expr rows, Expr whole, boolean history) {

    boolean hasBuiltIns(Model model) {
      return !model.relation().isForeign() && rows instanceof Expr.Raw;
    }
  }

  Audits(SqlDialect dialect, Model model, Map<String, String> files) {
    this.dialect = dialect;
    this.model = model;
    this.files = files;
  }

  List<String> calls(List<Rule> rules, Host host) {
    List<String> calls = new ArrayList<>();
    List<String> grain = model.relation().grain();
    List<Rule> custom = new ArrayList<>();
    Map<String, List<String>> present = new TreeMap<>();
    for (Rule rule : rules) {
      String twin = rule.onFail() == OnFail.WARN ? "_non_blocking" : "";
      if (!host.hasBuiltIns(model)) {
        custom.add(rule);
      } else if (rule.claim() instanceof Claim.Present notNull) {
        present
            .computeIfAbsent("not_null" + twin, unused -> new ArrayList<>())
            .add(notNull.column());
      } else if (rule.claim() instanceof Claim.Among among) {
        calls.add(
            "accepted_values"
                + twin
                + "(column := "
                + Quoting.identifier(among.column())
                + ", is_in := "
                + among.values().stream()
                    .map(value -> SqlPrinter.print(dialect.literal(value), "    "))
                    .collect(joining(", ", "(", ")"))
                + ")");
      } else if (rule.claim() instanceof Claim.OnePerGrain
          && !grain.isEmpty()
          && (!(model.kind() instanceof Kind.ByTime byTime) || grain.contains(byTime.column()))) {
        calls.add(unique(grain, ""));
      } else {
        custom.add(rule);
      }
    }
    calls.addAll(
        0,
        present.entrySet().stream()
            .map(entry -> entry.getKey() + "(columns := " + ModelFile.names(entry.getValue()) + ")")
            .toList());
    custom.forEach(rule -> calls.add(file(rule, query(rule.claim(), host))));
    return calls;
  }

  /** What must hold for the accumulated table, whatever its gate let through. */
  List<String> ofStatefulTable() {
    List<String> grain = model.relation().grain();
    String notNull = "not_null(columns := " + ModelFile.names(grain) + ")";
    if (model.kind() instanceof Kind.ByKey) {
      return List.of(notNull, unique(grain, ""));
    }
    List<String> versioned =
        Stream.concat(grain.stream(), Stream.of(Relation.VALID_FROM.name())).toList();
    return List.of(
        notNull,
        unique(versioned, ""),
        unique(
            grain, ", condition := " + Quoting.identifier(Relation.VALID_TO.name()) + " IS NULL"),
        file(
            new Rule("versions", new Claim.OnePerGrain(), OnFail.BLOCK, model.origin()),
            SqlPrinter.print(new VersionOrder(dialect, model).faults())));
  }

  private static String unique(List<String> columns, String condition) {
    return "unique_combination_of_columns(columns := " + ModelFile.names(columns) + condition + ")";
  }

  private String file(Rule rule, String query) {
    AuditName name = AuditName.of(model, rule);
    String header =
        "AUDIT (\n  dialect "
            + dialect.id()
            + ",\n  name "
            + name.global()
            + (rule.onFail() == OnFail.WARN ? ",\n  blocking FALSE" : "")
            + ",\n  formatting FALSE\n);\n\n";
    files.put(name.path(), header + query + ";\n");
    return name.global();
  }

  private String query(Claim claim, Host host) {
    if (claim instanceof Claim.FindsNothing audit) {
      return SqlPrinter.print(
          Values.of(dialect, model.name().toString(), ROW).user(audit.query(), host.rows()), "");
    }
    if (claim instanceof Claim.Timed) {
      return SqlPrinter.print(new ModelQuery(dialect, model).select(Slice.UNTIMED));
    }
    return SqlPrinter.print(overRows(claim, host));
  }

  private Select overRows(Claim claim, Host host) {
    String row = Breaches.freeAlias(ROW, List.of(claim));
    // Old versions were judged when they were current.
    List<Expr> current =
        host.history() ? List.of(isNull(name(row, Relation.VALID_TO.name()))) : List.of();
    if (claim instanceof Claim.OnePerGrain) {
      return duplicates(model.relation().grain(), host).where(current);
    }
    if (claim instanceof Claim.Distinct distinct) {
      return duplicates(distinct.columns(), host)
          .where(distinct.columns().stream().map(column -> isNotNull(name(ROW, column))).toList())
          .where(current);
    }
    Select.Aliased rows = new Select.Aliased(host.rows(), row);
    if (claim instanceof Claim.Converts readable) {
      // Finds nothing; reading the values is what fails over a bad one.
      Expr total =
          new Expr.Infix(
              "+",
              readable.columns().stream().map(column -> call("COUNT", name(ROW, column))).toList());
      return Select.of(List.of(new Select.Item(raw("COUNT(*)"), "rows")), rows)
          .groupedBy(List.of(), infix(total, "<", raw(0)));
    }
    Breaches breaches = new Breaches(dialect, model, row, model.relation().isForeign());
    return Select.of(List.of(new Select.Item(raw("*"), "")), rows)
        .where(List.of(breaches.of(claim)))
        .where(current);
  }

  private Select duplicates(List<String> columns, Host host) {
    List<Expr> keys = columns.stream().map(column -> name(ROW, column)).toList();
    List<Select.Item> items = new ArrayList<>();
    columns.forEach(column -> items.add(new Select.Item(name(ROW, column), column)));
    items.add(new Select.Item(raw("COUNT(*)"), Companion.HELPER_PREFIX + "rows"));
    return Select.of(items, new Select.Aliased(host.whole(), ROW))
        .groupedBy(keys, infix(raw("COUNT(*)"), ">", raw(1)));
  }
}
