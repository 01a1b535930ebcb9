package dev.grainline.processor.sqlmesh.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.format.Fingerprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads models out of a project's files. A plan follows from these texts alone, whichever release
 * wrote them.
 */
final class Loader {
  /** The statements that SQLMesh counts as metadata, by what an explanation calls them. */
  private static final Map<String, String> METADATA_MACROS =
      Map.of(
          "indexes",
          "@grainline_index",
          "source types",
          "@grainline_source",
          "listed values",
          "@gl_list_present");

  private final Map<String, String> audits = new HashMap<>();
  private final SortedMap<String, LoadedModel> models = new TreeMap<>();

  private final Map<String, String> defaults;

  private Loader(Map<String, String> defaults) {
    this.defaults = defaults;
  }

  /** The models by {@code schema.table}. A generated one wins over the user's of the same name. */
  static SortedMap<String, LoadedModel> load(Map<String, String> files) {
    Loader loader = new Loader(UserConfig.schedule(files));
    texts(files, "audits/").forEach(loader::audit);
    texts(files, "external_models/")
        .filter(Fingerprint::isStamped)
        .flatMap(text -> YamlText.parse(text).stream())
        .flatMap(file -> file instanceof List<?> entries ? entries.stream() : Stream.empty())
        .map(YamlText::entries)
        .forEach(loader::external);
    texts(files, "models/")
        .sorted(Comparator.comparing(Fingerprint::isStamped))
        .map(new MacroVersions(texts(files, "macros/"), METADATA_MACROS.values())::named)
        .forEach(loader::model);
    return loader.models;
  }

  /** The name by which a table of the manifest is loaded: without catalog, in lower case. */
  static String key(String table) {
    return table.toLowerCase(Locale.ROOT).replaceFirst(".*\\.(?=[^.]*\\.[^.]*$)", "");
  }

  private static Stream<String> texts(Map<String, String> files, String folder) {
    return new TreeMap<>(files)
        .entrySet().stream()
            .filter(file -> file.getKey().startsWith(folder))
            .map(Map.Entry::getValue);
  }

  private void audit(String text) {
    List<Syntax> file = Syntax.parse(text);
    if (file.size() > 1) {
      audits.put(Syntax.text(entries(file.get(1)).getOrDefault("name", List.of())), text);
    }
  }

  private String auditTexts(List<Syntax> calls) {
    return Syntax.words(calls).stream()
        .sorted()
        .map(name -> audits.getOrDefault(name, ""))
        .collect(joining());
  }

  private void external(Map<String, Object> entry) {
    String text = entry.toString();
    Map<String, String> columns = pairs(entry.remove("columns"));
    Map<String, String> descriptions = pairs(entry.remove("column_descriptions"));
    Map<String, String> properties = new HashMap<>(defaults);
    entry.forEach(
        (key, value) ->
            properties.put(key, value instanceof String ? "'" + value + "'" : value.toString()));
    String name = key(properties.getOrDefault("name", "").replaceAll("['\"]", ""));
    String called =
        auditTexts(Syntax.parse(properties.getOrDefault("audits", "").replaceAll("\\W", " ")));
    properties.computeIfPresent("audits", (key, calls) -> calls + called);
    models.put(
        name,
        new LoadedModel(
            name,
            LoadedModel.EXTERNAL,
            Map.of(),
            properties,
            columns,
            descriptions,
            List.of(),
            List.of(),
            Set.of(),
            Set.of(),
            text + called));
  }

  private static Map<String, String> pairs(@Nullable Object section) {
    Map<String, String> pairs = new LinkedHashMap<>();
    YamlText.entries(section).forEach((key, value) -> pairs.put(columnName(key), value.toString()));
    return pairs;
  }

  /** From a key, which is a SQL identifier. */
  private static String columnName(String key) {
    return key.replaceFirst("^\"(.*)\"$", "$1").replace("\"\"", "\"").toLowerCase(Locale.ROOT);
  }

