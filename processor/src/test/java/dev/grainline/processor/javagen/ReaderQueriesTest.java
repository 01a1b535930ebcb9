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
import org.junit.jupiter.api.Test;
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

  private static final String EXISTING =
      """
      import dev.grainline.*;
      import java.time.*;
      public class Use implements java.util.function.Function<java.sql.Connection, Object> {
        public Object apply(java.sql.Connection database) {
          try {
            return java.util.List.of(
                ShelfTable.Columns.SINCE + " " + ShelfTable.Columns.UNTIL,
                ShelfTable.list(database).toString(),
                ShelfTable.find(database, "a").map(Shelf::aisle) + " " + ShelfTable.find(database, "b"),
                ScanTable.query().where(ScanTable.Fields.CODE.is(new byte[] {0, -1}))
                    .where(ScanTable.Fields.SHIFT.atLeast(LocalTime.NOON)).list(database).stream()
                    .map(scan -> scan.shift() + " " + scan.serial()).toList().toString(),
                java.util.stream.Stream.of(ScanTable.class.getMethods()).anyMatch(method -> method.getName().equals("find")));
          } catch (java.sql.SQLException e) {
            return e;
          }
        }
      }
      @Source("lake.erp.shelves") record RawShelf(String sku, String aisle, LocalDate day) {}
      @Entity(from = RawShelf.class) @JdbcReader
      @Scd2(observedAt = "day", validFrom = "since", validTo = "until")
      record Shelf(@Grain String sku, String aisle, LocalDate day) {}
      @Source("lake.erp.scans")
      record RawScan(Instant at, byte[] code, LocalTime shift, @SqlType("hugeint") java.math.BigDecimal serial) {}
      @Entity(from = RawScan.class) @JdbcReader @NoGrain("A scanner may fire twice")
      @IncrementalByTime(value = "at", forwardOnly = true) @Scheduled(start = "2024-01-01")
      record Scan(Instant at, byte[] code, LocalTime shift, java.math.BigDecimal serial) {}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"", "shop"})
  void findsByTheGrainWhateverTheUsersNames(String pkg, @TempDir Path classes) throws Exception {
    String name = pkg.isEmpty() ? "Use" : pkg + ".Use";
    String source = (pkg.isEmpty() ? "" : "package " + pkg + ";") + SOURCE;
    compile(name, source, classes);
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

  @Test
  void readsHistoriesUnderTheirOwnNamesAndRowsThatRepeat(@TempDir Path classes) throws Exception {
    compile("Use", EXISTING, classes);

    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duckdb.createStatement()) {
      sql.execute(
          """
          CREATE SCHEMA silver;
          CREATE TABLE silver.shelf (sku TEXT, aisle TEXT, day DATE, since TIMESTAMP, until TIMESTAMP);
          INSERT INTO silver.shelf VALUES
            ('a', 'north', '2024-01-01', '2024-01-01', '2024-01-03'),
            ('a', 'south', '2024-01-03', '2024-01-03', NULL),
            ('b', 'north', '2024-01-01', '2024-01-01', '2024-01-02');
          CREATE TABLE silver.scan ("at" TIMESTAMP, code BLOB, shift TIME, serial HUGEINT);
          INSERT INTO silver.scan VALUES
            ('2024-01-01', unhex('00ff'), '12:00', 100000000000000000000),
            ('2024-01-01', unhex('00ff'), '12:00', 100000000000000000000),
            ('2024-01-01', unhex('00ff'), '11:59:59.999999', 1),
            ('2024-01-01', unhex('00'), '12:00', 2)
          """);
      Object use = loader.loadClass("Use").getConstructor().newInstance();

      assertThat(use.getClass().getMethod("apply", Connection.class).invoke(use, duckdb))
          .isEqualTo(
              List.of(
                  "since until",
                  "[Shelf[sku=a, aisle=south, day=2024-01-03]]",
                  "Optional[south] Optional.empty",
                  "[12:00 100000000000000000000, 12:00 100000000000000000000]",
                  false));
    }
  }

  private static void compile(String name, String source, Path classes) {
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
  }
}
