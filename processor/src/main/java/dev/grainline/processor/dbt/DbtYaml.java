package dev.grainline.processor.dbt;

import static java.util.stream.Collectors.joining;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.format.Yaml;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import java.util.List;
import java.util.Optional;

/** The properties files of models and sources. */
final class DbtYaml {
  private DbtYaml() {}

  static String model(Dialect dialect, Model model) {
    String seed =
        model.body() instanceof Body.SeedFile file && file.path().matches("seeds/(.*/)?[^/]+\\.csv")
            ? "\n"
                + "# The model reads this file itself, since dbt would take the text null for"
                + " NULL.\n"
                + "seeds:\n"
                + "  - name: "
                + Jinja.yaml(file.path().replaceAll(".*/|\\.csv$", ""))
                + "\n    config:\n      enabled: false\n"
            : "";
    return "models:\n  - name: "
        + DbtNames.model(model.name())
        + "\n"
        + (described(Backslashes.spaced(dialect, model.description()))
                + columns(dialect, model.relation().readableColumns()))
            .indent(4)
        + seed;
  }

  /** The model is empty for a table of another project. */
  static String source(Dialect dialect, Relation relation, Optional<Model> model) {
    TableName table = relation.name();
    String config =
        model
            .map(Model::options)
            .map(
                options ->
                    "config:\n  tags: "
                        + DbtNames.tags(options).map(Jinja::yaml).collect(joining(", ", "[", "]\n"))
                        + (options.owner() == null
                            ? ""
                            : "  meta:\n    owner: " + Jinja.yaml(options.owner()) + "\n"))
            .orElse("");
    return "sources:\n  - name: "
        + Yaml.quote(DbtNames.source(table))
        + "\n"
        + (table.catalog() == null ? "" : "    database: " + Jinja.yaml(table.catalog()) + "\n")
        + "    schema: "
        + Jinja.yaml(table.schema())
        + "\n"
        + "    quoting: {database: true, schema: true, identifier: true}\n"
        + "    tables:\n"
        + "      - name: "
        + Yaml.quote(DbtNames.plain(table.table()))
        + "\n"
        + ("identifier: "
                + Jinja.yaml(table.table())
                + "\n"
                + described(
                    model
                        .map(Model::description)
                        .orElse("A table of the project " + relation.project() + "."))
                + config
                + columns(dialect, relation.readableColumns()))
            .indent(8);
  }

  static String described(String description) {
    return description.isEmpty() ? "" : "description: " + Jinja.yaml(description) + "\n";
  }

  private static String columns(Dialect dialect, List<Column> columns) {
    return "columns:\n"
        + columns.stream()
            .map(
                column ->
                    "  - name: "
                        + Jinja.yaml(column.name())
                        + "\n"
                        + ("data_type: "
                                + Yaml.quote(SqlDialect.of(dialect).type(column.type()))
                                + "\nquote: true\n"
                                + described(Backslashes.spaced(dialect, column.description())))
                            .indent(4))
            .collect(joining());
  }
}
