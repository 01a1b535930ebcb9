package dev.grainline.processor.importer;

import static java.util.Objects.requireNonNull;

import dev.grainline.Column;
import dev.grainline.Dialect;
import dev.grainline.Entity;
import dev.grainline.Grain;
import dev.grainline.NotNull;
import dev.grainline.OnFail;
import dev.grainline.References;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.javagen.RecordDraft;
import dev.grainline.processor.javagen.RecordDraft.ClassOf;
import dev.grainline.processor.javagen.RecordDraft.DraftedComponent;
import dev.grainline.processor.javagen.RecordDraft.Mark;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Drafts an entity for each table with a primary key, which is its grain. */
final class StarterEntities {
  private static final String SCHEMA = "silver";

  /** What PostgreSQL's limit leaves for a table in that schema, and for one with a companion. */
  private static final int POSTGRES_ROOM = 32;

  private static final int POSTGRES_ROOM_IN_CYCLE = 24;

  private final Dialect dialect;
  private final Consumer<String> notes;
  private final Set<String> takenTables = new HashSet<>();
  private final Map<TableName, Starter> starters = new LinkedHashMap<>();

  /** The entity of a table; {@code parts} are the components of its source, by column. */
  record Starter(
      String name, FoundTable table, String source, Map<String, DraftedComponent> parts) {
    DraftedComponent part(String column) {
      return requireNonNull(parts.get(column));
    }
  }

  StarterEntities(List<FoundTable> tables, Dialect dialect, Consumer<String> notes) {
    this.dialect = dialect;
    this.notes = notes;
    tables.forEach(table -> takenTables.add(table.label().toLowerCase(Locale.ROOT)));
  }

  void offer(FoundTable table, RecordDraft source, Supplier<String> name) {
    if (!(table.place() instanceof FoundTable.InDatabase stored) || stored.managed()) {
      return;
    }
    Map<String, DraftedComponent> parts = new LinkedHashMap<>();
    IntStream.range(0, table.fields().size())
        .forEach(i -> parts.put(table.fields().get(i).name(), source.parts().get(i)));
    if (table.primaryKey().isEmpty()) {
      notes.accept(table.label() + " has no primary key, so it has no entity.");
    } else if (table.primaryKey().stream()
        .map(parts::get)
        .anyMatch(key -> key == null || !key.type().canBeKey())) {
      notes.accept(
          "%s has no entity, since its primary key %s cannot be a grain."
              .formatted(table.label(), table.primaryKey()));
    } else {
      starters.put(stored.name(), new Starter(name.get(), table, source.name(), parts));
    }
  }

  List<RecordDraft> records() {
    List<StarterLinks.DraftedLink> links = new StarterLinks(starters, notes).all();
    return starters.values().stream()
        .map(
            starter ->
                record(
                    starter,
                    links.stream().filter(link -> link.owner().equals(starter.name())).toList()))
        .toList();
  }

  private RecordDraft record(Starter starter, List<StarterLinks.DraftedLink> links) {
    int room =
        dialect != Dialect.POSTGRES
            ? JavaNames.LONGEST
            : links.stream().anyMatch(StarterLinks.DraftedLink::closesCycle)
                ? POSTGRES_ROOM_IN_CYCLE
                : POSTGRES_ROOM;
    String usual = Identifiers.snake(starter.name());
    String table = JavaNames.free(usual, room, wanted -> takenTables.add(SCHEMA + "." + wanted));
    Mark entity = new Mark(Entity.class).with("from", new ClassOf(starter.source()));
    List<Mark> marks =
        new ArrayList<>(List.of(table.equals(usual) ? entity : entity.with("name", table)));
    Set<String> linkNames = new HashSet<>();
    List<DraftedComponent> parts = new ArrayList<>();
    for (FoundField field : starter.table().fields()) {
      DraftedComponent part = part(starter, field);
      String implied = part.name().replaceFirst("(?<=.)Id$", "");
      List<Mark> onPart = new ArrayList<>(part.marks());
      for (StarterLinks.DraftedLink link : links) {
        if (link.ours().equals(List.of(part.name()))) {
          String name = JavaNames.free(implied, JavaNames.LONGEST, linkNames::add);
          onPart.add(finish(name.equals(implied) ? to(link) : to(link).with("as", name), link));
        }
      }
      parts.add(
          new DraftedComponent(part.name(), part.type(), part.primitive(), part.comment(), onPart));
    }
    for (StarterLinks.DraftedLink link : links) {
      if (link.ours().size() > 1) {
        String name =
            JavaNames.free(JavaNames.component(link.target()), JavaNames.LONGEST, linkNames::add);
        marks.add(finish(to(link).with("as", name).with("by", link.pairs()), link));
      }
    }
    return new RecordDraft(starter.name(), starter.table().comment(), marks, parts, List.of());
  }

  private static DraftedComponent part(Starter starter, FoundField field) {
    DraftedComponent source = starter.part(field.name());
    ColumnType type =
        source.type() == ColumnType.Scalar.ZONED ? ColumnType.Scalar.INSTANT : source.type();
    boolean key = starter.table().primaryKey().contains(field.name());
    // A long or a double counts twice against the limit on parameters.
    boolean primitive =
        (key || field.required())
            && (type.isInteger() || type.isFloating() || type == ColumnType.Scalar.BOOLEAN)
            && starter.parts().size() <= Drafts.MOST_COMPONENTS / 2;
    List<Mark> marks = new ArrayList<>();
    if (key) {
      marks.add(new Mark(Grain.class));
    } else if (field.required() && !primitive) {
      marks.add(new Mark(NotNull.class));
    }
    // A plain name, such as address_1, stays as it is.
    if (field.name().matches("[a-z][a-z0-9_]{0,62}")
        && !field.name().equals(Identifiers.snake(source.name()))) {
      marks.add(new Mark(Column.class).with("value", field.name()));
    }
    return new DraftedComponent(source.name(), type, primitive, field.comment(), marks);
  }

  private static Mark to(StarterLinks.DraftedLink link) {
    return new Mark(References.class).with("value", new ClassOf(link.target()));
  }

  private static Mark finish(Mark reference, StarterLinks.DraftedLink link) {
    return link.closesCycle() ? reference.with("onFail", OnFail.WARN) : reference;
  }
}
