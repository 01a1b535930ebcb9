package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is imported from an awkward schema compiles, plans and holds the schema's rows. */
class DatabaseImportIT {
  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#selected")
  void anAwkwardSchemaPlansAsItIs(Engine engine, @TempDir Path folder) throws IOException {
    assumeFalse(engine == Engine.TRINO, "Its driver is not built in");
    try (LiveProject project = new LiveProject(engine)) {
      project.compile("@Source(\"app.region\") record Placeholder(String label) {}");
      project.query(Sample.resource("import/schema.sql"));
      project.query(Sample.resource("import/" + engine.pick("duckdb", "postgres", "") + ".sql"));
      Workspace workspace = new Workspace(folder);

      String notes = workspace.importFrom(project.releaseToJdbc()).succeeded();
      Output output = workspace.compile();
      project.install(output.files());
      assertThat(project.plan("now").succeeded().warned()).isEmpty();
      project.reload();
      assertThat(project.preview("now").changes()).isEmpty();

      assertNamesAndKeys(workspace, project, notes);
      assertComments(output);
      project.assertRows(
          "SELECT * FROM silver.types",
          "f23e4567-e89b-12d3-a456-426614174000 | true | 1 | 0.5 | 0.1 | 12.34 | 2024-01-02 |"
              + " 2024-03-10 02:30:00 | 2024-01-02 01:00:00 | 10:30:00 | 2 days, 0:00:00 | [1] | a,"
              + " (b) | [x, y] | [1.5] | NULL");
      if (engine == Engine.DUCKDB) {
        assertDuckDbTypes(project);
      } else {
        assertPostgresTypesAndCycle(workspace, project, notes);
      }
      assertBuiltTablesAreNoSources(workspace, project.releaseToJdbc());
    }
  }

  private static void assertNamesAndKeys(Workspace workspace, LiveProject project, String notes)
      throws IOException {
    project.assertRows(
        "SELECT * FROM silver.\"order\"",
        "1 | c | 2 | spaced | plain | one | two | size | 名 | share | long | fr | 2 | north | NULL");
    assertThat(project.columnTypes("silver.order").keySet())
        .containsAtLeast("order_id", "class", "a_b", "address_1", "address1", "顧客名");
    String order = workspace.declaration("Order");
    assertThat(order)
        .contains(
            "@References(value = Region.class, as = \"region\", by = {\"code\","
                + " \"land=country\"})");
    assertThat(order).contains("@Grain long orderId");
    assertThat(order).contains("@NotNull @Column(\"class\") String class_");
    assertThat(order).contains("@References(Order.class) Long parentId");
    assertThat(workspace.declaration("Region")).contains("@Grain String country, @Grain int code");
    assertThat(workspace.declaration("Kept")).contains("name = \"kept2\"");
    assertThat(workspace.declaration("RawOtherOneProject")).contains("\"Other One.project\"");
    assertThat(notes).contains("app.Order: \"@timestamp\" is left out");
    assertThat(notes).contains("app.dotted.name is left out");
    assertThat(notes).contains("[label] to app.region is no reference");
    assertThat(notes).contains("app.labels has no primary key");
    assertThat(notes).contains("app.by_float has no entity");
    assertThat(notes).containsMatch("(?i)app.types: \"span\" is a Duration");
  }

  private static void assertComments(Output output) {
    for (String record : new String[] {"shop.RawOrder", "shop.Order"}) {
      Model model =
          output.warehouse().models().stream()
              .filter(candidate -> candidate.relation().record().equals(record))
              .findFirst()
              .orElseThrow();
      assertThat(model.description())
          .isEqualTo(
              "Ends */ a comment, C:\\users\\u000a <b>bold</b> &amp; {@code x} $L 100% ü"
                  + " @deprecated mail a@b.c; it's long enough to need more than one line of"
                  + " Javadoc, record Q( ) {");
      assertThat(model.relation().column("class").description())
          .isEqualTo("@param other * {{ x }} \"quoted\"");
    }
  }

  private static void assertDuckDbTypes(LiveProject project) {
    project.assertRows(
        "SELECT * FROM silver.own",
        """
        18446744073709551615 | 99999999999999999999999999999999999999 | -1 \
        | 2024-01-02 03:04:05.123456 | [1, 2, 3] | [[1],[2]] | {"a":1} \
        | {"town":"Lyon","Post Code":"069","column":{"x":1.5},"mood":"calm"}
        """);
  }

  private static void assertPostgresTypesAndCycle(
      Workspace workspace, LiveProject project, String notes) throws IOException {
    project.assertRows(
        "SELECT * FROM silver.own",
        """
        1 | 0.333333333333333333333333333333333333333333 | NULL | 2024-01-02 01:00:00 | 1.25 \
        | {"a": 1} | [1] | [calm] | 101 | 10.0.0.0/8 | lower
        """);
    assertThat(workspace.declaration("Own")).contains("String cash");
    assertThat(workspace.declaration("DepartmentWithARatherLongName"))
        .contains("@References(value = Employee.class, onFail = OnFail.WARN) Integer headId");
    assertThat(workspace.declaration("Employee"))
        .contains("@References(DepartmentWithARatherLongName.class) int departmentId");
    assertThat(workspace.declaration("Ticket"))
        .contains("@References(Event.class) Integer eventId");
    assertThat(workspace.declaration("RawCounted")).contains("Long events");
    assertThat(Files.exists(workspace.file("RawEventLow"))).isFalse();
    assertThat(notes).contains("\"Twin\" is left out");
  }

  private static void assertBuiltTablesAreNoSources(Workspace first, String url)
      throws IOException {
    String again = first.importFrom(url).succeeded();
    assertThat(again).doesNotContain("added:");
    assertThat(again).contains("SQLMesh builds");

    Workspace second = new Workspace(first.folder().resolve("second"));
    second.importFrom(url, "--table", "silver.region").succeeded();
    assertThat(second.declaration("RawRegion"))
        .startsWith("@Source(value = \"silver.region\", managed = true)");
  }
}
