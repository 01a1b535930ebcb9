package dev.grainline.processor.project;

import static dev.grainline.internal.dialect.EngineTrait.FOLDS_BARE_NAMES;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.grainline.Dialect;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Warehouse;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds a seed's record against its file. What SQLMesh would fail over is an error. */
record SeedCheck(Model model, Body.SeedFile seed, Path file, Dialect dialect) {
  private static final Pattern UNQUOTED =
      Pattern.compile("\\s*[A-Za-z_\\P{ASCII}][\\w$\\P{ASCII}]*\\s*");

  static List<Finding> of(Warehouse warehouse, Path folder) {
    List<Finding> findings = new ArrayList<>();
    for (Model model : warehouse.models()) {
      if (model.body() instanceof Body.SeedFile seed) {
        try {
          Path file = folder.resolve(seed.path());
          findings.addAll(
              new SeedCheck(model, seed, file, warehouse.settings().dialect()).findings());
        } catch (IOException | SQLException | InvalidPathException e) {
          findings.add(
              Finding.of(Problem.BAD_SEED, model.origin(), seed.path(), "cannot be read: " + e));
        }
      }
    }
    return findings;
  }

  private List<Finding> findings() throws IOException, SQLException {
    // No error: before the first write there is no folder for it, and a later step may make it.
    if (!Files.isRegularFile(file)) {
      return List.of(
          Finding.of(
              Problem.DOUBTFUL_SEED,
              path(),
              file,
              "does not exist, and the project cannot be built without it."
                  + Suggestion.of(String.valueOf(file.getFileName()), neighbours())
                  + " Put it there, with the columns "
                  + String.join(", ", seed.fields().stream().map(Field::name).toList())
                  + "."));
    }
    String text;
    try {
      text = Files.readString(file);
    } catch (CharacterCodingException e) {
      return List.of(error(path(), "is not UTF-8 text. Save it as CSV in UTF-8."));
    }
    if (text.indexOf(0) >= 0) {
      return List.of(
          error(
              path(),
              "holds NUL characters, as UTF-16 does. Save it as CSV in UTF-8, without any."));
    }
    List<String> header = SeedHeader.of(text).stream().filter(name -> !name.isEmpty()).toList();
    return faultOfAll(header)
        .map(fault -> List.of(error(path(), fault)))
        .orElseGet(
            () ->
                seed.fields().stream()
                    .flatMap(field -> column(field.name(), header).stream())
                    .toList());
  }

  private List<String> neighbours() throws IOException {
    Path folder = file.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(Files::isRegularFile)
          .map(other -> String.valueOf(other.getFileName()))
          .filter(name -> lower(name).endsWith(".csv"))
          .sorted()
          .toList();
    }
  }

  private Optional<String> faultOfAll(List<String> header) {
    if (header.isEmpty()) {
      return Optional.of("has no header. Its first line must name the columns.");
    }
    String line = String.join(",", header);
    List<String> stripped = header.stream().map(String::strip).toList();
    if (seed.fields().stream().allMatch(field -> named(field.name().strip(), stripped).isEmpty())) {
      if (Stream.of(";", "\t", "|").anyMatch(line::contains)) {
        return Optional.of("starts with \"" + line + "\". Save it with commas between its cells.");
      }
      if (seed.fields().size() > 1) {
        return Optional.of(
            "starts with \""
                + line
                + "\", which names none of the record's columns. Make the header its first line.");
      }
    }
    return header.stream()
        .distinct()
        .collect(groupingBy(this::inSqlMesh, TreeMap::new, toList()))
        .values()
        .stream()
        .filter(alike -> alike.size() > 1)
        .findFirst()
        .map(
            alike ->
                "has the columns \""
                    + String.join("\" and \"", alike)
                    + "\", which SQLMesh takes for one. Rename one of them.");
  }

  private Optional<Finding> column(String name, List<String> header) {
    Origin origin = model.originOf(name);
    List<String> found = named(name, header);
    if (found.isEmpty()) {
      return Optional.of(
          error(
              origin,
              "has no column \""
                  + name
                  + "\"."
                  + (header.stream().anyMatch(other -> lower(other).strip().equals(name))
                      ? " Remove the spaces around it in the header; a seed keeps all spaces."
                      : Suggestion.of(name, header)
                          + " Add it, or give its name there with @Column.")));
    }
    if (found.stream().noneMatch(written -> inSqlMesh(written).equals(inSqlMesh(name)))) {
      return Optional.of(
          error(
              origin,
              "has the column \""
                  + found.get(0)
                  + "\", which SQLMesh finds on PostgreSQL only in lower case. Write \""
                  + name
                  + "\" in the header."));
    }
    return found.size() == 1
        ? Optional.empty()
        : Optional.of(
            Finding.of(
                Problem.DOUBTFUL_SEED,
                origin,
                file,
                "has several columns named \""
                    + name
                    + "\", and the plan fails if they differ in a row. Rename all but one."));
  }

  private static List<String> named(String name, List<String> header) {
    return header.stream().filter(written -> lower(written).equals(name)).toList();
  }

  /** SQLMesh reads a name as SQL if it can, and otherwise as if it were in quotes. */
  private String inSqlMesh(String name) {
    if (UNQUOTED.matcher(name).matches()) {
      return lower(name.strip());
    }
    return FOLDS_BARE_NAMES.on(dialect) ? name : lower(name);
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private Origin path() {
    return model.origin().inAnnotation("Seed", 0).inAttribute("value");
  }

  private Finding error(Origin origin, String fault) {
    return Finding.of(Problem.BAD_SEED, origin, file, fault);
  }
}
