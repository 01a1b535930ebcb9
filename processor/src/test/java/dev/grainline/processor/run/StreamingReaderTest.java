package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.processor.GrainlineProcessor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A reader on a DuckDB connection with {@code jdbc_stream_results}. */
class StreamingReaderTest {
  @Test
  void rowsComeOnDemandAndALateFailureIsNoEnd(@TempDir Path classes) throws Exception {
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(
                null,
                null,
                null,
                List.of("-d", classes.toString()),
                null,
                List.of(
                    JavaFileObjects.forSourceString(
                        "shop.Item",
                        """
                        package shop;
                        import dev.grainline.*;
                        @Source("raw.items") record Raw(long id) {}
                        @Entity(from = Raw.class) @JdbcReader public record Item(@Grain long id) {}
                        """)));
    task.setProcessors(List.of(new GrainlineProcessor(null, output -> {})));
    assertThat(task.call()).isTrue();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        Connection duckdb = DriverManager.getConnection("jdbc:duckdb:;jdbc_stream_results=true");
        Statement sql = duckdb.createStatement()) {
      Class<?> reader = loader.loadClass("shop.ItemTable");
      Method stream = reader.getMethod("stream", Connection.class);
      sql.execute("CREATE SCHEMA silver; CREATE VIEW silver.item AS FROM range(1000000) AS t(id)");
      try (Stream<?> rows = (Stream<?>) stream.invoke(null, duckdb)) {
        assertThat(rows.count()).isEqualTo(1_000_000);
      }

      sql.execute(
          "CREATE OR REPLACE VIEW silver.item AS SELECT if(n = 999999, error('bad'), n) AS id FROM"
              + " range(1000000) AS t(n)");
      AtomicLong seen = new AtomicLong();
      try (Stream<?> rows = (Stream<?>) stream.invoke(null, duckdb)) {
        assertThrows(
            IllegalStateException.class, () -> rows.forEach(row -> seen.incrementAndGet()));
      }
      assertThat(seen.get()).isGreaterThan(0);
      Method list = reader.getMethod("list", Connection.class);
      assertThat(assertThrows(InvocationTargetException.class, () -> list.invoke(null, duckdb)))
          .hasCauseThat()
          .isInstanceOf(SQLException.class);
    }
  }
}
