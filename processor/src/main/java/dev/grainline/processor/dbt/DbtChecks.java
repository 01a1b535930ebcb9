package dev.grainline.processor.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses what has no meaning under dbt, and names that dbt could not tell apart. */
public final class DbtChecks {
  /** The configs that the records decide. */
  private static final Set<String> MODELLED =
      Set.of(
          "materialized",
          "schema",
          "alias",
          "unique_key",
          "incremental_strategy",
          "full_refresh",
          "pre_hook",
          "post_hook",
          "enabled");

  private static final String RENAME = "Rename one with name = \"...\".";

  private final Findings findings;
  private final EngineProfile engine;
  private final Map<String, String> owners = new HashMap<>();

  private DbtChecks(Warehouse warehouse, Findings findings) {
    this.findings = findings;
    this.engine = EngineProfile.of(warehouse.settings().dialect());
    warehouse
        .upstreamTables()
        .forEach(table -> owners.put("table " + table.name().key(), table.owner()));
  }

  public static void run(Warehouse warehouse, Findings findings) {
    DbtChecks checks = new DbtChecks(warehouse, findings);
    for (Model model : warehouse.models()) {
      checks.macros(model);
      checks.names(model);
      model.options().properties().keySet().stream()
          .filter(MODELLED::contains)
          .forEach(
              key ->
                  findings.add(
                      Problem.BAD_SETTING,
                      model.origin(),
                      "The config "
                          + key
                          + " follows from the record, and cannot be a @Property. Remove it."));
    }
  }

  private void macros(Model model) {
    Stream.of(model.userSql(), model.options().before(), model.options().after())
        .flatMap(List::stream)
        .flatMap(sql -> sql.parts().stream())
        .filter(UserSql.MacroName.class::isInstance)
        .map(UserSql.Part::written)
        .distinct()
        .forEach(
            macro ->
                findings.add(
                    Problem.UNSUPPORTED_BY_TARGET,
                    model.origin(),
                    "SQLMesh's macro " + macro,
                    "Write it out as SQL, or declare a variable in @Project. A @Before or @After"
                        + " can say target = TargetTool.SQLMESH."));
  }

  private void names(Model model) {
    if (model.relation().owner() == Relation.Owner.EXTERNAL) {
      claim("table", model.name().key(), model, model.origin(), "Keep one record for it.");
    } else if (!model.relation().isForeign()) {
      for (TableName table : tables(model)) {
        if (claim("table", table.key(), model, model.origin(), RENAME)) {
          claim("dbt model", DbtNames.model(table), model, model.origin(), RENAME);
        }
        checkLength(table.table(), model.origin(), "name = \"...\"");
      }
      model
          .relation()
          .columns()
          .forEach(column -> checkLength(column.name(), model.originOf(column.name()), "@Column"));
    }
    model
        .rules()
        .forEach(
            rule ->
                claim(
                    "dbt test",
                    DbtNames.test(model, rule.name()),
                    model,
                    rule.origin(),
                    "Give the rule another name."));
  }

  private static List<TableName> tables(Model model) {
    List<TableName> tables = new ArrayList<>(List.of(model.name()));
    if (model.kind() instanceof Kind.ByTime) {
      tables.add(model.name().withSuffix(DbtNames.LOADED));
    }
    if (model.kind().isStateful()) {
      tables.add(Companion.STAGED.of(model.home()));
    }
    if (model.quarantines()) {
      tables.add(
          Companion.REJECTED
              .of(model.home())
              .withSuffix(Rejected.timeColumn(model) == null ? "" : DbtNames.LOADED));
    }
    if (model.body() instanceof Body.SeedFile seed && !seed.isPlainText()) {
      tables.add(Companion.TEXT.of(model.home()));
    }
    return tables;
  }

  private boolean claim(String what, String name, Model model, Origin origin, String wayOut) {
    String first = owners.putIfAbsent(what + " " + name, model.relation().record());
    if (first != null) {
      findings.add(Problem.NAME_COLLISION, origin, what, name, first, wayOut);
    }
    return first == null;
  }

  private void checkLength(String name, Origin origin, String wayOut) {
    int bytes = name.getBytes(UTF_8).length;
    engine.nameBytes().stream()
        .filter(most -> bytes > most)
        .forEach(
            most ->
                findings.add(
                    Problem.NAME_TOO_LONG,
                    origin,
                    engine.title(),
                    most,
                    "\"" + name + "\" has " + bytes,
                    wayOut));
  }
}
