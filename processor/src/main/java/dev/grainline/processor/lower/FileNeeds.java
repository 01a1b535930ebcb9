package dev.grainline.processor.lower;

import dev.grainline.OnFail;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Model;
import java.util.LinkedHashMap;
import java.util.Map;

/** How much a model needs each column of its files. */
public final class FileNeeds {
  /** What follows if a file lacks the column. */
  public enum Need {
    /** The run fails. */
    REQUIRED,
    /** It warns, unless all files lack it. */
    NULLABLE,
    OPTIONAL
  }

  private FileNeeds() {}

  /** By the column's name in the files. */
  public static Map<String, Need> of(Model model, Body.FileRead file) {
    Map<String, Need> needs = new LinkedHashMap<>();
    file.fields()
        .forEach(field -> needs.put(Body.FileRead.column(field).name(), need(model, file, field)));
    return needs;
  }

  private static Need need(Model model, Body.FileRead file, Field.Mapped field) {
    boolean required =
        field.derivations().get(0).cleanups().fallback() == null
            && model.rules().stream()
                .anyMatch(
                    rule ->
                        rule.onFail() == OnFail.BLOCK
                            && rule.claim().equals(new Claim.Present(field.name())));
    return required
        ? Need.REQUIRED
        : file.mayBeMissing().contains(field.name()) ? Need.OPTIONAL : Need.NULLABLE;
  }
}
