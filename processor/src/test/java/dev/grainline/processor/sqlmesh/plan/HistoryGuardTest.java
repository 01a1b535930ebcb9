package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.format.Released;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases of {@code edits/guarded.txt}; a comment in one is part of its message. */
class HistoryGuardTest {
  private static Map<String, String> before;
  private static Output after;
  private static List<Loss> losses;

  static List<EditCase> cases() {
    return EditCase.read("guarded.txt");
  }

  @BeforeAll
  static void compile() {
    before = EditCase.before(cases(), Dialect.DUCKDB);
    after = EditCase.after(cases(), Dialect.DUCKDB);
    losses = HistoryGuard.losses(new CheckedIn(new TreeMap<>(before)), after);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void refusesALossAndPassesASafeEdit(EditCase edit) {
    List<String> messages =
        losses.stream()
            .filter(loss -> loss.model().startsWith(edit.schema() + "."))
            .map(Loss::message)
            .toList();

    assertThat(messages).hasSize(edit.cost().equals("safe") ? 0 : 1);
    messages.forEach(
        message ->
            assertThat(message)
                .contains(
                    edit.records().split("\n// ", -1)[1].strip().replace("$", edit.schema())));
  }

  @Test
  void withoutAManifestTheFilesShowAllButHowAKeyIsMade() {
    SortedMap<String, String> files = new TreeMap<>(before);
    files.keySet().removeIf(Manifest::holds);

    assertThat(
            HistoryGuard.losses(new CheckedIn(files), after).stream()
                .map(Loss::model)
                .distinct()
                .toList())
        .containsAtLeastElementsIn(
            losses.stream()
                .filter(loss -> !loss.message().startsWith("The key"))
                .map(Loss::model)
                .toList());
  }

  @Test
  void theModelsOwnPartsOfTheManifestTellWithoutItsHead() {
    SortedMap<String, String> files = new TreeMap<>(before);
    files.remove(Manifest.PATH);

    assertThat(HistoryGuard.losses(new CheckedIn(files), after).stream().map(Loss::model).toList())
        .isEqualTo(losses.stream().map(Loss::model).toList());
  }

  @ParameterizedTest
  @CsvSource({"arrow, POSTGRES", "numeral, TRINO"})
  void aQueryThatIsOnlyRespelledKeepsItsKey(String project, Dialect dialect) {
    Released released = new Released(project, dialect);
    CheckedIn folder = new CheckedIn(released.files());

    assertThat(HistoryGuard.losses(folder, released.today())).isEmpty();
    assertThat(
            HistoryGuard.losses(
                folder, released.today(records -> records.replace(" AS code", " || 'x' AS code"))))
        .hasSize(1);
  }
}
