package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.format.Yaml;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.FileNames;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files under {@code external_models/}: one for each source, so that branches merge. */
final class ExternalModels {
  private static final Pattern PLAIN_COLUMN = Pattern.compile("[a-z_][a-z0-9_]*");

  private ExternalModels() {}

  static String path(Model source) {
    return "external_models/"
        + FileNames.of(
            source.name(),
            () -> "source-" + Fingerprint.sha256(source.name().key()).substring(0, 16))
        + ".yaml";
  }

  static String entry(SqlDialect dialect, Model source, List<String> audits) {
    Options options = source.options();
    List<Column> columns = source.relation().columns();
    StringBuilder yaml =
        new StringBuilder(
            "- name: " + Quoting.property(SqlMeshSpelling.name(source.name())) + "\n");
    Map<String, Optional<String>> scalars = new LinkedHashMap<>();
    scalars.put("dialect", Optional.of(dialect.id()));
    scalars.put("description", Optional.of(source.description()).filter(text -> !text.isEmpty()));
    scalars.put("owner", Optional.ofNullable(options.owner()));
    scalars.put("cron", Optional.of(options.schedule().cron()));
    scalars.put("cron_tz", Optional.of(options.schedule().zone()));
    scalars.put("interval_unit", Optional.of(options.schedule().unit()));
    scalars.put("start", Optional.of(options.schedule().pastStart()));
    scalars.forEach(
        (key, value) ->
            value.ifPresent(
                text ->
                    yaml.append("  ")
                        .append(key)
                        .append(": ")
                        .append(Yaml.quote(text))
                        .append('\n')));
    section(yaml, "tags", ModelFile.tagsOf(options).map(tag -> "- " + Yaml.quote(tag)).toList());
    section(
        yaml,
        "columns",
        columns.stream().map(column -> key(column) + ": " + dialect.type(column.type())).toList());
    section(
        yaml,
        "column_descriptions",
        columns.stream()
            .filter(column -> !column.description().isEmpty())
            .map(column -> key(column) + ": " + Yaml.quote(column.description()))
            .toList());
    section(yaml, "audits", audits.stream().map(audit -> "- name: " + audit).toList());
    return yaml.toString();
  }

  /** SQLMesh parses the key as an identifier, which without quotes would lose its case. */
  private static String key(Column column) {
    String name = column.name();
    return PLAIN_COLUMN.matcher(name).matches()
        ? '"' + name + '"'
        : Yaml.quote(Quoting.identifier(name));
  }

  private static void section(StringBuilder yaml, String key, List<String> lines) {
    if (!lines.isEmpty()) {
      yaml.append("  ").append(key).append(":\n");
      lines.forEach(line -> yaml.append("    ").append(line).append('\n'));
    }
  }
}
