package dev.grainline.processor.manifest;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Warehouse;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code grainline.json}.
 *
 * @param fingerprint of all the files
 * @param files the SHA-256 of each generated file, by path
 * @param models by table name
 */
public record ManifestFile(
    int formatVersion,
    String project,
    String dialect,
    String fingerprint,
    SortedMap<String, String> files,
    SortedMap<String, ModelEntry> models) {
  public static final String PATH = "grainline.json";
  public static final int FORMAT_VERSION = 1;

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
      List<ColumnEntry> columns) {}

  /**
   * A column.
   *
   * @param type as the Java type is written
   * @param lineage the {@code schema.table.column}s that it is computed from
   */
  public record ColumnEntry(String name, String component, String type, List<String> lineage) {}

  public static ManifestFile of(Warehouse warehouse, SortedMap<String, String> generated) {
    SortedMap<String, String> hashes = new TreeMap<>();
    generated.forEach((path, text) -> hashes.put(path, Fingerprint.sha256(text)));
    String all =
        hashes.entrySet().stream()
            .map(file -> file.getValue() + "  " + file.getKey() + "\n")
            .collect(joining());
    SortedMap<String, ModelEntry> models = new TreeMap<>();
    warehouse.models().forEach(model -> models.put(model.name().toString(), entry(model)));
    return new ManifestFile(
        FORMAT_VERSION,
        warehouse.settings().name(),
        lower(warehouse.settings().dialect()),
        Fingerprint.sha256(all),
        hashes,
        models);
  }

  public String toJson() {
    return Json.GSON.toJson(this) + "\n";
  }

  private static ModelEntry entry(Model model) {
    Relation relation = model.relation();
    List<ColumnEntry> columns =
        relation.columns().stream()
            .map(
                column ->
                    new ColumnEntry(
                        column.name(),
                        column.path(),
                        column.type().label(),
                        List.copyOf(model.lineage().getOrDefault(column.name(), new TreeSet<>()))))
            .toList();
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
        model.kindName(),
        relation.grain(),
        model.grainProved() ? "proved" : audited ? "audited" : "none",
        checked,
        model.reads().stream().map(TableName::toString).sorted().toList(),
        columns);
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