  private void model(String text) {
    List<List<Syntax>> statements = new ArrayList<>(Syntax.split(Syntax.parse(text), ";"));
    if (statements.isEmpty()
        || statements.get(0).size() != 2
        || !statements.get(0).get(0).is("model")) {
      return;
    }
    Map<String, List<Syntax>> block = entries(statements.remove(0).get(1));
    if (!block.containsKey("name")) {
      return;
    }
    String name = key(take(block, "name").stream().map(Syntax::text).collect(joining()));
    List<Syntax> kind = take(block, "kind");
    List<Syntax> query = statements.stream().filter(Loader::isQuery).findFirst().orElse(List.of());
    statements.remove(query);

    Map<String, String> columns = settings(take(block, "columns"));
    columns.replaceAll((column, type) -> type.toUpperCase(Locale.ROOT));
    // A cast comes first, so that files with and without a list of columns compare equal.
    QueryParts.selected(query)
        .forEach(
            column ->
                columns.merge(
                    QueryParts.name(column),
                    castType(column),
                    (listed, cast) -> cast.isEmpty() ? listed : cast));
    Map<String, String> descriptions = settings(take(block, "column_descriptions"));
    Set<String> mentions = new HashSet<>(Syntax.dottedNames(query));
    Set<String> dependsOn = Syntax.dottedNames(block.getOrDefault("depends_on", List.of()));
    mentions.addAll(dependsOn);

    Map<String, String> properties = new HashMap<>(defaults);
    block.forEach((key, value) -> properties.put(key, Syntax.text(value)));
    String called = auditTexts(block.getOrDefault("audits", List.of()));
    properties.computeIfPresent("audits", (key, calls) -> calls + called);
    METADATA_MACROS.forEach(
        (label, macro) -> {
          List<List<Syntax>> calls =
              statements.stream().filter(statement -> statement.get(0).is(macro)).toList();
          properties.put(label, calls.stream().map(Syntax::text).collect(joining()));
          statements.removeAll(calls);
        });
    models.put(
        name,
        new LoadedModel(
            name,
            kind.isEmpty() ? LoadedModel.VIEW : kind.get(0).text().toUpperCase(Locale.ROOT),
            settings(kind),
            properties,
            columns,
            descriptions,
            statements.stream().map(Syntax::text).toList(),
            query,
            mentions,
            dependsOn,
            text + called));
  }

  private static boolean isQuery(List<Syntax> statement) {
    return statement.get(0).is("select") || statement.get(0).is("with");
  }

  private static String castType(List<Syntax> column) {
    if (column.size() < 2
        || !column.get(0).is("cast")
        || !(column.get(1) instanceof Syntax.Group cast)) {
      return "";
    }
    List<Syntax> parts = cast.parts();
    return Syntax.text(parts.subList(parts.lastIndexOf(new Syntax.Atom("as")) + 1, parts.size()))
        .toUpperCase(Locale.ROOT);
  }

  private static List<Syntax> take(Map<String, List<Syntax>> block, String key) {
    return requireNonNullElse(block.remove(key), List.of());
  }

  /** The entries of the brackets that end a value. */
  private static Map<String, String> settings(List<Syntax> value) {
    Map<String, String> settings = new LinkedHashMap<>();
    if (!value.isEmpty()) {
      entries(value.get(value.size() - 1))
          .forEach((key, setting) -> settings.put(key, Syntax.text(setting)));
    }
    return settings;
  }

  /** Reads {@code (key value, key value)}. */
  private static Map<String, List<Syntax>> entries(Syntax brackets) {
    Map<String, List<Syntax>> entries = new LinkedHashMap<>();
    brackets.children().stream()
        .flatMap(parts -> Syntax.split(parts, ",").stream())
        .forEach(entry -> entries.put(entry.get(0).text(), entry.subList(1, entry.size())));
    return entries;
  }
}
