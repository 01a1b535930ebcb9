package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.format.Output;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of edit that the guard lets through, applied over tables that have history. */
class HistoryIT {
  private static final List<String> KINDS =
      List.of("@Scd2", "@Scd2(updatedAt = \"seen\")", "@IncrementalByKey");

  // Ann changes, Bob leaves the source, and Cy's NULL gets a value: no rebuild can give these.
  private static final String FIRST =
      """
      1 | ann  | Oslo | 1 | 2024-01-01 10:00:00
      2 | bob  | Rome | 2 | 2024-01-01 10:00:00
      3 | NULL | Rome | 3 | 2024-01-01 10:00:00\
      """;
  private static final String SECOND =
      """
      1 | anna | Oslo | 1 | 2024-01-02 10:00:00
      3 | cy   | Rome | 3 | 2024-01-02 10:00:00\
      """;
  private static final String THIRD = SECOND + "\n4 | 444 | Oslo | 4 | 2024-01-03 10:00:00";

  private static final Map<String, List<Map<String, String>>> OLD = new HashMap<>();
  private static final Map<String, List<Map<String, String>>> PLANNED = new HashMap<>();
  private static final Map<String, List<Map<String, String>>> LOADED = new HashMap<>();
  private static Explanation explanation;
  private static Outcome plan;

  /** A case that says KIND is tried with each stateful kind. */
  static List<EditCase> cases() {
    List<EditCase> cases = new ArrayList<>();
    for (EditCase edit : EditCase.read("stateful.txt")) {
      for (String kind : edit.records().contains("KIND") ? KINDS : KINDS.subList(0, 1)) {
        String records =
            edit.records()
                .replace("KIND", kind)
                .replace("CURRENT", kind.startsWith("@Scd2") ? "@Current" : "");
        // An SCD2 model lists its columns in one more, which any new column changes.
        boolean relists =
            kind.startsWith("@Scd2")
                && edit.title().endsWith(" a column")
                && !edit.title().contains("tracking");
        cases.add(
            new EditCase(
                "e" + cases.size(),
                edit.title() + ", " + kind,
                relists ? "breaking" : edit.cost(),
                records));
      }
    }
    return cases;
  }

  @BeforeAll
  static void accumulateThenEdit() throws Exception {
    Engine engine = Engine.selected().get(0);
    List<EditCase> cases = cases();
    Output after = EditCase.after(cases, engine.dialect());
    try (LiveProject project = new LiveProject(engine)) {
      project.install(EditCase.before(cases, engine.dialect()));
      EditCase.load(project, cases, FIRST);
      project.plan("2024-01-02").succeeded();
      EditCase.load(project, cases, SECOND);
      project.run("2024-01-03").succeeded();
      read(project, OLD);

      CheckedIn checkedIn = CheckedIn.read(project.folder());
      assertThat(HistoryGuard.check(checkedIn, after, List.of())).isEmpty();
      explanation = Explainer.explain(checkedIn, after);
      project.install(after.files());
      plan = project.plan("2024-01-03").succeeded();
      read(project, PLANNED);
      EditCase.load(project, cases, THIRD);
      project.run("2024-01-04").succeeded();
      read(project, LOADED);
    }
  }

  private static void read(LiveProject project, Map<String, List<Map<String, String>>> tables) {
    for (EditCase edit : cases()) {
      String table = edit.schema() + ".a";
      List<String> columns = List.copyOf(project.columnTypes(table).keySet());
      List<Map<String, String>> rows = new ArrayList<>();
      for (List<String> values : project.query("SELECT * FROM " + table)) {
        Map<String, String> row = new HashMap<>();
        // A new column is NULL in old rows, which then compare as equal.
        IntStream.range(0, columns.size())
            .filter(at -> values.get(at) != null)
            .forEach(at -> row.put(columns.get(at), values.get(at)));
        rows.add(row);
      }
      tables.put(edit.schema(), rows);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void explainAgreesWithSqlmesh(EditCase edit) {
    edit.assertAgreement(explanation, plan);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyOldVersionAndKeyIsKept(EditCase edit) {
    List<Map<String, String>> old = OLD.get(edit.schema());
    List<Map<String, String>> loaded = LOADED.get(edit.schema());
    boolean versioned = edit.records().contains("@Scd2");
    assertThat(old).hasSize(versioned ? 5 : 3);

    assertWithMessage("after the plan")
        .that(PLANNED.get(edit.schema()))
        .containsExactlyElementsIn(old);
    assertWithMessage("keys after a load")
        .that(loaded.stream().map(row -> row.get("id")).distinct().toList())
        .containsExactly("1", "2", "3", "4");
    // A load may close a current version, and may update a key that the source still has.
    assertWithMessage("closed versions and departed keys")
        .that(loaded)
        .containsAtLeastElementsIn(
            old.stream()
                .filter(row -> versioned ? row.containsKey("valid_to") : row.get("id").equals("2"))
                .toList());
    if (versioned) {
      assertWithMessage("all versions")
          .that(withoutEnd(loaded))
          .containsAtLeastElementsIn(withoutEnd(old));
    }
  }

  private static List<Map<String, String>> withoutEnd(List<Map<String, String>> rows) {
    List<Map<String, String>> copies =
        rows.stream().<Map<String, String>>map(HashMap::new).toList();
    copies.forEach(row -> row.remove("valid_to"));
    return copies;
  }
}
