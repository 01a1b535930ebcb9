package dev.grainline.processor.importer;

import dev.grainline.Dialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.sync.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** SQLMesh's {@code external_models.yaml}. It stays in its project, so its tables are managed. */
public record ExternalModelsFile(Path file, Dialect dialect) {
  private static final Pattern NAME_PART = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|([^.]+)");

  public List<FoundTable> tables(Selection selection, Consumer<String> notes)
      throws IOException, Refusal {
    Map<TableName, Map<?, ?>> entries = new LinkedHashMap<>();
    for (Object item : load()) {
      if (!(item instanceof Map<?, ?> entry) || !(entry.get("name") instanceof String name)) {
        throw notSuchAFile("an entry has no name");
      }
      // A table is listed once for each gateway.
      entries.putIfAbsent(name(name), entry);
    }
    SqlTypes types = new SqlTypes(dialect);
    List<FoundTable> tables = new ArrayList<>();
    for (TableName name : selection.among(entries.keySet())) {
      Map<?, ?> entry = Objects.requireNonNull(entries.get(name));
      Map<?, ?> comments = section(entry, "column_descriptions");
      List<FoundField> fields =
          section(entry, "columns").entrySet().stream()
              .map(
                  column ->
                      new FoundField(
                          String.valueOf(column.getKey()).replaceFirst("^\"(.*)\"$", "$1"),
                          types.ofColumn(String.valueOf(column.getValue())),
                          false,
                          Objects.toString(comments.get(column.getKey()), "")))
              .toList();
      if (fields.isEmpty()) {
        notes.accept(name + " is left out, since its entry lists no columns.");
      } else {
        tables.add(
            new FoundTable(
                new FoundTable.InDatabase(name, true),
                Objects.toString(entry.get("description"), ""),
                fields));
      }
    }
    return tables;
  }

  private List<?> load() throws IOException, Refusal {
    LoadSettings settings =
        LoadSettings.builder()
            .setLabel(file.toString())
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    try (InputStream bytes = Files.newInputStream(file)) {
      if (new Load(settings).loadFromInputStream(bytes) instanceof List<?> entries) {
        return entries;
      }
      throw notSuchAFile("it is not a list");
    } catch (YamlEngineException e) {
      throw new Refusal(
          "%s is not YAML in UTF-8. Correct it: %s".formatted(file, e.getMessage()).strip());
    }
  }

  /** SQLMesh reads an unquoted name in lower case. */
  private TableName name(String written) throws Refusal {
    List<String> parts =
        NAME_PART
            .matcher(written)
            .results()
            .map(
                part ->
                    part.group(1) == null
                        ? part.group(2).toLowerCase(Locale.ROOT)
                        : part.group(1).replace("\"\"", "\""))
            .toList();
    return switch (parts.size()) {
      case 2 -> new TableName(parts.get(0), parts.get(1));
      case 3 -> new TableName(parts.get(0), parts.get(1), parts.get(2));
      default -> throw notSuchAFile("the name " + written + " is not schema.table");
    };
  }

  private static Map<?, ?> section(Map<?, ?> entry, String key) {
    return entry.get(key) instanceof Map<?, ?> section ? section : Map.of();
  }

  private Refusal notSuchAFile(String cause) {
    return new Refusal(
        "%s cannot be read as external models: %s. `sqlmesh create_external_models` writes such a file."
            .formatted(file, cause));
  }
}
