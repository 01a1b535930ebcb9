package dev.grainline.processor.sqlmesh.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.format.Manifest;
import dev.grainline.processor.format.Manifest.ColumnEntry;
import dev.grainline.processor.model.Validity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Compares what tables hold before and after an edit, and words what would be lost. */
final class Losses {
  private Losses() {}

  static List<Loss> between(List<StoredTable> before, List<StoredTable> after) {
    Map<String, StoredTable> added = new LinkedHashMap<>();
    after.forEach(table -> added.put(table.table(), table));
    Map<String, StoredTable> current = Map.copyOf(added);
    before.forEach(table -> added.remove(table.table()));
    List<Loss> losses = new ArrayList<>();
    for (StoredTable was : before.stream().filter(StoredTable::isStateful).toList()) {
      StoredTable now = current.get(was.table());
      if (now == null) {
        losses.add(new Loss(was.table(), "", gone(was, added.values())));
      } else if (!was.kind().equals(now.kind())) {
        losses.add(
            new Loss(
                was.table(),
                "",
                "Its kind changes from %s to %s. Keep this model, and build the new one from it or beside it."
                    .formatted(was.kind(), now.kind())));
      } else {
        table(was, now).forEach(message -> losses.add(new Loss(was.table(), "", message)));
        was.columns()
            .values()
            .forEach(
                column ->
                    column(column, was, now)
                        .ifPresent(
                            message -> losses.add(new Loss(was.table(), column.name(), message))));
      }
    }
    return losses;
  }

  private static String gone(StoredTable was, Collection<StoredTable> added) {
    Optional<StoredTable> successor =
        added.stream()
            .filter(table -> was.record() != null && was.record().equals(table.record()))
            .findFirst()
            .or(
                () ->
                    added.stream()
                        .filter(
                            table ->
                                table.kind().equals(was.kind())
                                    && table.columns().keySet().equals(was.columns().keySet()))
                        .findFirst());
    String prefix = requireNonNullElse(was.schemaPrefix(), "");
    String name =
        "name = \""
            + was.table().replaceFirst("^" + Pattern.quote(prefix), "")
            + "\""
            + (was.schemaPrefix() == null ? " (less any schemaPrefix)" : "");
    if (successor.isEmpty()) {
      return "It is removed, and its table is dropped or left behind. If its record was renamed or"
          + " moved, keep the table with "
          + name
          + ".";
    }
    return "It becomes "
        + successor.get().table()
        + ", which starts empty. Keep the table with "
        + (Objects.equals(was.schemaPrefix(), successor.get().schemaPrefix())
            ? name + " on the record."
            : "schemaPrefix = \"" + prefix + "\" in @Project.");
  }

  private static List<String> table(StoredTable was, StoredTable now) {
    List<String> messages = new ArrayList<>();
    if (!was.key().equals(now.key())) {
      messages.add(
          "Its grain changes from (%s) to (%s), so new rows would not match the stored ones. Keep the grain, or declare a new model beside this one."
              .formatted(String.join(", ", was.key()), String.join(", ", now.key())));
    }
    String datedBy = was.dating().by();
    if (!datedBy.isEmpty() && !datedBy.equals(now.dating().by())) {
      messages.add(
          "Its versions go by %s in place of %s, so new rows would be dated against the wrong times. Keep %s, or declare a new model beside this one."
              .formatted(
                  now.dating().by(),
                  datedBy,
                  was.kind().endsWith("BY_TIME") ? "updatedAt" : "observedAt"));
    }
    Validity before = was.dating().validity();
    Validity after = now.dating().validity();
    if (!before.equals(after)) {
      messages.add(
          "Its versions move from the columns (%1$s, %2$s) to (%3$s, %4$s), and lose their times. Keep them with @Scd2(validFrom = \"%1$s\", validTo = \"%2$s\")."
              .formatted(before.from(), before.to(), after.from(), after.to()));
    }
    LoadedModel.differing(was.location(), now.location()).stream()
        // The dialect is not known without grainline.json.
        .filter(setting -> was.record() == null || was.location().containsKey(setting))
        .forEach(
            setting ->
                messages.add(
                    "Its "
                        + setting
                        + " changes, which leaves its table behind. Put that back as it was."));
    return messages;
  }

  private static Optional<String> column(ColumnEntry column, StoredTable was, StoredTable now) {
    String name = column.name();
    ColumnEntry kept = now.columns().get(name);
    if (kept == null) {
      return Optional.of(
          now.columns().values().stream()
              .filter(added -> !was.columns().containsKey(added.name()))
              .filter(
                  added ->
                      Manifest.isSameComponent(added.component(), column.component())
                          || (!added.lineage().isEmpty()
                              && added.lineage().equals(column.lineage())))
              .findFirst()
              .map(
                  added ->
                      "The column %1$s becomes %2$s, and its old values are dropped. Keep them with @Column(\"%1$s\") on %3$s."
                          .formatted(name, added.name(), added.component()))
              .orElse(
                  "The column %1$s is dropped with its old values. Keep the component; if it was renamed, give it @Column(\"%1$s\")."
                      .formatted(name)));
    }
    if (!kept.storedType().equals(column.storedType())) {
      return Optional.of(
          "The column %s changes from %s to %s, and its old values are dropped or misread. Keep it, and add a component of the new type."
              .formatted(name, column.type(), kept.type()));
    }
    List<String> oldRecipes = column.keyRecipes();
    List<String> newRecipes = kept.keyRecipes();
    // An input that joins or leaves a union changes no key of the others.
    if (!oldRecipes.containsAll(newRecipes) && !newRecipes.containsAll(oldRecipes)) {
      return Optional.of(
          "The key %s was %s and is now %s, so a thing could get a new key and part with its history. Keep the key, and add a component for the new value; if every value stays the same, nothing is lost."
              .formatted(name, without(oldRecipes, newRecipes), without(newRecipes, oldRecipes)));
    }
    return Optional.empty();
  }

  private static String without(List<String> recipes, List<String> others) {
    return recipes.stream()
        .filter(recipe -> !others.contains(recipe))
        .collect(joining("`, `", "`", "`"));
  }
}
