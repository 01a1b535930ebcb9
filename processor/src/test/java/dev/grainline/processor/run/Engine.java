package dev.grainline.processor.run;

import dev.grainline.Dialect;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.stream.Stream;

/** An engine that tests run on. {@code bin/engines} starts those that are servers. */
public enum Engine {
  DUCKDB(Dialect.DUCKDB),
  POSTGRES(Dialect.POSTGRES),
  TRINO(Dialect.TRINO);

  /** The checkout; Maven runs tests in the module's folder. */
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private final Dialect dialect;

  Engine(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Those that the system property {@code grainline.engines} lists; by default DuckDB. */
  public static List<Engine> selected() {
    return Stream.of(System.getProperty("grainline.engines", "duckdb").split(","))
        .map(id -> valueOf(id.strip().toUpperCase(Locale.ROOT)))
        .toList();
  }

  /** Trino takes minutes over a long test, so such a one runs there only if it is alone. */
  public static List<Engine> affordable() {
    return selected().stream().filter(engine -> engine != TRINO || selected().size() == 1).toList();
  }

  public Dialect dialect() {
    return dialect;
  }

  /** The argument that goes with this engine. */
  public <T> T pick(T duckdb, T postgres, T trino) {
    return this == DUCKDB ? duckdb : this == POSTGRES ? postgres : trino;
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The environment variables that lead to the server. */
  Properties connection() {
    Properties variables = new Properties();
    if (this != DUCKDB) {
      try (Reader file =
          Files.newBufferedReader(ROOT.resolve(".engines/" + id() + ".properties"))) {
        variables.load(file);
      } catch (IOException e) {
        throw new UncheckedIOException(
            id() + " is not running. Use mvn verify -Pengines, or bin/engines start.", e);
      }
    }
    return variables;
  }
}
