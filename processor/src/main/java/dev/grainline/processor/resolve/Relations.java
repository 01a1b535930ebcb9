package dev.grainline.processor.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.Layer;
import dev.grainline.OnFail;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.manifest.Descriptor;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.TableName;
import dev.grainline.processor.sql.SqlChecker;
import dev.grainline.processor.sql.SqlContext;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Resolves each table when it is first needed, and notices cycles. */
final class Relations implements SqlContext.Catalog {
  private final Declarations declarations;
  private final Settings settings;
  private final SqlChecker sql;
  private final Findings findings;
  private final Map<String, Naming.Names> names = new HashMap<>();
  private final Map<String, Model> models = new HashMap<>();
  private final SortedMap<String, Relation> upstream = new TreeMap<>();
  private final SortedMap<String, String> recordByTable = new TreeMap<>();
  private final Set<String> resolving = new LinkedHashSet<>();

  Relations(Declarations declarations, Settings settings, SqlChecker sql, Findings findings) {
    this.declarations = declarations;
    this.settings = settings;
    this.sql = sql;
    this.findings = findings;
    for (RecordDeclaration record : declarations.records().values()) {
      Optional<Role> role = Role.of(record);
      if (role.isPresent() && record.inSource()) {
        Naming.Names table = Naming.table(record, role.get(), declarations, settings, findings);
        names.put(record.name(), table);
        recordByTable.putIfAbsent(table.written().key(), record.name());
      } else if (record.descriptor() != null) {
        Descriptor.parse(record.descriptor())
            .filter(found -> found.dialect() == settings.dialect())
            .ifPresent(found -> upstream.put(record.name(), found.relation()));
      }
    }
    // An upstream table's real name wins over the short name of an own one.
    upstream.forEach((record, relation) -> recordByTable.put(relation.name().key(), record));
    names.forEach((record, table) -> recordByTable.putIfAbsent(table.actual().key(), record));
  }

  RecordScope scope(RecordDeclaration record) {
    return new RecordScope(
        record,
        Role.of(record).orElseThrow(),
        requireNonNull(names.get(record.name())),
        declarations,
        settings,
        this,
        sql,
        findings);
  }

  Optional<Model> model(RecordDeclaration record) {
    return Optional.ofNullable(models.get(record.name()));
  }

  List<Relation> upstream() {
    return List.copyOf(upstream.values());
  }

  /** The table of the class in a class literal; empty after an error, which is reported. */
  Optional<Relation> of(Written type) {
    Optional<RecordDeclaration> found =
        declarations.find(type.value()).filter(record -> Role.of(record).isPresent());
    if (found.isEmpty()) {
      findings.add(Problem.NOT_A_TABLE, type.origin(), Origin.simpleName(type.value()));
      return Optional.empty();
    }
    RecordDeclaration record = found.get();
    if (!record.inSource()) {
      if (!upstream.containsKey(record.name())) {
        findings.add(Problem.UPSTREAM, type.origin(), record.simpleName() + whyUnusable(record));
      }
      return Optional.ofNullable(upstream.get(record.name()));
    }
    if (!models.containsKey(record.name())) {
      if (!resolving.add(record.name())) {
        String cycle =
            Stream.concat(
                    resolving.stream().dropWhile(name -> !name.equals(record.name())),
                    Stream.of(record.name()))
                .map(Origin::simpleName)
                .collect(joining(" -> "));
        findings.add(
            Problem.CYCLE,
            type.origin(),
            cycle,
            "Move what both need into a model that comes first.");
        return Optional.empty();
      }
      models.put(record.name(), ModelResolver.resolve(scope(record)));
      resolving.remove(record.name());
    }
    return model(record).map(Model::relation);
  }

  private String whyUnusable(RecordDeclaration record) {
    if (record.descriptor() == null) {
      return " comes from a class file that was compiled without Grainline's processor. Compile its"
          + " module with the processor.";
    }
    return Descriptor.parse(record.descriptor())
        .map(
            found ->
                " was built for "
                    + found.dialect()
                    + ", and this project is for "
                    + settings.dialect()
                    + ". Use one dialect for both.")
        .orElse(
            " was built by a later Grainline, or its jar is damaged. Upgrade Grainline, or rebuild"
                + " that jar.");
  }

  @Override
  public Optional<Relation> find(TableName written, Origin at) {
    String record = recordByTable.get(written.key());
    if (record != null) {
      // After a reported cycle, a table of unknown columns keeps further errors away.
      return of(new Written(record, at)).or(() -> Optional.of(unknown(record, written)));
    }
    String suffix = Companion.REJECTED.of(new TableName("", "")).table();
    String owner =
        written.key().endsWith(suffix)
            ? recordByTable.get(
                written.key().substring(0, written.key().length() - suffix.length()))
            : null;
    if (owner == null
        || !names.containsKey(owner)
        || !declaresQuarantine(declarations.get(owner))) {
      return Optional.empty();
    }
    return Optional.of(
        of(new Written(owner, at))
            .map(relation -> Rejected.relation(requireNonNull(models.get(owner))))
            .orElseGet(() -> unknown(owner, written)));
  }

  private static boolean declaresQuarantine(RecordDeclaration record) {
    return Stream.concat(
            record.annotations().stream(),
            record.components().stream().flatMap(component -> component.annotations().stream()))
        .anyMatch(
            use ->
                Stream.of("onFail", "onBadValue")
                    .anyMatch(
                        attribute -> OnFail.QUARANTINE.name().equals(use.values().get(attribute))));
  }

  private Relation unknown(String record, TableName name) {
    return new Relation(
        record,
        settings.name(),
        name,
        name,
        Relation.Owner.GRAINLINE,
        Layer.NONE,
        false,
        List.of(new Column("", "", ColumnType.Scalar.UNKNOWN)),
        List.of(),
        new TreeMap<>(),
        List.of(),
        RowFacts.UNRELIABLE);
  }

  @Override
  public List<String> names() {
    return List.copyOf(recordByTable.keySet());
  }
}
