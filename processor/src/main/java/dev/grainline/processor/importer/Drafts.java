package dev.grainline.processor.importer;

import dev.grainline.Dialect;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.javagen.RecordDraft;
import dev.grainline.processor.resolve.Naming;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Turns tables into records. What no record can declare is left out, with a note. */
public final class Drafts {
  /** The JVM's limit on the parameters of a constructor. */
  public static final int MOST_COMPONENTS = 254;

  private final Consumer<String> notes;
  private final Set<String> tableNames = new HashSet<>();
  private final Set<String> recordNames = new HashSet<>();

  private Drafts(Consumer<String> notes) {
    this.notes = notes;
  }

  public static List<RecordDraft> of(
      List<FoundTable> found, Dialect dialect, Consumer<String> notes) {
    Drafts drafts = new Drafts(notes);
    List<FoundTable> tables =
        found.stream().flatMap(table -> drafts.declarable(table).stream()).toList();
    StarterEntities entities = new StarterEntities(tables, dialect, notes);
    List<RecordDraft> records = new ArrayList<>();
    for (FoundTable table : tables) {
      String title = title(table, tables);
      RecordDraft source =
          new SourceDraft(
                  table,
                  drafts.claim(
                      table.place() instanceof FoundTable.InDatabase
                          ? "Raw" + title
                          : title + "File"),
                  notes)
              .record();
      records.add(source);
      entities.offer(table, source, () -> drafts.claim(title));
    }
    records.addAll(entities.records());
    return records;
  }

  /** With its schema, if another schema has a table of that name. */
  private static String title(FoundTable table, List<FoundTable> all) {
    if (!(table.place() instanceof FoundTable.InDatabase stored)) {
      return JavaNames.type(((FoundTable.InFiles) table.place()).title());
    }
    TableName name = stored.name();
    boolean shared =
        all.stream()
            .anyMatch(
                other ->
                    other.place() instanceof FoundTable.InDatabase rival
                        && rival.name().table().equalsIgnoreCase(name.table())
                        && !rival.name().schema().equals(name.schema()));
    return JavaNames.type(shared ? name.schema() + " " + name.table() : name.table());
  }

  /** Some file systems do not tell names apart by case. */
  private String claim(String name) {
    return JavaNames.free(
        name, JavaNames.LONGEST, wanted -> recordNames.add(wanted.toLowerCase(Locale.ROOT)));
  }

  private Optional<FoundTable> declarable(FoundTable table) {
    if (table.place() instanceof FoundTable.InDatabase stored) {
      if (!stored.name().parts().stream().allMatch(Naming::canBeInSourceName)) {
        leaveOut(table.label(), "@Source cannot hold its name", "Read it through a view.");
        return Optional.empty();
      }
      if (!tableNames.add(stored.name().key())) {
        leaveOut(table.label(), "its name is another's but for case", "Read it through a view.");
        return Optional.empty();
      }
    }
    Set<String> seen = new HashSet<>();
    List<FoundField> fields = new ArrayList<>();
    for (FoundField field : table.fields()) {
      String label =
          "%s: \"%s\"".formatted(table.label(), field.name().replaceAll("\\p{Cntrl}", "?"));
      if (!Naming.canBeColumn(field.name())) {
        leaveOut(label, "@Column cannot hold its name", "Rename it to use it.");
      } else if (!seen.add(field.name().toLowerCase(Locale.ROOT))) {
        leaveOut(label, "its name is another's but for case", "Rename it to use it.");
      } else {
        fields.add(field);
      }
    }
    int surplus = fields.size() - MOST_COMPONENTS;
    if (surplus > 0) {
      List<FoundField> spare =
          fields.stream().filter(field -> !table.primaryKey().contains(field.name())).toList();
      List<FoundField> dropped = spare.subList(Math.max(0, spare.size() - surplus), spare.size());
      fields.removeAll(dropped);
      leaveOut(
          "%s: every column from \"%s\" on".formatted(table.label(), dropped.get(0).name()),
          "a record holds at most " + MOST_COMPONENTS,
          "Swap in those that you need.");
    }
    return fields.isEmpty() ? Optional.empty() : Optional.of(table.withFields(fields));
  }

  private void leaveOut(String what, String cause, String wayOut) {
    notes.accept(what + " is left out, since " + cause + ". " + wayOut);
  }
}
