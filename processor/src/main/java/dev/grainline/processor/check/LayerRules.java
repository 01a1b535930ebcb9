package dev.grainline.processor.check;

import dev.grainline.Layer;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The rules of {@code @Schema(layer = ...)}. */
final class LayerRules {
  private LayerRules() {}

  static void check(Warehouse warehouse, Findings findings) {
    Map<TableName, Layer> layers = new HashMap<>();
    Stream.concat(warehouse.upstream().stream(), warehouse.models().stream().map(Model::relation))
        .forEach(
            relation -> {
              layers.put(relation.name(), relation.layer());
              layers.put(Companion.REJECTED.of(relation.name()), relation.layer());
            });
    for (Model model : warehouse.models()) {
      Layer layer = model.relation().layer();
      List<String> faults =
          switch (layer) {
            case STAGING -> staging(model, findings.hasErrorsIn(model.relation().record()));
            case FOUNDATION -> foundation(model);
            case SERVING, NONE -> new ArrayList<>();
          };
      for (TableName table : model.reads()) {
        Layer read = layers.getOrDefault(table, Layer.NONE);
        if (layer != Layer.NONE && read.compareTo(layer) > 0) {
          faults.add(
              layer
                  + " reads no later layer, and "
                  + table
                  + " is "
                  + read
                  + ". Move this model there.");
        } else if (layer == Layer.SERVING && read.compareTo(Layer.FOUNDATION) < 0) {
          faults.add(
              "SERVING reads only foundation and serving models, and "
                  + table
                  + " is neither. Put a dim_ or fct_ model in between.");
        }
      }
      faults.forEach(fault -> findings.add(Problem.LAYER_RULE, model.origin(), fault));
      if (layer == Layer.STAGING && model.body() instanceof Body.Mapping mapping) {
        mapping.fields().stream()
            .filter(LayerRules::mapsValues)
            .forEach(
                field ->
                    findings.add(
                        Problem.LAYER_RULE,
                        model.originOf(field.name()),
                        "STAGING maps no values, as CASE and an enum's aliases do. Keep the"
                            + " source's value here, and map it in the foundation."));
      }
    }
  }

  private static List<String> staging(Model model, boolean incomplete) {
    List<String> faults = new ArrayList<>();
    Set<UserSql.Trait> traits =
        model.body() instanceof Body.FreeQuery query ? query.sql().traits() : Set.of();
    Body.Mapping mapping = model.body() instanceof Body.Mapping declared ? declared : null;
    if (traits.contains(UserSql.Trait.JOIN)
        || (mapping != null
            && mapping.branches().stream().anyMatch(branch -> !branch.joins().isEmpty()))) {
      faults.add("STAGING joins nothing. Join in the foundation.");
    } else if (model.reads().size() > 1 || (model.reads().isEmpty() && !incomplete)) {
      faults.add(
          "STAGING reads exactly one input, and this reads "
              + model.reads().size()
              + ". Stage each on its own, and combine them in the foundation.");
    }
    if (model.body().aggregates()) {
      faults.add("STAGING does not aggregate. Move this model to a later layer.");
    }
    if (traits.contains(UserSql.Trait.CASE)) {
      faults.add(
          "STAGING maps no values, as CASE does. Keep the source's value here, and map it in the"
              + " foundation.");
    }
    return faults;
  }

  private static boolean mapsValues(Field field) {
    return field instanceof Field.Mapped mapped
        && mapped.derivations().stream()
            .anyMatch(
                derivation ->
                    (derivation.value() instanceof Value.Expression expression
                            && expression.sql().traits().contains(UserSql.Trait.CASE))
                        || (derivation.parses()
                            && derivation.to() instanceof ColumnType.Enumerated type
                            && type.constants().stream()
                                .anyMatch(constant -> !constant.aliases().isEmpty())));
  }

  private static List<String> foundation(Model model) {
    String table = model.name().table();
    boolean timed =
        model.relation().columns().stream()
            .anyMatch(column -> column.type().isTemporal() || column.type().isUnknown());
    List<String> faults = new ArrayList<>();
    if (!table.startsWith("dim_") && !table.startsWith("fct_")) {
      faults.add(
          "FOUNDATION holds dim_* and fct_* tables, and this is "
              + table
              + ". Rename the record, or give it a name.");
    } else if (table.startsWith("fct_") && !timed) {
      faults.add(
          "A fact has a date or timestamp among its columns. Add one, or make this a dim_ table.");
    }
    return faults;
  }
}
