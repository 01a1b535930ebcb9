package dev.grainline.internal.metrics;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fact in version 1 of the resource. A table is its place in {@code tables}. */
record FactV1(
    String record,
    String alias,
    List<TableV1> tables,
    List<JoinV1> joins,
    List<FragmentV1> where,
    List<Integer> subqueryTables,
    List<DimensionV1> dimensions,
    @Nullable DimensionV1 time,
    String zone,
    DayOfWeek firstDay,
    Month firstMonth) {
  record TableV1(List<String> name, String record, boolean external) {}

  record JoinV1(String alias, String path, int table, @Nullable String query, List<String> on) {}

  record FragmentV1(String sql, List<String> joins) {
    static FragmentV1 of(Fragment fragment, StoredSql sql) {
      return new FragmentV1(sql.write(fragment.sql()), fragment.joins());
    }

    Fragment read(StoredSql stored) {
      return new Fragment(stored.read(sql), List.copyOf(joins));
    }
  }

  record DimensionV1(
      String path, TypeV1 type, FragmentV1 value, String origin, boolean followsTime) {
    static DimensionV1 of(Dimension dimension, StoredSql sql) {
      return new DimensionV1(
          dimension.path(),
          TypeV1.of(dimension.type()),
          FragmentV1.of(dimension.value(), sql),
          dimension.origin(),
          dimension.followsTime());
    }

    Dimension read(StoredSql sql) {
      return new Dimension(path, type.read(), value.read(sql), origin, followsTime);
    }
  }

  static StoredSql sqlOf(Fact fact, SqlDialect dialect) {
    return new StoredSql(dialect, fact.tables().stream().map(Fact.UsedTable::name).toList());
  }

  static FactV1 of(Fact fact, SqlDialect dialect) {
    StoredSql sql = sqlOf(fact, dialect);
    return new FactV1(
        fact.record(),
        fact.alias(),
        fact.tables().stream()
            .map(table -> new TableV1(table.name().parts(), table.record(), table.isExternal()))
            .toList(),
        fact.joins().stream()
            .map(
                join ->
                    new JoinV1(
                        join.alias(),
                        join.path(),
                        sql.tables().indexOf(join.table()),
                        join.query() == null ? null : sql.write(join.query()),
                        join.on().stream().map(sql::write).toList()))
            .toList(),
        fact.where().stream().map(condition -> FragmentV1.of(condition, sql)).toList(),
        fact.subqueryTables().stream().map(sql.tables()::indexOf).toList(),
        fact.dimensions().values().stream()
            .map(dimension -> DimensionV1.of(dimension, sql))
            .toList(),
        fact.time() == null ? null : DimensionV1.of(fact.time(), sql),
        fact.axis().zone(),
        fact.axis().firstDay(),
        fact.axis().firstMonth());
  }

  Fact read(SqlDialect dialect) {
    StoredSql sql =
        new StoredSql(dialect, tables.stream().map(table -> TableName.of(table.name())).toList());
    Map<String, Dimension> byPath = new LinkedHashMap<>();
    dimensions.forEach(dimension -> byPath.put(dimension.path(), dimension.read(sql)));
    return new Fact(
        record,
        alias,
        joins.stream()
            .map(
                join ->
                    new Fact.Joined(
                        join.alias(),
                        join.path(),
                        sql.tables().get(join.table()),
                        join.query() == null ? null : sql.read(join.query()),
                        join.on().stream().map(sql::read).toList()))
            .toList(),
        where.stream().map(condition -> condition.read(sql)).toList(),
        byPath,
        time == null ? null : time.read(sql),
        new Axis(zone, firstDay, firstMonth),
        tables.stream()
            .map(
                table ->
                    new Fact.UsedTable(
                        TableName.of(table.name()), table.record(), table.external()))
            .toList(),
        subqueryTables.stream().map(sql.tables()::get).toList());
  }
}
