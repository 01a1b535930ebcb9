package dev.grainline.processor.sqlmesh.plan;

import dev.grainline.processor.format.Output;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For each kind of edit, {@code explain} says what SQLMesh's own plan says. */
class ExplainIT {
  private static final String CHILD =
      "@Mart(from = A.class) record B(@Grain int id, String name) {}\n";

  private static Explanation explanation;
  private static Outcome plan;

  /** Every case gets a model downstream of its edit. */
  static List<EditCase> cases() {
    return EditCase.read("plain.txt").stream()
        .map(
            edit ->
                edit.records().contains("record B(")
                    ? edit
                    : new EditCase(
                        edit.schema(), edit.title(), edit.cost(), edit.records() + CHILD))
        .toList();
  }

  @BeforeAll
  static void deployThenPlanTheEdits() throws IOException {
    // SQLMesh's categories are the same on every engine.
    Engine engine = Engine.selected().get(0);
    Map<String, String> before = EditCase.before(cases(), engine.dialect());
    Output after = EditCase.after(cases(), engine.dialect());
    try (LiveProject project = new LiveProject(engine)) {
      project.install(before);
      project.write("seeds/people.csv", "id,name,city\n1,ann,Oslo\n");
      EditCase.load(
          project,
          cases(),
          "1 | ann | Oslo | 150 | 2024-01-01 10:00:00\n2 | bob | Rome | 100 | 2024-01-01 11:00:00");
      project.plan("2024-01-02").succeeded();
      explanation = Explainer.explain(CheckedIn.read(project.folder()), after);
      project.install(after.files());
      plan = project.preview("2024-01-02");
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithSqlmesh(EditCase edit) {
    edit.assertAgreement(explanation, plan);
  }
}
