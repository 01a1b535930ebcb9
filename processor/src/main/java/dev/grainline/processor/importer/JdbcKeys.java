package dev.grainline.processor.importer;

import static java.util.Objects.requireNonNullElse;

import dev.grainline.internal.names.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The keys that a table declares; none, if its driver knows of no such thing. */
record JdbcKeys(Connection connection, TableName table) {
  private record Constraint(TableName target, String name) {}

  private record KeyPair(String ours, String theirs) {}

  List<String> primary() throws SQLException {
    SortedMap<Integer, String> columns = new TreeMap<>();
    try (ResultSet rows =
        connection
            .getMetaData()
            .getPrimaryKeys(connection.getCatalog(), table.schema(), table.table())) {
      while (rows.next()) {
        if (JdbcSchema.name(rows, "").equals(table)) {
          columns.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
        }
      }
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
    return List.copyOf(columns.values());
  }

  /** PostgreSQL repeats a key to a partitioned table for each of the {@code partitions}. */
  List<FoundTable.ForeignKey> foreign(Set<TableName> partitions) throws SQLException {
    Map<Constraint, List<KeyPair>> keys = new HashMap<>();
    try (ResultSet rows =
        connection
            .getMetaData()
            .getImportedKeys(connection.getCatalog(), table.schema(), table.table())) {
      int started = 0;
      while (rows.next()) {
        started += rows.getInt("KEY_SEQ") == 1 ? 1 : 0;
        String name = requireNonNullElse(rows.getString("FK_NAME"), "");
        TableName target = JdbcSchema.name(rows, "PK");
        if (JdbcSchema.name(rows, "FK").equals(table) && !partitions.contains(target)) {
          keys.computeIfAbsent(
                  new Constraint(target, name.isEmpty() ? "#" + started : name),
                  first -> new ArrayList<>())
              .add(new KeyPair(rows.getString("FKCOLUMN_NAME"), rows.getString("PKCOLUMN_NAME")));
        }
      }
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
    return keys.entrySet().stream()
        .map(
            key ->
                new FoundTable.ForeignKey(
                    key.getKey().target(),
                    key.getValue().stream().map(KeyPair::ours).toList(),
                    key.getValue().stream().map(KeyPair::theirs).toList()))
        .distinct()
        .sorted(Comparator.comparing(key -> key.ours() + " " + key.target()))
        .toList();
  }
}
