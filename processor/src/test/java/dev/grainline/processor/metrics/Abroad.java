package dev.grainline.processor.metrics;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.TimeZone;

/**
 * A connection whose session, like the JVM while it is open, is in a zone that no test's calendar
 * has.
 */
record Abroad(Connection connection, TimeZone home) implements AutoCloseable {
  private static final String ZONE = "America/St_Johns";

  /** The drivers of the servers give a session the JVM's zone. */
  static Abroad connect(String url) throws SQLException {
    TimeZone home = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(ZONE));
    Abroad abroad = new Abroad(DriverManager.getConnection(url), home);
    if (url.startsWith("jdbc:duckdb:")) {
      try (Statement statement = abroad.connection.createStatement()) {
        statement.execute("SET TimeZone = '" + ZONE + "'; SET threads = 1");
      }
    }
    return abroad;
  }

  @Override
  public void close() throws SQLException {
    TimeZone.setDefault(home);
    connection.close();
  }
}
