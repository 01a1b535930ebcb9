package dev.grainline.processor.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.grainline.TargetTool;
import dev.grainline.processor.format.Manifest.ColumnEntry;
import dev.grainline.processor.format.Manifest.ModelEntry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of version 1 of the manifest that are still read. It was a single file. */
record ManifestV1(
    String project,
    String dialect,
    @Nullable String schemaPrefix,
    Map<String, String> files,
    Map<String, FirstModel> models)
    implements StoredForm {
  /** Throws if a field is missing. */
  Manifest read() {
    return new Manifest(
        new Manifest.Heading(
            project,
            requireNonNull(dialect),
            requireNonNullElse(schemaPrefix, ""),
            TargetTool.SQLMESH),
        Wording.FIRST,
        Set.copyOf(files.keySet()),
        new TreeMap<>(FactsForm.mapped(models, FirstModel::read)));
  }

  record FirstModel(String record, String kind, List<String> grain, List<FirstColumn> columns)
      implements StoredForm {
    ModelEntry read() {
      return new ModelEntry(
          requireNonNull(record),
          requireNonNull(kind),
          List.copyOf(grain),
          columns.stream().map(FirstColumn::read).toList(),
          Manifest.Dating.USUAL);
    }
  }

  record FirstColumn(
      String name,
      String component,
      String type,
      @Nullable String storedAs,
      @Nullable List<String> keyRecipes,
      List<String> lineage)
      implements StoredForm {
    ColumnEntry read() {
      return new ColumnEntry(
          requireNonNull(name),
          requireNonNull(component),
          requireNonNull(type),
          requireNonNullElse(storedAs, type),
          Stream.ofNullable(keyRecipes)
              .flatMap(List::stream)
              .map(Wording.FIRST::comparable)
              .toList(),
          List.copyOf(lineage));
    }
  }
}
