package dev.grainline.processor.resolve.references;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Relation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where following a path ended: at a value, or at a step that leads nowhere. */
sealed interface PathEnd {

  record Reached(Located located) implements PathEnd {}

  /** {@code plain} is the type of the value before the step, if that has no parts at all. */
  record Lost(int index, String owner, List<String> candidates, @Nullable ColumnType plain)
      implements PathEnd {

    static Lost in(Relation relation, List<String> steps, int from, boolean sql) {
      Stream<String> references =
          relation.references().stream()
              .map(reference -> sql ? Identifiers.snake(reference.name()) : reference.name());
      List<String> paths =
          Stream.concat(
                  relation.readableColumns().stream()
                      .flatMap(column -> sql ? Stream.of(column.name()) : column.paths().stream()),
                  references)
              .toList();
      // Inside a flattened component, the step at fault is the first that no column continues.
      int index = from;
      String prefix = "";
      while (!sql
          && index + 1 < steps.size()
          && relation.groups().containsKey(prefix + steps.get(index))) {
        prefix += steps.get(index++) + ".";
      }
      String inside = prefix;
      List<String> candidates =
          paths.stream()
              .filter(path -> path.startsWith(inside))
              .map(path -> sql ? path : path.substring(inside.length()).replaceFirst("\\..*", ""))
              .distinct()
              .toList();
      return new Lost(
          index, relation.simpleName() + ("." + prefix).replaceFirst("\\.$", ""), candidates, null);
    }

    void report(Written path, Problem ifFirstIsMissing, Findings findings) {
      List<String> steps = InputScope.steps(path);
      String step = steps.get(index);
      if (plain != null) {
        findings.add(
            Problem.BAD_PATH,
            path.origin(),
            "\"%s\" is %s, which has no \"%s\". %s"
                .formatted(
                    String.join(".", steps.subList(0, index)),
                    plain.label(),
                    step,
                    plain instanceof ColumnType.Document
                        ? "Step through a list with @Unnest."
                        : plain.isTemporal()
                            ? "For its day, week, month, quarter and year, map it to a component of"
                                + " the type DateRole. For one part, use @Sql."
                            : "A path steps into a record, or along a @References of that name."));
      } else if (candidates.contains(step)) {
        findings.add(
            Problem.BAD_PATH,
            path.origin(),
            "\""
                + path.value()
                + "\" is a whole record. Name one of its components, or give this component the"
                + " record's type to flatten it.");
      } else {
        findings.add(
            index == 0 ? ifFirstIsMissing : Problem.UNKNOWN_COMPONENT,
            path.origin(),
            owner,
            step,
            Suggestion.of(step, candidates));
      }
    }
  }
}
