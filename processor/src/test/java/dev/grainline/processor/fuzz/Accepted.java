package dev.grainline.processor.fuzz;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.truth.StandardSubjectBuilder;
import dev.grainline.TargetTool;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.Records;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.Diagnostic;

/**
 * What is left of a project once javac has had its say.
 *
 * @param refusals the errors, each followed by the record that it stands on
 */
record Accepted(RandomProject project, Output output, List<String> refusals) {
  private static final List<String> TAGS =
      Stream.of(Problem.values())
          .filter(problem -> problem != Problem.INTERNAL_ERROR)
          .map(problem -> "[" + problem.tag() + "]")
          .toList();

  /** Drops the refused records, and asserts that each error has a tag and a place. */
  static Accepted of(RandomProject drawn, Engine engine) {
    return of(drawn, engine, TargetTool.SQLMESH);
  }

  static Accepted of(RandomProject drawn, Engine engine, TargetTool tool) {
    List<String> refusals = new ArrayList<>();
    RandomProject project = drawn;
    while (true) {
      List<Output> outputs = new ArrayList<>();
      Set<String> refused = new HashSet<>();
      for (Diagnostic<?> error :
          Records.diagnostics(
              engine.dialect(),
              tool,
              Records.sources("@Project(start = \"" + Table.START + "\")", project.text()),
              outputs::add)) {
        String message = error.getMessage(Locale.ROOT);
        StandardSubjectBuilder about = assertWithMessage("%s", error);
        about.that(message.split(" ", 2)[0]).isIn(TAGS);
        about.that(message).doesNotContainMatch("Exception|\\sat dev\\.grainline");
        about.that(error.getColumnNumber()).isGreaterThan(0L);
        about.that(error.getLineNumber()).isAtMost((long) project.tables().size());
        Declaration record = project.tables().get((int) error.getLineNumber() - 1).declaration();
        // A model that is only warned of must still plan, and give the rows that its SQL says.
        if (error.getKind() == Diagnostic.Kind.ERROR) {
          refused.add(record.name());
          refusals.add(message + "\n" + record.line());
        }
      }
      if (refused.isEmpty()) {
        return new Accepted(project, outputs.get(0), refusals);
      }
      project = project.without(refused);
    }
  }
}
