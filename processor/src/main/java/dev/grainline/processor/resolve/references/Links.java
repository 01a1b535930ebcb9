package dev.grainline.processor.resolve.references;

import static java.util.stream.Collectors.joining;

import dev.grainline.References;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Slot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Reads {@code @References}, and matches each with the grain of its target. */
public final class Links {
  private final RecordScope scope;
  private final Findings findings;

  /** An annotation, and the component that it stands on, if any. */
  public record Declared(Annotated annotation, @Nullable Component component) {
    public String name() {
      return annotation
          .given("as")
          .map(Written::value)
          .orElse(component == null ? "" : component.name().replaceFirst("(?<=.)Id$", ""));
    }
  }

  public Links(RecordScope scope) {
    this.scope = scope;
    this.findings = scope.findings();
  }

  public static List<Declared> uses(RecordDeclaration record) {
    List<Declared> uses = new ArrayList<>();
    record
        .components()
        .forEach(
            component ->
                component
                    .all(References.class)
                    .forEach(annotation -> uses.add(new Declared(annotation, component))));
    record.all(References.class).forEach(annotation -> uses.add(new Declared(annotation, null)));
    return uses;
  }

  /** What can be said without the targets, which may be built from this very record. */
  public List<Reference> declared(List<Slot> slots) {
    List<Column> columns = Slot.columns(slots);
    Map<String, Reference> references = new LinkedHashMap<>();
    for (Declared use : uses(scope.record())) {
      Annotated annotation = use.annotation();
      Origin named = annotation.given("as").map(Written::origin).orElse(annotation.origin());
      if (use.name().isEmpty() || !SourceVersion.isIdentifier(use.name())) {
        findings.add(
            Problem.BAD_REFERENCE,
            named,
            "A reference needs a name that could be a component's. Give it one with as = \"...\".");
        continue;
      }
      List<Reference.Key> keys = keys(use, columns);
      Optional<Written> asOf = annotation.given("asOf");
      Optional<Column> time = asOf.flatMap(path -> scope.column(columns, path));
      boolean badTime =
          time.filter(
                  column ->
                      !column.type().isPointInTime() && column.type() != ColumnType.Scalar.DATE)
              .isPresent();
      if (badTime) {
        findings.add(
            Problem.BAD_TIME_COLUMN,
            asOf.orElseThrow().origin(),
            asOf.get().value(),
            time.orElseThrow().type().label(),
            "asOf",
            "an Instant, OffsetDateTime or LocalDate");
      }
      if (asOf.isPresent() && annotation.flag("current")) {
        findings.add(
            Problem.CONFLICTING_ANNOTATIONS,
            annotation.origin().inAttribute("current"),
            "asOf",
            "current");
      }
      boolean broken = badTime || asOf.isPresent() != time.isPresent();
      Reference reference =
          new Reference(
              use.name(),
              annotation.value().value(),
              broken ? List.of() : keys,
              time.map(Column::name).orElse(null),
              annotation.flag("current"));
      if (references.putIfAbsent(use.name(), reference) != null) {
        findings.add(
            Problem.NAME_COLLISION,
            named,
            "reference name",
            use.name(),
            "an earlier reference",
            "Rename one with as = \"...\".");
      }
    }
    return List.copyOf(references.values());
  }

  private List<Reference.Key> keys(Declared use, List<Column> columns) {
    List<Written> by = use.annotation().list("by");
    Component component = use.component();
    if (by.isEmpty() == (component == null)) {
      findings.add(
          Problem.BAD_REFERENCE,
          use.annotation().origin(),
          component == null
              ? "A reference on the record lists its key: by = {\"ours=theirs\", ...}."
              : "On a component, the component is the key. Move the annotation to the record to use"
                  + " \"by\".");
      return List.of();
    }
    if (component != null) {
      return columns.stream()
          .filter(column -> column.path().equals(component.name()) && !column.type().isUnknown())
          .map(column -> new Reference.Key(column.name(), null))
          .toList();
    }
    List<Reference.Key> keys = new ArrayList<>();
    for (Written pair : by) {
      String[] sides = pair.value().split("=", 2);
      scope
          .column(columns, new Written(sides[0].strip(), pair.origin()))
          .ifPresent(
              ours -> keys.add(new Reference.Key(ours.name(), sides[sides.length - 1].strip())));
    }
    return keys.size() == by.size() ? keys : List.of();
  }

