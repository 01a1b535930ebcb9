package dev.grainline.processor.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.grainline.TargetTool;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Validity;
import dev.grainline.processor.model.Warehouse;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a folder's manifest tells of the records that it was written from, whatever its version. The
 * stored one leaves out what the models' files tell, unless history depends on it.
 *
 * @param heading null if {@code grainline.json} itself is missing
 * @param files the paths of the generated files
 * @param models by table name
 */
public record Manifest(
    @Nullable Heading heading,
    Wording wording,
    Set<String> files,
    SortedMap<String, ModelEntry> models) {
  public static final String PATH = "grainline.json";

  /** Has a file for each model, so that branches which add neighbours still merge. */
  public static final String FOLDER = "grainline.d";

  private static final List<String> GENERATED_FOLDERS =
      List.of("audits", "external_models", "macros", MetricFiles.FOLDER, "models", "tests");

  /** The one generated file that stands beside those folders. */
  public static final String DEPENDENCIES = "dependencies.yml";

  /** The entries of a project folder at and under which generated files can be. */
  public static final List<String> GENERATED_ENTRIES =
      Stream.concat(GENERATED_FOLDERS.stream(), Stream.of(DEPENDENCIES)).toList();

  /** What all models of a project share. */
  public record Heading(String project, String dialect, String schemaPrefix, TargetTool target) {}

  /**
   * A model.
   *
   * @param kind empty if it was not stored
   */
  public record ModelEntry(
      String record, String kind, List<String> grain, List<ColumnEntry> columns, Dating dating) {
    public Optional<ColumnEntry> column(String name) {
      return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
    }
  }

  /**
   * The columns that date the versions of a history. Any other table has {@link #USUAL}.
   *
   * @param by that of {@code updatedAt} or {@code observedAt}; empty if there is none, or it was
   *     not stored
   */
  public record Dating(String by, Validity validity) {
    public static final Dating USUAL = new Dating("", Validity.USUAL);

    static Dating of(Model model) {
      return model.kind() instanceof Kind.History history
          ? new Dating(
              history.snapshotTime().orElse(requireNonNullElse(history.updatedAt(), "")),
              requireNonNull(model.relation().validity()))
          : USUAL;
    }
  }

  /**
   * A column.
   *
   * @param component its own name, if that of its component was not stored
   * @param type as the Java type is written
   * @param storedType the same, but for an enum or a document the type that the table holds
   * @param keyRecipes for the key of a stateful model, how its value is made
   * @param lineage the {@code schema.table.column}s that it is computed from
   */
  public record ColumnEntry(
      String name,
      String component,
      String type,
      String storedType,
      List<String> keyRecipes,
      List<String> lineage) {}

  /** Whether two names of components, or of columns named after them, stand for the same. */
  public static boolean isSameComponent(String one, String other) {
    return one.equals(other) || letters(one).equalsIgnoreCase(letters(other));
  }

  private static String letters(String name) {
    return name.replace("_", "").replace(".", "");
  }

  /** Whether the file at that path is a part of the manifest. */
  public static boolean holds(String path) {
    return path.equals(PATH) || (path.startsWith(FOLDER + "/") && path.endsWith(".json"));
  }

  public static boolean isInGeneratedFolder(String path) {
    List<String> names = Arrays.asList(path.replace('\\', '/').split("/", -1));
    return path.equals(DEPENDENCIES)
        || (names.size() > 1
            && GENERATED_FOLDERS.contains(names.get(0))
            && names.stream()
                .noneMatch(name -> name.isEmpty() || name.equals(".") || name.equals("..")));
  }

  /** All that the records tell, to compare a stored manifest of that wording with. */
  public static Manifest of(Warehouse warehouse, Wording wording) {
    KeyRecipes recipes = new KeyRecipes(warehouse, wording);
    SortedMap<String, ModelEntry> models = new TreeMap<>();
    for (Model model : warehouse.models()) {
      Relation relation = model.relation();
      models.put(
          model.name().toString(),
          new ModelEntry(
              relation.record(),
              kindOf(model),
              relation.grain(),
              relation.columns().stream()
                  .map(column -> entry(model, column, recipes, wording))
                  .toList(),
              Dating.of(model)));
    }
    return new Manifest(heading(warehouse.settings()), wording, Set.of(), models);
  }

  /** The name for how a table is made, such as {@code SCD_TYPE_2_BY_TIME}. */
  public static String kindOf(Model model) {
    return Tags.kind(model);
  }

  static Heading heading(Settings settings) {
    return new Heading(
        settings.name(),
        settings.dialect().name().toLowerCase(Locale.ROOT),
        settings.schemaPrefix(),
        settings.target());
  }

  static ColumnEntry entry(Model model, Column column, KeyRecipes recipes, Wording wording) {
    boolean key = model.kind().isStateful() && model.relation().grain().contains(column.name());
    return new ColumnEntry(
        column.name(),
        column.path(),
        Tags.label(column.type()),
        Tags.label(stored(column.type())),
        key
            ? recipes.of(model.name(), column.name()).stream().map(wording::comparable).toList()
            : List.of(),
        List.copyOf(model.lineage().getOrDefault(column.name(), new TreeSet<>())));
  }

  private static ColumnType stored(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return new ColumnType.ListOf(stored(list.element()));
    }
    return type.isText() ? ColumnType.Scalar.TEXT : type.isJson() ? ColumnType.Scalar.JSON : type;
  }
}
