package dev.grainline.processor.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.compile.AnalyticQuery;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.project.ResolvedProject;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.sync.Folders;
import dev.grainline.processor.uses.Consequence;
import dev.grainline.processor.uses.Intake;
import dev.grainline.processor.uses.Manner;
import dev.grainline.processor.uses.Spot;
import dev.grainline.processor.uses.UseGraph;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Removing or renaming a column breaks or changes only what the answer to "what uses it?" names,
 * and renaming it changes each record that is said to use it directly. {@code
 * -Dgrainline.projects=50 -Dgrainline.columns=1000 -Dgrainline.seed=2} tries more.
 */
class UsesLawTest {
  private static final int PROJECTS = Integer.getInteger("grainline.projects", 2);
  private static final int COLUMNS = Integer.getInteger("grainline.columns", 4);

  @TempDir Path root;
  private final Dice dice = new Dice(Long.getLong("grainline.seed", 1));
  private final List<String> breaches = new ArrayList<>();
  private int edits;
  private int felt;

  @Test
  void forEveryKindOfUse() throws Exception {
    check(compile(Sample.files(Sample.resource("fixtures/uses.txt"))), Integer.MAX_VALUE);
    conclude();
  }

  @Test
  void forRandomProjects() throws Exception {
    for (int i = 0; i < PROJECTS; i++) {
      RandomProject project =
          Accepted.of(RandomProject.draw(dice, Engine.DUCKDB, 8, 1), Engine.DUCKDB).project();
      check(
          compile(
              Sample.files(
                  "import java.util.*;\n"
                      + project.text()
                      + "\n//// shop/package-info\n@Project(start = \"2024-01-01\")")),
          COLUMNS);
    }
    conclude();
  }

  /** One query at a time, so that an error in one hides no change in another. */
  @Test
  void forAnalyticQueries() throws Exception {
    for (AnalyticQuery query :
        dice.shuffled(AnalyticQuery.all()).stream().limit(PROJECTS).toList()) {
      check(compile(Sample.withShop(Sample.files(query.source()))), COLUMNS);
    }
    conclude();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shop", "carpool", "courts", "flights"})
  void forTheExamples(String name) throws Exception {
    check(
        ResolvedProject.of(
            List.of(Path.of("../example-models", name, "src/main/java")), classPath()),
        COLUMNS);
    conclude();
  }

  private void check(ResolvedProject project, int most) {
    record Choice(Model model, RecordDeclaration record, Component component) {}
    UseGraph graph = new UseGraph(project.warehouse());
    List<Choice> choices =
        project.warehouse().models().stream()
            .flatMap(
                model -> {
                  RecordDeclaration record = project.declarations().get(model.relation().record());
                  return record.components().stream()
                      .map(component -> new Choice(model, record, component));
                })
            .toList();
    for (Choice choice : dice.shuffled(choices).stream().limit(most).toList()) {
      String path = choice.component().name();
      Set<Spot> gone =
          choice.model().relation().columns().stream()
              .filter(
                  column ->
                      column.paths().stream().anyMatch(each -> (each + ".").startsWith(path + ".")))
              .map(column -> Spot.column(choice.model().name(), column.name()))
              .collect(toSet());
      List<Consequence> answer =
          gone.stream().flatMap(column -> graph.consequences(column, "").stream()).toList();
      Set<Spot> all = closure(graph, gone, any -> true);
      assertThat(
              Stream.concat(gone.stream(), answer.stream().map(Consequence::spot)).collect(toSet()))
          .isEqualTo(all);
      // That a table reads the rows of another is too broad an excuse, unless the key of those
      // goes.
      Set<Spot> near = closure(graph, gone, intake -> intake.manner() != Manner.READ);
      boolean shapesRows = near.contains(Spot.rows(choice.model().name()));

      for (ColumnEdit edit : ColumnEdit.values()) {
        Fallout fallout =
            Fallout.of(
                project.output(),
                edit.on(project.declarations(), choice.record(), choice.component()));
        Set<Spot> named = edit == ColumnEdit.REMOVE && shapesRows ? all : near;
        Set<String> records = named.stream().map(spot -> recordOf(spot, project)).collect(toSet());
        Stream.concat(
                fallout.records().stream().filter(record -> !records.contains(record)),
                fallout.spots().stream().filter(spot -> !named.contains(spot)).map(Spot::label))
            .forEach(
                missed ->
                    breaches.add(
                        edit + " of " + gone + " reaches " + missed + ", which is not named"));
        if (edit == ColumnEdit.RENAME && fallout.compiles()) {
          answer.stream()
              .filter(
                  each ->
                      each.steps() == 1
                          && each.certain()
                          && !each.spot().owner().equals(choice.model().name().toString())
                          && !fallout.records().contains(recordOf(each.spot(), project)))
              .forEach(each -> breaches.add(each + " did not feel the renaming of " + gone));
        }
        edits++;
        felt +=
            fallout.records().stream().anyMatch(record -> !record.equals(choice.record().name()))
                ? 1
                : 0;
      }
    }
  }

  private void conclude() {
    System.out.println(edits + " edits, of which " + felt + " reached another record");
    assertWithMessage("%s", String.join("\n", breaches)).that(breaches.size()).isEqualTo(0);
    assertThat(felt).isGreaterThan(0);
  }

  /** Goes over the whole graph until nothing is added, which is not how the answer is found. */
  private static Set<Spot> closure(UseGraph graph, Set<Spot> start, Predicate<Intake> followed) {
    Set<Spot> found = new HashSet<>(start);
    for (int size = 0; size < found.size(); ) {
      size = found.size();
      graph
          .intakes()
          .forEach(
              (user, intakes) -> {
                if (intakes.stream().filter(followed).map(Intake::spot).anyMatch(found::contains)) {
                  found.add(user);
                }
              });
    }
    return found;
  }

  private static String recordOf(Spot spot, ResolvedProject project) {
    return project.warehouse().models().stream()
        .filter(model -> model.name().toString().equals(spot.owner()))
        .map(model -> model.relation().record())
        .findFirst()
        .orElse(spot.owner());
  }

  private ResolvedProject compile(Map<String, String> files) throws Exception {
    Path sources = Files.createTempDirectory(root, "src");
    for (Map.Entry<String, String> file : files.entrySet()) {
      Folders.put(sources, file.getKey() + ".java", file.getValue());
    }
    return ResolvedProject.of(List.of(sources), classPath());
  }

  private static List<Path> classPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> jar.contains("jspecify") || jar.contains("jakarta.validation"))
        .map(Path::of)
        .toList();
  }
}
