package dev.grainline.processor.uses;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.TableName;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tables that a project can read. A quarantine table counts as its model. */
public final class TableIndex {
  private final Map<TableName, Relation> tables = new LinkedHashMap<>();
  private final Map<TableName, TableName> models = new HashMap<>();

  /** By {@code schema.table.column}, which cannot be split: a column's name may hold a dot. */
  private final Map<String, Spot> spots = new LinkedHashMap<>();

  private final Map<Spot, TableName> startsOfVersions = new HashMap<>();

  TableIndex(Warehouse warehouse) {
    warehouse.upstream().forEach(relation -> add(relation, relation));
    for (Model model : warehouse.models()) {
      add(model.relation(), model.relation());
      if (model.quarantines()) {
        add(Rejected.relation(model), model.relation());
      }
    }
  }

  private void add(Relation table, Relation model) {
    tables.put(table.name(), table);
    models.put(table.name(), model.name());
    if (table.history()) {
      startsOfVersions.put(Spot.column(table.name(), table.validFrom().name()), table.name());
    }
    Set<String> own = model.readableColumns().stream().map(Column::name).collect(toSet());
    for (Column column : table.readableColumns()) {
      // The columns that only a quarantine has say which rows the model lacks.
      spots.put(
          table.name() + "." + column.name(),
          own.contains(column.name())
              ? Spot.column(model.name(), column.name())
              : Spot.rows(model.name()));
    }
  }

  /** The table itself, unless it is a quarantine. */
  public TableName model(TableName table) {
    return models.getOrDefault(table, table);
  }

  /** By {@code schema.table.column}. */
  Map<String, Spot> spots() {
    return Collections.unmodifiableMap(spots);
  }

  Spot rows(TableName table) {
    return Spot.rows(model(table));
  }

  Spot column(TableName table, String column) {
    return spots.getOrDefault(table + "." + column, Spot.column(table, column));
  }

  Stream<Spot> columns(Collection<String> qualifiedNames) {
    return qualifiedNames.stream().sorted().flatMap(name -> Stream.ofNullable(spots.get(name)));
  }

  Stream<Spot> columnsOf(TableName table) {
    return Stream.ofNullable(tables.get(table))
        .flatMap(relation -> relation.readableColumns().stream())
        .map(column -> column(table, column.name()));
  }

  /**
   * What subqueries list only to pass it by: around the history of a join by time, and around
   * tables in users' SQL.
   */
  Stream<Spot> listedFor(Stream<Intake> intakes, Stream<UserSql> sql) {
    Stream<Spot> ofJoins =
        intakes
            .filter(intake -> intake.manner() == Manner.JOIN)
            .flatMap(key -> Stream.ofNullable(startsOfVersions.get(key.spot())))
            .distinct()
            .flatMap(this::columnsOf);
    return Stream.concat(ofJoins, sql.flatMap(text -> columns(text.columns().listed())));
  }

  Stream<Relation> relations() {
    return tables.values().stream();
  }
}