  /** Empty after an error, which is reported where the reference is declared. */
  public Optional<Link> follow(Relation owner, Reference reference) {
    Annotated annotation =
        uses(scope.declarations().get(owner.record())).stream()
            .filter(use -> use.name().equals(reference.name()))
            .findFirst()
            .orElseThrow()
            .annotation();
    Optional<Relation> found = scope.relations().of(annotation.value());
    if (found.isEmpty()
        || reference.keys().isEmpty()
        || found.get().grain().stream()
            .anyMatch(key -> found.get().column(key).type().isUnknown())) {
      return Optional.empty();
    }
    Relation target = found.get();
    if (target.grain().isEmpty()) {
      if (target.facts().reliable()) {
        findings.add(
            Problem.BAD_REFERENCE,
            annotation.value().origin(),
            target.simpleName()
                + " has no grain, so a join could multiply rows. Mark its key with @Grain.");
      }
      return Optional.empty();
    }
    Optional<List<Link.Pair>> pairs = pairs(owner, reference, target, annotation);
    boolean timed = reference.asOf() != null || reference.current();
    if (target.history() && !timed) {
      findings.add(
          Problem.HISTORY_WITHOUT_TIME,
          annotation.value().origin(),
          target.simpleName(),
          "Say which one is meant: asOf = \"<a time of this record>\", or current = true.");
    } else if (!target.history() && timed) {
      findings.add(
          Problem.BAD_REFERENCE,
          annotation.origin().inAttribute(reference.current() ? "current" : "asOf"),
          target.simpleName()
              + " keeps no history, so there is no version to pick. Remove this, or give it"
              + " @Scd2.");
    }
    return pairs
        .filter(matched -> target.history() == timed)
        .map(
            matched ->
                new Link(
                    reference,
                    target,
                    matched,
                    reference.asOf() == null ? null : owner.column(reference.asOf())));
  }

  private Optional<List<Link.Pair>> pairs(
      Relation owner, Reference reference, Relation target, Annotated annotation) {
    List<Column> grain = target.grain().stream().map(target::column).toList();
    List<Link.Pair> pairs = new ArrayList<>();
    for (Reference.Key key : reference.keys()) {
      Origin origin =
          key.theirs() == null
              ? annotation.value().origin()
              : annotation.list("by").get(pairs.size()).origin();
      Optional<Column> theirs =
          key.theirs() == null ? Optional.of(grain.get(0)) : target.columnAt(key.theirs());
      if (theirs.isEmpty()) {
        findings.add(
            Problem.UNKNOWN_COMPONENT,
            origin,
            target.simpleName(),
            String.valueOf(key.theirs()),
            Suggestion.of(String.valueOf(key.theirs()), grain.stream().map(Column::path).toList()));
        return Optional.empty();
      }
      pairs.add(new Link.Pair(owner.column(key.ours()), theirs.get()));
    }
    if (pairs.size() != grain.size()
        || !pairs.stream().map(Link.Pair::theirs).toList().containsAll(grain)) {
      findings.add(
          Problem.PARTIAL_REFERENCE,
          annotation.origin().inAttribute(annotation.list("by").isEmpty() ? "value" : "by"),
          target.simpleName(),
          grain.stream().map(Column::path).collect(joining(", ")),
          "Put @References on the record, and give each part once in by = {\"ours=theirs\", ...}.");
      return Optional.empty();
    }
    List<Link.Pair> mistyped =
        pairs.stream()
            .filter(pair -> !pair.ours().type().comparesWith(pair.theirs().type()))
            .toList();
    mistyped.forEach(
        pair ->
            findings.add(
                Problem.REFERENCE_TYPE,
                annotation.list("by").isEmpty()
                    ? annotation.value().origin()
                    : annotation.list("by").get(pairs.indexOf(pair)).origin(),
                pair.ours().path(),
                pair.ours().type().label(),
                pair.theirs().path(),
                target.simpleName(),
                pair.theirs().type().label()));
    return mistyped.isEmpty() ? Optional.of(pairs) : Optional.empty();
  }
}
