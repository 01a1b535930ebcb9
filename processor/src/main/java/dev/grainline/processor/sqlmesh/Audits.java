package dev.grainline.processor.sqlmesh;

import static java.util.stream.Collectors.joining;

import dev.grainline.OnFail;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns tests into audits: the calls in a MODEL block, and the files behind them. */
record Audits(SqlMeshSpelling spelling, Model model) {

  List<String> calls(List<Build.RuleTest> tests) {
    List<String> calls = new ArrayList<>();
    List<String> grain = model.loadKey();
    List<Build.RuleTest> custom = new ArrayList<>();
    Map<String, List<String>> present = new TreeMap<>();
    for (Build.RuleTest test : tests) {
      Claim claim = test.rule().claim();
      String twin = test.rule().onFail() == OnFail.WARN ? "_non_blocking" : "";
      if (model.relation().isForeign() || test.afterwards()) {
        custom.add(test);
      } else if (claim instanceof Claim.Present notNull) {
        present
            .computeIfAbsent("not_null" + twin, unused -> new ArrayList<>())
            .add(notNull.column());
      } else if (claim instanceof Claim.Among among) {
        calls.add(
            "accepted_values"
                + twin
                + "(column := "
                + Quoting.identifier(among.column())
                + ", is_in := "
                + among.values().stream()
                    .map(
                        value ->
                            spelling.printer().print(spelling.dialect().literal(value), "    "))
                    .collect(joining(", ", "(", ")"))
                + ")");
      } else if (claim instanceof Claim.OnePerGrain
          && !grain.isEmpty()
          && (!(model.kind() instanceof Kind.ByTime byTime) || grain.contains(byTime.column()))) {
        calls.add(unique(grain, ""));
      } else {
        custom.add(test);
      }
    }
    calls.addAll(
        0,
        present.entrySet().stream()
            .map(entry -> entry.getKey() + "(columns := " + ModelFile.names(entry.getValue()) + ")")
            .toList());
    custom.forEach(test -> calls.add(file(test.rule(), test.offenders())));
    return calls;
  }

  /** What must hold for the accumulated table, whatever its gate let through. */
  List<String> ofStatefulTable() {
    List<String> grain = model.relation().grain();
    String notNull = "not_null(columns := " + ModelFile.names(grain) + ")";
    if (model.kind() instanceof Kind.ByKey) {
      return List.of(notNull, unique(grain, ""));
    }
    List<String> calls =
        new ArrayList<>(
            List.of(
                notNull,
                unique(new Storage(spelling.dialect(), model).versionKey(), ""),
                unique(
                    grain,
                    ", condition := "
                        + Quoting.identifier(model.relation().validTo().name())
                        + " IS NULL")));
    Build.ofVersions(spelling.dialect(), model)
        .forEach(test -> calls.add(file(test.rule(), test.offenders())));
    return calls;
  }

  private static String unique(List<String> columns, String condition) {
    return "unique_combination_of_columns(columns := " + ModelFile.names(columns) + condition + ")";
  }

  private String file(Rule rule, Select query) {
    AuditName name = AuditName.of(model, rule);
    String header =
        "AUDIT (\n  dialect "
            + spelling.dialect().id()
            + ",\n  name "
            + name.global()
            + (rule.onFail() == OnFail.WARN ? ",\n  blocking FALSE" : "")
            + ",\n  formatting FALSE\n);\n\n";
    spelling.files().put(name.path(), header + spelling.printer().print(query) + ";\n");
    return name.global();
  }
}
