package dev.grainline.processor.format;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonElement;
import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code grainline.json}.
 *
 * @param schemaPrefix absent if there is none
 * @param fingerprint of all the files
 * @param files the SHA-256 of each generated file, by path
 * @param models by table name
 */
public record ManifestFile(
    int formatVersion,
    String project,
    String dialect,
    @Nullable String schemaPrefix,
    String fingerprint,
    SortedMap<String, String> files,
    SortedMap<String, ModelEntry> models) {
  public static final String PATH = "grainline.json";
  public static final int FORMAT_VERSION = 1;

  private static final Pattern FILE_LINE = Pattern.compile("(?m)^ {4}\".*\": \"[0-9a-f]{64}\",$");

  public ManifestFile {
    Stream.of(project, dialect).forEach(Objects::requireNonNull);
    models.values().forEach(Objects::requireNonNull);
  }

  /**
   * A resolved model.
   *
   * @param grainStatus {@code proved} or {@code audited}; {@code none} for an input without a grain
   * @param sqlChecked how far the least checked of its users' SQL was checked; absent without any
   */
  public record ModelEntry(
      String record,
      String kind,
      List<String> grain,
      String grainStatus,
      @Nullable String sqlChecked,
      List<String> reads,
      List<ColumnEntry> columns) {
    public ModelEntry {
      Stream.of(record, kind).forEach(Objects::requireNonNull);
      grain = List.copyOf(grain);
      reads = List.copyOf(reads);
      columns = List.copyOf(columns);
    }

    public Optional<ColumnEntry> column(String name) {
      return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
    }
  }

  /**
   * A column.
   *
   * @param type as the Java type is written
   * @param storedAs for an enum or a document, the type that the table holds
   * @param keyRecipes for the key of a stateful model, how its value is made
   * @param lineage the {@code schema.table.column}s that it is computed from
   */
  public record ColumnEntry(
      String name,
      String component,
      String type,
      @Nullable String storedAs,
      @Nullable List<String> keyRecipes,
      List<String> lineage) {
    public ColumnEntry {
      Stream.of(name, component, type).forEach(Objects::requireNonNull);
      keyRecipes = keyRecipes == null ? null : List.copyOf(keyRecipes);
      lineage = List.copyOf(lineage);
    }

    public String storedType() {
      return storedAs == null ? type : storedAs;
    }
  }

  public static ManifestFile of(Warehouse warehouse, SortedMap<String, String> generated) {
    SortedMap<String, String> hashes =
        new TreeMap<>(
            generated.entrySet().parallelStream()
                .collect(toMap(Map.Entry::getKey, file -> Fingerprint.sha256(file.getValue()))));
    String all =
        hashes.entrySet().stream()
            .map(file -> file.getValue() + "  " + file.getKey() + "\n")
            .collect(joining());
    SortedMap<String, ModelEntry> models = new TreeMap<>();
    KeyRecipes recipes = new KeyRecipes(warehouse.models());
    warehouse.models().forEach(model -> models.put(model.name().toString(), entry(model, recipes)));
    String prefix = warehouse.settings().schemaPrefix();
    return new ManifestFile(
        FORMAT_VERSION,
        warehouse.settings().name(),
        lower(warehouse.settings().dialect()),
        prefix.isEmpty() ? null : prefix,
        Fingerprint.sha256(all),
        hashes,
        models);
  }

  /** Empty if the text is damaged or of another format. */
  public static Optional<ManifestFile> parse(String json) {
    return Json.parse(json, ManifestFile.class)
        .filter(manifest -> manifest.formatVersion() == FORMAT_VERSION);
  }

  public static boolean isValid(JsonElement json) {
    return Json.parse(json, ManifestFile.class).isPresent();
  }

  public String toJson() {
    String json = Json.pretty(this);
    int models = json.indexOf("\n  \"models\"");
    // Git merges two changed lines only if an unchanged one parts them.
    return FILE_LINE.matcher(json.substring(0, models)).replaceAll("$0\n") + json.substring(models);
  }

  private static ColumnEntry entry(Model model, Column column, KeyRecipes recipes) {
    String type = column.type().label();
    String stored = stored(column.type()).label();
    boolean key = model.kind().isStateful() && model.relation().grain().contains(column.name());
    return new ColumnEntry(
        column.name(),
        column.path(),
        type,
        stored.equals(type) ? null : stored,
        key ? recipes.of(model.name(), column.name()) : null,
        List.copyOf(model.lineage().getOrDefault(column.name(), new TreeSet<>())));
  }

  private static ModelEntry entry(Model model, KeyRecipes recipes) {
    Relation relation = model.relation();
    List<ColumnEntry> columns =
        relation.columns().stream().map(column -> entry(model, column, recipes)).toList();
    boolean audited =
        model.rules().stream().anyMatch(rule -> rule.claim() instanceof Claim.OnePerGrain);
    String checked =
        model.userSql().stream()
            .map(UserSql::checked)
            .max(Comparator.naturalOrder())
            .map(ManifestFile::lower)
            .orElse(null);
    return new ModelEntry(
        relation.record(),
        dev.grainline.processor.sqlmesh.Storage.kindName(model),
        relation.grain(),
        model.grainProved() ? "proved" : audited ? "audited" : "none",
        checked,
        model.reads().stream().map(TableName::toString).sorted().toList(),
        columns);
  }

  private static ColumnType stored(ColumnType type) {
    if (type instanceof ColumnType.ListOf list) {
      return new ColumnType.ListOf(stored(list.element()));
    }
    return type.isText() ? ColumnType.Scalar.TEXT : type.isJson() ? ColumnType.Scalar.JSON : type;
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
