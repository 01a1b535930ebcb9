package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ImportCommandTest {
  private static final String SHOP =
      """
      CREATE SCHEMA crm;
      CREATE TABLE crm.customer (id INT PRIMARY KEY, "Full Name" TEXT NOT NULL);
      COMMENT ON TABLE crm.customer IS 'Who buys.';
      COMMENT ON COLUMN crm.customer.id IS 'from the CRM';
      CREATE TABLE crm.visit (id INT PRIMARY KEY, customer_id INT REFERENCES crm.CUSTOMER (ID));
      CREATE TABLE note (text TEXT);
      """;

  @TempDir Path folder;
  private Workspace workspace;

  @BeforeEach
  void open() {
    workspace = new Workspace(folder);
  }

  private Path database(String script) throws IOException, SQLException {
    Path file = folder.resolve("new.duckdb");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute(script);
    }
    // Named like one of its schemas, which makes short names ambiguous.
    return Files.move(file, folder.resolve("crm.duckdb"));
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void writesRecordsAsAPersonWouldAndLeavesTheDatabaseAlone() throws Exception {
    Path database = database(SHOP);
    byte[] before = Files.readAllBytes(database);

    workspace.importFrom(database).succeeded();

    assertThat(Files.readString(workspace.file("RawCustomer")))
        .isEqualTo(
            """
            package shop;

            import dev.grainline.Column;
            import dev.grainline.Source;

            /**
             * Who buys.
             *
             * @param id from the CRM
             */
            @Source("crm.customer")
            public record RawCustomer(
                Integer id,
                @Column("Full Name") String fullName) {}
            """);
    assertThat(workspace.declaration("Visit"))
        .isEqualTo(
            "@Entity(from = RawVisit.class) public record Visit(@Grain int id,"
                + " @References(Customer.class) Integer customerId) {}");
    assertThat(Files.readString(workspace.project().resolve("config.yaml")))
        .contains("database: \"" + database + "\"");
    assertThat(Files.readAllBytes(database)).isEqualTo(before);
  }

  @Test
  void onlyPostgresKeepsItsPrefixForItself() throws Exception {
    workspace
        .importFrom(
            database("CREATE SCHEMA pg_copy; CREATE TABLE pg_copy.visit (id INT PRIMARY KEY)"))
        .succeeded();

    assertThat(workspace.declaration("RawVisit")).contains("@Source(\"pg_copy.visit\")");
    workspace.compile();
  }

  @Test
  void aFileOfANewerDuckDbIsNotBlamedOnAWriter() throws Exception {
    Path database = database(SHOP);
    ByteBuffer header =
        ByteBuffer.wrap(Files.readAllBytes(database)).order(ByteOrder.LITTLE_ENDIAN);
    // The storage version follows the letters DUCK and a checksum, which must change with it.
    long before = header.getLong(8);
    long after = header.put(12, (byte) 99).getLong(8);
    long factor = 0xbf58476d1ce4e5b9L;
    Files.write(
        database, header.putLong(0, header.getLong(0) ^ before * factor ^ after * factor).array());

    String message = workspace.importFrom(database).failed(1);
    assertThat(message).contains("STORAGE_VERSION");
    assertThat(message).doesNotContain("writing");
  }

  @Test
  void overwritesNothing() throws Exception {
    Path database = database(SHOP);
    workspace.importFrom(database, "--table", "customer").succeeded();
    Files.writeString(workspace.file("Customer"), "// mine");

    assertThat(workspace.importFrom(database).failed(1))
        .contains(workspace.file("Customer") + "\n");
    assertThat(Files.exists(workspace.file("RawNote"))).isFalse();

    assertThat(workspace.importFrom(database, "--table", "MAIN.n*").succeeded())
        .contains("added: " + workspace.file("RawNote"));
    assertThat(Files.readString(workspace.file("Customer"))).isEqualTo("// mine");
  }

  @Test
  void aKeyToATableThatIsNotSelectedIsNoted() throws Exception {
    assertThat(workspace.importFrom(database(SHOP), "--table", "visit").succeeded())
        .contains("[customer_id] to crm.customer is no reference");
    assertThat(workspace.compile().files()).containsKey("models/silver/visit.sql");
  }

  @Test
  void aTableWiderThanARecordKeepsItsKey() throws Exception {
    String columns =
        IntStream.range(0, 300).mapToObj(i -> "c" + i + " BIGINT NOT NULL, ").collect(joining());

    assertThat(
            workspace
                .importFrom(database("CREATE TABLE wide (" + columns + "id INT PRIMARY KEY)"))
                .succeeded())
        .contains("every column from \"c253\" on is left out");
    assertThat(workspace.compile().files()).containsKey("models/silver/wide.sql");
  }

  @Test
  void namesATypoAMissingFileAndAMissingDriver() throws Exception {
    Path database = database(SHOP);

    assertThat(workspace.importFrom(database, "--schema", "crn").failed(1)).contains("\"crm\"");
    assertThat(workspace.importFrom(database, "--table", "custmer").failed(1))
        .contains("Did you mean \"customer\"?");
    assertThat(workspace.importFrom(folder.resolve("none.duckdb")).failed(1))
        .contains("none.duckdb: No such file");
    assertThat(Files.exists(folder.resolve("none.duckdb"))).isFalse();
    assertThat(workspace.importFrom("jdbc:nothing:shop;password=secret").failed(1))
        .isEqualTo(
            "error: No driver takes this jdbc:nothing: URL. Put the driver's jar on"
                + " --classpath.\n");
    assertThat(Files.exists(workspace.sources())).isFalse();
  }

  @Test
  void refusesWrongCalls() {
    assertThat(workspace.importFrom("book.xlsx").failed(2)).contains(".csv");
    assertThat(workspace.importFrom("a.duckdb", "b.csv").failed(2)).contains("one by one");
    assertThat(workspace.importFrom("a.csv", "--table", "a").failed(2)).contains("one table");
    assertThat(workspace.importFrom("a.csv", "--dialect", "postgres").failed(1))
        .contains("Only DuckDB reads files");
    assertThat(
            Workspace.grainline("import", "a.csv", "--to", folder, "--package", "a.int").failed(2))
        .contains("--package");
  }

  static List<Arguments> unreadable() {
    return List.of(
        arguments("a.csv", "id,name\n1,Zoë\n", ISO_8859_1, "UTF-8"),
        arguments("a.csv", "id,name\n1,Zoë\n", UTF_16, "UTF-8"),
        arguments("a.csv", "", UTF_8, "it is empty"),
        arguments("a.csv", "id,name\n1,a\n2,b\n2 rows\n", UTF_8, "--skip-bottom"),
        arguments("a.csv", "id,name\n1,a\n2\n3,c\n", UTF_8, "cells"),
        arguments("a.csv", "id,name\nx,a\ny,b,c\nz,d\n", UTF_8, "cells"),
        arguments("a.csv", "id,name\nx,a\ny,b\nz,c,d\n", UTF_8, "cells"),
        arguments("a.json", "\uFEFF[{\"id\": 1}]", UTF_8, "byte order mark"),
        arguments("a.json", "[1, 2]", UTF_8, "array of objects"),
        arguments("a.jsonl", "{\"id\": 1}\n{\"id\": ", UTF_8, "Malformed JSON"),
        arguments("a.parquet", "not one", UTF_8, "each file is whole"),
        arguments("a.duckdb", "not one", UTF_8, "not a valid DuckDB database"),
        arguments("a.yaml", "gateways: {}", UTF_8, "it is not a list"),
        arguments("a.yaml", "- name: [", UTF_8, "line 1"));
  }

  @ParameterizedTest
  @MethodSource("unreadable")
  void namesWhyAFileCannotBeRead(String name, String text, Charset charset, String cause)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), text, charset);

    String message = workspace.importFrom(file).failed(1);

    assertThat(message).contains(name);
    assertThat(message).contains(cause);
    assertThat(Files.exists(workspace.sources())).isFalse();
  }

  @Test
  void notesWhatASpreadsheetAddsToItsTable() throws IOException {
    String notes =
        workspace
            .importFrom(
                file("sales.csv", "id,units,,\n1,5,,\n2,?,,\n,,,\n3,1,,\n4,1,,\nTotal,7,,\n"))
            .succeeded();

    assertThat(notes).contains("starts with \"Total\"");

    assertThat(notes).contains("\"units\" holds \"?\" among numbers");
    assertThat(workspace.declaration("SalesFile")).endsWith("(String id, String units) {}");
  }

  @Test
  void spacesAfterTheCommasAreTrimmed() throws IOException {
    String csv =
        """
        code, name, units, sold, note
        a , Ann, 5, 01/02/2024, x
        b, "Lee, Bo", 6, 02/02/2024,\s
        c, Cy, 7, 03/02/2024, y
        """;
    workspace.importFrom(file("sales.csv", csv)).succeeded();

    assertThat(workspace.declaration("SalesFile").replaceAll("\\s+", " "))
        .endsWith(
            "String code, @Trim String name, @Trim Long units, @Trim String sold,"
                + " @Trim @NullIf(\"\") String note) {}");
    workspace.compile();
  }

  @Test
  void writesTheOptionsThatItWasGiven() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("sales.csv"),
            "Sales,,\nid,name,units\n1,Zoë\n2,b,5\nTotal,,5\n",
            ISO_8859_1);

    workspace
        .importFrom(file, "--encoding", "latin-1", "--skip-bottom", "1", "--short-rows")
        .succeeded();

    String declaration = workspace.declaration("SalesFile");
    assertThat(declaration)
        .containsMatch("encoding = \"latin-1\",\\s*shortRows = true,\\s*skipBottom = 1");
    assertThat(declaration).endsWith("(Long id, String name, Long units) {}");
  }

  @Test
  void aLateValueDecidesTheType() throws IOException {
    workspace
        .importFrom(file("codes.csv", "a,b\n" + "1,1\n".repeat(30_000) + "01,0.5\n"))
        .succeeded();

    assertThat(workspace.declaration("CodesFile"))
        .endsWith("(String a, @Decimal(precision = 18, scale = 2) BigDecimal b) {}");
  }

  @Test
  void externalModelsTakeTheirProjectsNameAndDialect() throws IOException {
    file("config.yaml", "project: 'old'\nmodel_defaults:\n  dialect: postgres\n");
    Path yaml =
        file(
            "external_models.yaml",
            """
            - name: '"db"."raw"."Events"'
              gateway: one
              description: What happened.
              columns:
                id: BIGINT
                '"At"': TIMESTAMP(3) WITH TIME ZONE
                tags: ARRAY<VARCHAR(10)>
                place: STRUCT<town TEXT, share DECIMAL(5, 2)>
              column_descriptions: {id: the key}
            - {name: '"db"."raw"."Events"', gateway: two, columns: {id: INT}}
            - name: RAW.Bare
            """);

    assertThat(
            Workspace.grainline("import", yaml, "--to", workspace.sources(), "--package", "shop")
                .succeeded())
        .contains("raw.bare is left out");

    assertThat(workspace.declaration("RawEvents"))
        .isEqualTo(
            "@Source(value = \"db.raw.Events\", managed = true) public record RawEvents(Long id,"
                + " @Column(\"At\") OffsetDateTime at, List<String> tags, RawEvents.Place place) {"
                + " public record Place(String town, @Decimal(precision = 5, scale = 2) BigDecimal"
                + " share) {} }");
    assertThat(Files.readString(workspace.file("RawEvents"))).contains("@param id the key");
    assertThat(workspace.compile().files().get("config.yaml"))
        .containsMatch("(?s)project: \"old\".*dialect: postgres");
  }
}
