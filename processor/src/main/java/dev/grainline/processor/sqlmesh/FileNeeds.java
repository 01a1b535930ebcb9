package dev.grainline.processor.sqlmesh;

import dev.grainline.OnFail;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Model;
import java.util.List;
import java.util.stream.Stream;

/** The arguments of the macro that tells which file lacks which column. */
final class FileNeeds {
  private FileNeeds() {}

  /**
   * The model's name, and for each column {@code required:}, {@code nullable:} or {@code optional:}
   * and its name.
   */
  static List<String> of(Model model, Body.FileRead file) {
    return Stream.concat(
            Stream.of(model.name().toString()),
            file.fields().stream()
                .map(field -> need(model, file, field) + ":" + Body.FileRead.column(field).name()))
        .toList();
  }

  private static String need(Model model, Body.FileRead file, Field.Mapped field) {
    boolean required =
        field.derivations().get(0).cleanups().fallback() == null
            && model.rules().stream()
                .anyMatch(
                    rule ->
                        rule.onFail() == OnFail.BLOCK
                            && rule.claim().equals(new Claim.Present(field.name())));
    return required
        ? "required"
        : file.mayBeMissing().contains(field.name()) ? "optional" : "nullable";
  }
}
