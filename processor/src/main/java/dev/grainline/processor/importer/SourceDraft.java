package dev.grainline.processor.importer;

import dev.grainline.Column;
import dev.grainline.FileSource;
import dev.grainline.NullIf;
import dev.grainline.NumberPattern;
import dev.grainline.Source;
import dev.grainline.Trim;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.CsvLayout;
import dev.grainline.processor.javagen.RecordDraft;
import dev.grainline.processor.javagen.RecordDraft.DraftedComponent;
import dev.grainline.processor.javagen.RecordDraft.Mark;
import dev.grainline.processor.resolve.Naming;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Drafts the {@code @Source} or {@code @FileSource} of a table, with one component per field. */
final class SourceDraft {
  /** A nested record of such a name would hide what the record's own header means by it. */
  private static final List<String> IN_HEADER =
      List.of(
          "Column Decimal Json NullIf NumberPattern Trim List BigDecimal LocalDate LocalDateTime OffsetDateTime Instant UUID SqlType LocalTime Duration"
              .split(" ", -1));

  private final FoundTable table;
  private final String name;
  private final Consumer<String> notes;
  private final List<RecordDraft> nested = new ArrayList<>();
  private final Set<String> typeNames = new HashSet<>();

  SourceDraft(FoundTable table, String name, Consumer<String> notes) {
    this.table = table;
    this.name = name;
    this.notes = notes;
    Stream.concat(IN_HEADER.stream(), Stream.of(name))
        .forEach(taken -> typeNames.add(lower(taken)));
  }

  RecordDraft record() {
    Mark role;
    if (table.place() instanceof FoundTable.InDatabase stored) {
      Mark source = new Mark(Source.class).with("value", stored.name().toString());
      role = stored.managed() ? source.with("managed", true) : source;
    } else {
      role = fileSource((FoundTable.InFiles) table.place());
    }
    List<DraftedComponent> parts = parts(table.fields(), false);
    return new RecordDraft(name, table.comment(), List.of(role), parts, nested);
  }

  private static Mark fileSource(FoundTable.InFiles files) {
    CsvLayout layout = files.layout();
    Map<String, Object> options =
        new TreeMap<>(
            Map.of(
                "encoding", layout.encoding(),
                "delimiter", layout.delimiter(),
                "quote", layout.quote(),
                "skipTop", layout.skipTop(),
                "skipBottom", layout.skipBottom(),
                "shortRows", layout.shortRows()));
    options.values().removeIf(Set.of("", 0, false)::contains);
    Mark mark = new Mark(FileSource.class).with("value", files.path());
    for (Map.Entry<String, Object> option : options.entrySet()) {
      mark = mark.with(option.getKey(), option.getValue());
    }
    return mark;
  }

  private List<DraftedComponent> parts(List<FoundField> fields, boolean inDocument) {
    Set<String> claimed = new HashSet<>();
    List<DraftedComponent> parts = new ArrayList<>();
    for (FoundField field : fields) {
      List<String> others =
          fields.stream()
              .map(FoundField::name)
              .filter(other -> !other.equals(field.name()))
              .toList();
      // A field whose name needs no change has the first right to it.
      String component =
          JavaNames.free(
              JavaNames.component(field.name()),
              JavaNames.LONGEST,
              wanted ->
                  (Identifiers.snake(wanted).equals(field.name())
                          || !others.contains(Identifiers.snake(wanted)))
                      && claimed.add(Identifiers.snake(wanted)));
      // In a document, a component finds its key under either spelling.
      List<String> spellings =
          inDocument
              ? List.of(Identifiers.snake(component), component)
              : List.of(Identifiers.snake(component));
      List<Mark> marks = new ArrayList<>();
      if (!spellings.contains(field.name()) || spellings.stream().anyMatch(others::contains)) {
        marks.add(new Mark(Column.class).with("value", field.name()));
      }
      ColumnType type = inDocument ? typeInDocument(field) : typeOfColumn(field, marks);
      parts.add(new DraftedComponent(component, type, false, field.comment(), marks));
    }
    return parts;
  }

  private ColumnType typeOfColumn(FoundField field, List<Mark> marks) {
    if (field.type() instanceof FoundField.Cleaned cleaned) {
      if (cleaned.padded()) {
        marks.add(new Mark(Trim.class));
      }
      if (!cleaned.missing().isEmpty()) {
        marks.add(new Mark(NullIf.class).with("value", cleaned.missing()));
      }
      if (!cleaned.numberPattern().isEmpty()) {
        marks.add(new Mark(NumberPattern.class).with("value", cleaned.numberPattern()));
      }
      return cleaned.type();
    }
    if (field.type() instanceof FoundField.AsText text) {
      notes.accept("%s: \"%s\" %s".formatted(table.label(), field.name(), text.note()));
      if (text.padded()) {
        marks.add(new Mark(Trim.class));
      }
    }
    if (field.type().equals(new FoundField.Plain(ColumnType.Scalar.DURATION))) {
      notes.accept(
          "%s: \"%s\" is a Duration, so a value with months fails. To keep such values, write @SqlType(\"interval\") String."
              .formatted(table.label(), field.name()));
    }
    return typeInDocument(field);
  }

  /** Clean-ups have no place there, so text that needs them stays text. */
  private ColumnType typeInDocument(FoundField field) {
    if (!(field.type() instanceof FoundField.Nested document)) {
      return field.type() instanceof FoundField.Plain plain ? plain.type() : ColumnType.Scalar.TEXT;
    }
    if (document.fields().size() > Drafts.MOST_COMPONENTS
        || !document.fields().stream().allMatch(key -> Naming.canBeJsonKey(key.name()))) {
      notes.accept(
          "%s: \"%s\" has keys that a record cannot declare, so it is a @Json String."
              .formatted(table.label(), field.name()));
      return ColumnType.Scalar.JSON;
    }
    String type =
        JavaNames.free(
            JavaNames.type(field.name()),
            JavaNames.LONGEST,
            wanted -> typeNames.add(lower(wanted)));
    int position = nested.size();
    List<DraftedComponent> parts = parts(document.fields(), true);
    nested.add(position, new RecordDraft(type, "", List.of(), parts, List.of()));
    return new ColumnType.Document(name + "." + type, document.many());
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
