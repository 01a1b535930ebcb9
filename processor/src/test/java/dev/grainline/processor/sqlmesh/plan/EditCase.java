package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.Dialect;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.run.LiveProject;
import dev.grainline.processor.run.Outcome;
import dev.grainline.processor.run.Records;
import dev.grainline.processor.sqlmesh.plan.Explanation.ModelChange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * One kind of edit, from {@code edits/*.txt}. A case opens with {@code === title: class}, and marks
 * each edit as {@code «before→after»}. It has a schema to itself, so that many share one plan;
 * {@code $} stands for that schema's name.
 */
record EditCase(String schema, String title, String cost, String records) {
  private static final Pattern CASE =
      Pattern.compile("(?ms)^=== ([^\\n]*): ([a-z -]+)\\n(.*?)(?=^===|\\z)");
  private static final String EDIT = "(?s)«(.*?)→(.*?)»";
  private static final String SOURCE =
      """
      //// edits/package-info
      @Project(start = "2024-01-01")
      //// edits/Person
      @Source("raw.people")
      public record Person(int id, String name, String city, String zip, Instant seen) {}
      """;

  static final String HEADER = "id INT | name | city | zip | seen TIMESTAMP(6)\n";

  static List<EditCase> read(String file) {
    List<EditCase> cases = new ArrayList<>();
    CASE.matcher(Sample.resource("edits/" + file))
        .results()
        .forEach(
            found ->
                cases.add(
                    new EditCase(
                        "e" + cases.size(), found.group(1), found.group(2), found.group(3))));
    return cases;
  }

  static Map<String, String> before(List<EditCase> cases, Dialect dialect) {
    return compile(cases, dialect, "$1").files();
  }

  static Output after(List<EditCase> cases, Dialect dialect) {
    return compile(cases, dialect, "$2");
  }

  private static Output compile(List<EditCase> cases, Dialect dialect, String side) {
    String sample =
        cases.stream()
            .map(EditCase::sample)
            .collect(joining("", SOURCE, ""))
            .replaceAll(EDIT, side);
    return Records.compile(
        dialect,
        Sample.files(sample).entrySet().stream()
            .map(
                file ->
                    JavaFileObjects.forSourceString(
                        file.getKey().replace('/', '.'), file.getValue()))
            .toList());
  }

  private String sample() {
    return ("//// edits/$/package-info\n@Schema(\"$\")\n//// edits/$/Models\nimport edits.Person;\n"
            + records)
        .replace("$", schema);
  }

  /** Fills the shared source, and each case's own. */
  static void load(LiveProject project, List<EditCase> cases, String rows) {
    project.load("raw.people", HEADER + rows);
    cases.stream()
        .filter(edit -> edit.records().contains("raw.$"))
        .forEach(edit -> project.load("raw." + edit.schema(), HEADER + rows));
  }

  /** Asserts that the explanation and SQLMesh's plan say the same of this case's models. */
  void assertAgreement(Explanation ours, Outcome theirs) {
    List<ModelChange> changes =
        ours.models().stream().filter(change -> owns(change.model())).toList();
    Map<String, String> planned = new TreeMap<>(theirs.changes());
    planned.keySet().removeIf(model -> !owns(model));

    assertWithMessage("categories")
        .that(changes.stream().collect(toMap(ModelChange::model, EditCase::category)))
        .containsExactlyEntriesIn(planned);
    assertWithMessage("backfills")
        .that(
            ours.backfills().stream().map(Explanation.Backfill::model).filter(this::owns).toList())
        .containsExactlyElementsIn(theirs.backfills().stream().filter(this::owns).toList());
    assertWithMessage("class")
        .that(
            changes.stream()
                .map(ModelChange::cost)
                .max(Comparator.naturalOrder())
                .map(Cost::label)
                .orElse("none"))
        .isEqualTo(cost);
  }

  private boolean owns(String model) {
    return model.startsWith(schema + ".") || model.equals("raw." + schema);
  }

  /** SQLMesh's name for it. */
  private static String category(ModelChange change) {
    return switch (change.status()) {
      case ADDED, REMOVED -> change.status().name();
      case DIRECT -> change.cost().name();
      case INDIRECT -> (change.cost() == Cost.METADATA ? "" : "INDIRECT_") + change.cost();
    };
  }

  @Override
  public String toString() {
    return title;
  }
}
