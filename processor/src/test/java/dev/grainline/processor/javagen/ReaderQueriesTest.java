package dev.grainline.processor.javagen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.processor.GrainlineProcessor;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReaderQueriesTest {
  private static final String SOURCE =
      """
      import dev.grainline.*;
      public class Use implements java.util.function.Function<java.sql.Connection, String> {
        public String apply(java.sql.Connection database) {
          try {
            return FieldTable.find(database, 1, Filter.A, null) + " " + FieldTable.find(database, 2, Filter.A, T.B);
          } catch (java.sql.SQLException e) {
            return e.getMessage();
          }
        }
      }
      enum Filter { A }
      enum T { B }
      @Source("raw.t") record Raw(long connection, Filter environment, T found, java.util.List<T> limit) {}
      @Entity(from = Raw.class) record Base(@Grain long connection, Filter environment, T found, java.util.List<T> limit) {}
      @Mart(name = "gold.t", from = Base.class) @JdbcReader
      record Field(@Grain long connection, @Grain Filter environment, @Grain T found, @Count long query) {}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "shop"})
  void findsByTheGrainWhateverTheUsersNames(String pkg, @TempDir Path classes) throws Exception {
    String name = pkg.isEmpty() ? "Use" : pkg + ".Use";
    String source = (pkg.isEmpty() ? "" : "package " + pkg + ";") + SOURCE;
    StringWriter printed = new StringWriter();
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(
                printed,
                null,
                null,
                List.of("-d", classes.toString()),
                null,
                List.of(JavaFileObjects.forSourceString(name, source)));
    task.setProcessors(List.of(new GrainlineProcessor(null, output -> {})));
    assertWithMessage("%s", printed).that(task.call()).isTrue();

    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckdb.createStatement()) {
      Object use = loader.loadClass(name).getConstructor().newInstance();
      Method apply = use.getClass().getMethod("apply", Connection.class);
      sql.execute(
          "CREATE SCHEMA gold; CREATE TABLE gold.t AS FROM (VALUES (1, 'A', NULL, 7), (1, 'A', 'B',"
              + " 8)) AS t(connection, environment, found, query)");
      assertThat(apply.invoke(use, duckdb))
          .isEqualTo(
              "Optional[Field[connection=1, environment=A, found=null, query=7]] Optional.empty");

      sql.execute("INSERT INTO gold.t FROM gold.t");
      assertThat(apply.invoke(use, duckdb).toString())
          .startsWith("gold.t has 2 rows with this key");
    }
  }
}
