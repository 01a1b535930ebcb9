package dev.grainline.processor.examples;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged {@code import} finds its drivers, and their passwords in the environment. */
class DriversIT {
  @TempDir Path folder;

  @Test
  void anotherDriverComesFromTheClassPath() throws Exception {
    String url = "jdbc:h2:" + folder.resolve("crm");
    try (Connection h2 = DriverManager.getConnection(url, "ann", "open sesame");
        Statement statement = h2.createStatement()) {
      statement.execute(
          """
          CREATE TABLE customer (id BIGINT PRIMARY KEY, seen_at TIMESTAMP WITH TIME ZONE);
          CREATE TABLE visit (
            id INT PRIMARY KEY, customer_id BIGINT REFERENCES customer, fee NUMERIC(6, 2), memo CLOB);
          """);
    }
    String jar =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();

    assertThat(
            importWith("GRAINLINE_PASSWORD=wrong", url, "--user", "ann", "--classpath", jar)
                .failed())
        .contains("GRAINLINE_PASSWORD");
    importWith("GRAINLINE_PASSWORD=open sesame", url, "--user", "ann", "--classpath", jar)
        .succeeded();

    assertThat(Files.readString(folder.resolve("src/crm/Visit.java")))
        .contains(
            """
                @Grain int id,
                @References(Customer.class) Long customerId,
                @Decimal(precision = 6, scale = 2) BigDecimal fee,
                String memo) {}
            """);
    assertThat(Files.readString(folder.resolve("src/crm/Customer.java")))
        .contains("Instant seenAt");
    Run.of(folder, "bin/grainline", "write", "src", "--to", "sqlmesh").succeeded();
  }

  @Test
  void postgresIsBuiltIn() throws Exception {
    assumeTrue(Engine.selected().contains(Engine.POSTGRES));
    try (LiveProject project = new LiveProject(Engine.POSTGRES)) {
      project.compile("@Source(\"raw.none\") record Placeholder(String id) {}");
      project.load("raw.visits", "id INT");
      String[] urlAndPassword = project.releaseToJdbc().split("&password=", 2);

      importWith("PGPASSWORD=" + urlAndPassword[1], urlAndPassword[0]).succeeded();

      assertThat(Files.readString(folder.resolve("src/crm/RawVisits.java"))).contains("Integer id");
    }
  }

  private Run importWith(String variable, String... arguments)
      throws IOException, InterruptedException {
    String launcher = Run.ROOT.resolve("bin/grainline").toString();
    return Run.of(
        folder,
        "/usr/bin/env",
        Stream.concat(
                Stream.of(variable, launcher, "import", "--to", "src", "--package", "crm"),
                Stream.of(arguments))
            .toArray(String[]::new));
  }
}
