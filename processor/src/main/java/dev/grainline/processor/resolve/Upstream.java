package dev.grainline.processor.resolve;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.Precompiled;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.format.Descriptor;
import dev.grainline.processor.format.Inventory;
import dev.grainline.processor.literal.Unusable;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.resolve.references.Links;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The tables of other projects, as their own compilations resolved them. */
final class Upstream {
  private static final String REBUILD =
      " Rebuild its module from clean, with Grainline's processor.";

  private final Settings settings;
  private final Findings findings;
  private final SortedMap<String, Relation> relations = new TreeMap<>();
  private final Map<String, String> faults = new HashMap<>();
  private final Map<String, Optional<Inventory>> inventories = new HashMap<>();
  private final Set<String> projectsInUse = new HashSet<>();
  private final SortedMap<String, OwnedTable> tables = new TreeMap<>();

  Upstream(Declarations declarations, Settings settings, Findings findings) {
    this.settings = settings;
    this.findings = findings;
    for (RecordDeclaration record : declarations.records().values()) {
      Precompiled compiled = record.compiled();
      if (compiled != null && Role.of(record).isPresent()) {
        try {
          relations.put(record.name(), read(record, compiled));
        } catch (Unusable refusal) {
          faults.put(record.name(), record.simpleName() + " " + refusal.getMessage());
        }
      }
    }
  }

  List<Relation> relations() {
    return List.copyOf(relations.values());
  }

  boolean isUnusable(String record) {
    return faults.containsKey(record);
  }

  /** Those of every project that {@link #use} has met. */
  List<OwnedTable> tables() {
    return List.copyOf(tables.values());
  }

  /** The table of a record from a class file; empty after an error, which is reported. */
  Optional<Relation> use(RecordDeclaration record, Origin at) {
    Relation relation = relations.get(record.name());
    if (relation == null) {
      findings.add(Problem.UPSTREAM, at, requireNonNull(faults.get(record.name())));
    } else if (projectsInUse.add(relation.project())) {
      inventories
          .getOrDefault(relation.project(), Optional.empty())
          .ifPresent(inventory -> inventory.tables().forEach(table -> add(table, at)));
    }
    return Optional.ofNullable(relation);
  }

  private void add(OwnedTable table, Origin at) {
    if (table.project().equals(settings.name())) {
      findings.add(
          Problem.UPSTREAM,
          at,
          "This record builds on another project called \""
              + settings.name()
              + "\", and SQLMesh tells projects apart by name. Give each its own with @Project(name"
              + " = \"...\").");
      return;
    }
    OwnedTable first = tables.putIfAbsent(table.name().key(), table);
    if (first != null && !first.project().equals(table.project())) {
      findings.add(
          Problem.UPSTREAM,
          at,
          "Both "
              + first.owner()
              + " and "
              + table.owner()
              + " declare "
              + table.name()
              + ", and each plan would undo the other's. Rename one, or say managed = true on one"
              + " source.");
    }
  }

  private Relation read(RecordDeclaration record, Precompiled compiled) throws Unusable {
    if (compiled.descriptor().isEmpty()) {
      throw new Unusable(
          "comes from a class file with no descriptor (*.grainline.json) beside it." + REBUILD);
    }
    Unusable unreadable =
        new Unusable(
            "was built by a Grainline with another format, or its jar is damaged. Build both"
                + " projects with one release.");
    Descriptor descriptor = Descriptor.parse(compiled.descriptor()).orElseThrow(() -> unreadable);
    Relation relation = descriptor.relation();
    if (descriptor.dialect() != settings.dialect()) {
      throw new Unusable(
          "was built for "
              + descriptor.dialect()
              + ", and this project is for "
              + settings.dialect()
              + ". Use one dialect for both.");
    }
    if (!compiled.missing().isEmpty()) {
      throw new Unusable(
          "needs "
              + String.join(", ", compiled.missing())
              + ", which is not on the class path. Add the jar that holds it.");
    }
    if (!describes(relation, record)) {
      throw new Unusable("was compiled again after its descriptor was written." + REBUILD);
    }
    if (compiled.ownModule()) {
      return relation;
    }
    if (relation.project().equals(settings.name())) {
      throw new Unusable(
          "comes from a class file of a project that is also called \""
              + settings.name()
              + "\", and SQLMesh tells projects apart by name. Give each its own with @Project(name"
              + " = \"...\"); if the record is this project's, add its source.");
    }
    if (inventories
        .computeIfAbsent(relation.project(), project -> Inventory.parse(compiled.inventory()))
        .isEmpty()) {
      throw unreadable;
    }
    return relation;
  }

  /** A date dimension has columns and no components. */
  private static boolean describes(Relation relation, RecordDeclaration record) {
    Set<String> components = new HashSet<>();
    for (Column column : relation.columns()) {
      List<String> heads =
          column.paths().stream().map(path -> path.replaceFirst("\\..*", "")).toList();
      // The key of a flattened record has a second name, which need not be a component's.
      List<String> declared = heads.stream().filter(record.componentNames()::contains).toList();
      components.addAll(declared.isEmpty() ? heads : declared);
    }
    return (record.components().isEmpty() || components.equals(Set.copyOf(record.componentNames())))
        && relation.references().stream()
            .map(Reference::name)
            .toList()
            .equals(Links.uses(record).stream().map(Links.Declared::name).toList());
  }
}
