package dev.grainline.processor.runner;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SandboxTest {
  @Test
  void aTableThatWasEmptiedGetsEachRowOnce() throws SQLException {
    TableName table = new TableName("s", "t");
    try (Sandbox sandbox = Sandbox.embedded(Dialect.DUCKDB)) {
      sandbox.createTable(table, List.of(new Column("n", "n", ColumnType.Scalar.INT)));
      sandbox.replaceRows(table, "SELECT 1");
      sandbox.replaceRows(table, "");
      sandbox.refill(
          table, "SELECT 2 AS n UNION ALL SELECT n FROM \"s\".\"t\" WHERE NOT (n BETWEEN 2 AND 2)");
      assertThat(sandbox.<Integer>query("SELECT n FROM s.t", row -> row.getInt(1)))
          .containsExactly(2);
    }
  }
}
