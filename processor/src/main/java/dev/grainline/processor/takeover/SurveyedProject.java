package dev.grainline.processor.takeover;

import dev.grainline.Dialect;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A SQLMesh project, as {@code survey_project.py} describes it.
 *
 * @param start that of {@code model_defaults}
 * @param models with the tables that they read and that the project does not declare
 * @param auditFiles the names of the audits in each file
 * @param sharedAudits those that {@code model_defaults} gives every model
 * @param cache the folder of SQLMesh's cache
 */
record SurveyedProject(
    @Nullable String name,
    Dialect dialect,
    @Nullable String start,
    List<SurveyedModel> models,
    Map<String, List<String>> auditFiles,
    List<String> sharedAudits,
    String cache,
    List<UnitTest> tests,
    List<String> notes) {
  /** One of SQLMesh's YAML tests. */
  record UnitTest(
      String name,
      List<String> model,
      List<List<String>> inputs,
      boolean namesCtes,
      List<String> variables) {}
}
