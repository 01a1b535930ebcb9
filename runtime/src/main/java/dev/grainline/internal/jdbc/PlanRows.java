package dev.grainline.internal.jdbc;

import dev.grainline.internal.planner.PlanText;
import dev.grainline.internal.planner.Planned;
import dev.grainline.internal.types.ColumnType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a plan, with the same values from every driver and in every zone. */
public final class PlanRows {
  private PlanRows() {}

  public static List<Map<String, @Nullable Object>> fetch(
      Connection connection, Planned planned, PlanText text) throws SQLException {
    String driver = connection.getMetaData().getDatabaseProductName();
    try (PreparedStatement statement = connection.prepareStatement(text.sql())) {
      for (int at = 0; at < text.parameters().size(); at++) {
        statement.setString(at + 1, text.parameters().get(at));
      }
      try (ResultSet result = statement.executeQuery()) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        while (result.next()) {
          Map<String, @Nullable Object> row = new LinkedHashMap<>();
          for (Planned.Yield column : planned.columns()) {
            int at = row.size() + 1;
            row.put(
                column.name(),
                result.getString(at) == null ? null : value(result, at, column.type(), driver));
          }
          rows.add(Collections.unmodifiableMap(row));
        }
        return List.copyOf(rows);
      }
    }
  }

  private static Object value(ResultSet row, int at, ColumnType type, String driver)
      throws SQLException {
    if (!(type instanceof ColumnType.Scalar scalar)) {
      return type.isText() ? row.getString(at) : row.getObject(at);
    }
    return switch (scalar) {
      case TEXT, JSON, UNKNOWN -> row.getString(at);
      case BOOLEAN -> row.getBoolean(at);
      case SHORT -> row.getShort(at);
      case INT -> row.getInt(at);
      case LONG -> row.getLong(at);
      case FLOAT -> row.getFloat(at);
      case DOUBLE -> row.getDouble(at);
      case UUID -> UUID.fromString(row.getString(at));
      case DATE -> LocalDate.parse(row.getString(at));
      case WALL_CLOCK -> time(row, at, false, driver).toLocalDateTime();
      case INSTANT -> time(row, at, false, driver).toInstant();
      case ZONED -> time(row, at, true, driver);
      case BYTES, TIME, DURATION ->
          throw new IllegalArgumentException("No plan gives " + type.label());
    };
  }

  /** At UTC. Two of the drivers pass time objects through the JVM's zone, which moves some. */
  private static OffsetDateTime time(ResultSet row, int at, boolean zoned, String driver)
      throws SQLException {
    if (driver.equals("DuckDB")) {
      long micros = row.getLong(at);
      return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1_000)
          .atOffset(ZoneOffset.UTC);
    }
    if (driver.equals("Trino")) {
      String[] parts = row.getString(at).split(" ", -1);
      return LocalDateTime.parse(parts[0] + "T" + parts[1])
          .atZone(zoned ? ZoneId.of(parts[2]) : ZoneOffset.UTC)
          .toInstant()
          .atOffset(ZoneOffset.UTC);
    }
    return zoned
        ? row.getObject(at, OffsetDateTime.class).withOffsetSameInstant(ZoneOffset.UTC)
        : row.getObject(at, LocalDateTime.class).atOffset(ZoneOffset.UTC);
  }
}
