package dev.grainline.processor.importer;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import dev.grainline.processor.run.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A project runs for two days, is taken over, and runs for two more beside an untouched twin. */
class TakeOverIT extends Scenario {
  private Library library;
  private Workspace workspace;
  private String report;
  private Outcome plan;
  private Map<String, List<String>> columns;
  private Map<String, List<List<String>>> twin;

  @Override
  protected void play() {
    assumeTrue(engine != Engine.TRINO);
    try (LiveProject untouched = new LiveProject(engine)) {
      Library other = new Library(untouched, engine);
      start(other);
      carryOn(other);
      columns = other.columns();
      twin = other.rows(columns);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    library = new Library(project, engine);
    start(library);
    project.reload();
    workspace = new Workspace(project.folder().resolve("java"), project.folder());
    report = workspace.takeOver("--take-over").succeeded();
    System.out.println(report);
    plan = project.preview("2024-01-03 12:00:00");
    project.planForwardOnly("2024-01-03 12:00:00").succeeded();
    carryOn(library);
  }

  private static void start(Library library) {
    library.write();
    library.load(1);
    library.project().plan("2024-01-02 12:00:00").succeeded();
    library.load(2);
    library.project().run("2024-01-03 12:00:00").succeeded();
  }

  private static void carryOn(Library library) {
    for (int day = 3; day <= 4; day++) {
      library.load(day);
      library.project().run("2024-01-0" + (day + 1) + " 12:00:00").succeeded();
    }
  }

  @Test
  void everyTableEqualsItsTwin() {
    assertThat(twin.size()).isAtLeast(60);
    library
        .rows(columns)
        .forEach(
            (table, rows) -> {
              if (!table.equals("ref.\"branches\"")) {
                assertWithMessage(table).that(rows).containsExactlyElementsIn(twin.get(table));
              }
            });
  }

  @Test
  void theRecordsCompileQuietlyToTheFilesThatWereWritten() throws IOException {
    workspace.compile();
    Workspace.grainline("check", workspace.sources(), "--to", project.folder()).succeeded();
  }
}
