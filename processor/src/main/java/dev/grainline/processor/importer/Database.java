package dev.grainline.processor.importer;

import dev.grainline.Dialect;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The way to a database. No message shows the URL, which may hold a secret.
 *
 * @param drivers jars with drivers other than those built in
 */
public record Database(String url, @Nullable String user, List<Path> drivers) {
  public static final String DUCKDB = "jdbc:duckdb:";
  private static final String POSTGRES = "jdbc:postgresql:";
  private static final Map<String, Dialect> DIALECTS =
      Map.of(DUCKDB, Dialect.DUCKDB, POSTGRES, Dialect.POSTGRES, "jdbc:trino:", Dialect.TRINO);

  /** Empty for an engine that Grainline does not build on. */
  public Optional<Dialect> dialect() {
    return Optional.ofNullable(DIALECTS.get(scheme()));
  }

  public Optional<Path> duckDbFile() {
    return url.startsWith(DUCKDB)
        ? Optional.of(Path.of(url.substring(DUCKDB.length()).replaceFirst(";.*", "")))
        : Optional.empty();
  }

  public List<FoundTable> tables(Selection selection, Consumer<String> notes)
      throws IOException, Refusal {
    return read(
        connection -> new JdbcSchema(connection, dialect().orElse(null), notes).tables(selection));
  }

  /** What to do while the connection is open. */
  public interface Visit<T> {
    T on(Connection connection) throws SQLException, Refusal;
  }

  public <T> T read(Visit<T> visit) throws IOException, Refusal {
    List<URL> jars = new ArrayList<>();
    for (Path jar : drivers) {
      jars.add(jar.toRealPath().toUri().toURL());
    }
    if (duckDbFile().filter(file -> !Files.isRegularFile(file)).isPresent()) {
      throw new NoSuchFileException(duckDbFile().get().toString());
    }
    try (URLClassLoader loader =
            new URLClassLoader(jars.toArray(URL[]::new), getClass().getClassLoader());
        Connection connection = driver(loader).connect(url, login())) {
      return visit.on(connection);
    } catch (SQLException e) {
      throw new Refusal(
          "The database could not be read: "
              + String.valueOf(e.getMessage()).replace(url, scheme() + "...")
              + wayOut(String.valueOf(e.getMessage())));
    }
  }

  /** DuckDB's driver gives no error codes. Where no advice is sure to fit, its own words stand. */
  private String wayOut(String cause) {
    if (!url.startsWith(DUCKDB)) {
      return "\nCheck the URL, --user and the password in GRAINLINE_PASSWORD.";
    }
    if (cause.contains("newer version of DuckDB")) {
      return "\n"
          + "Grainline reads the files of DuckDB 1. In the DuckDB that made this one, run"
          + " `ATTACH 'copy.duckdb' (STORAGE_VERSION 'v1.4.0'); COPY FROM DATABASE <name> TO"
          + " copy`, and import the copy.";
    }
    return cause.contains("Could not set lock") || cause.contains("is already open in")
        ? "\nName a DuckDB file that no other program is writing to."
        : "";
  }

  private Driver driver(ClassLoader loader) throws SQLException, Refusal {
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new Refusal(
          "A JDBC driver did not load: %s. Put it and all that it needs on --classpath."
              .formatted(e.getMessage()));
    }
    throw new Refusal(
        url.startsWith(POSTGRES)
            ? "The URL is not of the form jdbc:postgresql://host:port/database."
            : "No driver takes this %s URL. Put the driver's jar on --classpath."
                .formatted(scheme()));
  }

  private Properties login() {
    Properties login = new Properties();
    if (url.startsWith(DUCKDB)) {
      login.setProperty("duckdb.read_only", "true");
      login.setProperty("autoinstall_known_extensions", "false");
      return login;
    }
    Optional.ofNullable(user)
        .or(() -> postgresVariable("PGUSER"))
        .ifPresent(name -> login.setProperty("user", name));
    Optional.ofNullable(System.getenv("GRAINLINE_PASSWORD"))
        .or(() -> postgresVariable("PGPASSWORD"))
        .ifPresent(password -> login.setProperty("password", password));
    return login;
  }

  private Optional<String> postgresVariable(String name) {
    return url.startsWith(POSTGRES) ? Optional.ofNullable(System.getenv(name)) : Optional.empty();
  }

  private String scheme() {
    return url.replaceFirst("(?s)^(jdbc:\\w*:?).*", "$1");
  }
}
