package dev.grainline.processor.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.grainline.Layer;
import dev.grainline.OnFail;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.resolve.metrics.MetricBook;
import dev.grainline.processor.resolve.rules.LateRules;
import dev.grainline.processor.usersql.SqlChecker;
import dev.grainline.processor.usersql.SqlContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves each table when it is first needed, and notices cycles. */
public final class Relations implements SqlContext.KnownTables {
  private final Declarations declarations;
  private final Settings settings;
  private final SqlChecker sql;
  private final Findings findings;
  private final Resolutions.Run run;
  private final Map<String, Naming.TableNaming> names = new HashMap<>();
  private final Map<String, Model> models = new HashMap<>();
  private final Map<TableName, Relation> byName = new HashMap<>();
  private final Upstream upstream;
  private final MetricBook metrics;
  private final Map<String, String> upstreamByTable = new HashMap<>();
  private final SortedMap<String, String> recordByTable = new TreeMap<>();

  /** The number of tables in the longest chain that ends in each. */
  private final Map<TableName, Integer> chains = new HashMap<>();

  private final Set<String> resolving = new LinkedHashSet<>();

  Relations(
      Declarations declarations,
      Settings settings,
      Upstream upstream,
      SqlChecker sql,
      Resolutions earlier,
      Findings findings) {
    this.upstream = upstream;
    this.declarations = declarations;
    this.settings = settings;
    this.sql = sql;
    this.findings = findings;
    this.metrics = new MetricBook(declarations, settings, this, findings);
    for (RecordDeclaration record : declarations.records().values()) {
      Optional<Role> role = Role.of(record);
      if (role.isPresent() && record.inSource()) {
        Naming.TableNaming table =
            Naming.table(record, role.get(), declarations, settings, findings);
        names.put(record.name(), table);
        recordByTable.putIfAbsent(table.written().key(), record.name());
      }
    }
    run = earlier.new Run(declarations, settings, names, findings);
    names.forEach((record, table) -> recordByTable.putIfAbsent(table.actual().key(), record));
    for (Relation relation : upstream.relations()) {
      byName.put(relation.name(), relation);
      upstreamByTable.put(relation.name().key(), relation.record());
      recordByTable.putIfAbsent(relation.name().key(), relation.record());
      if (isLeftOutOfThisCompile(relation)) {
        recordByTable.putIfAbsent(relation.writtenName().key(), relation.record());
      }
    }
  }

  private boolean isLeftOutOfThisCompile(Relation precompiled) {
    return precompiled.project().equals(settings.name());
  }

  public MetricBook metrics() {
    return metrics;
  }

  /** For a record that reads tables as a mart does, and is none. */
  public RecordScope scopeApart(RecordDeclaration record) {
    TableName none = new TableName("", record.simpleName());
    return new RecordScope(
        record,
        Role.MART,
        new Naming.TableNaming(none, none, none, Layer.NONE),
        declarations,
        settings,
        this,
        sql,
        findings);
  }

  /** The record being resolved depends on this one, which is no table. */
  public void reach(String record) {
    run.reach(record);
  }

  private RecordScope scope(RecordDeclaration record) {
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

  /** The models of these records, with all their rules. */
  List<Model> resolve(List<RecordDeclaration> tables) {
    tables.forEach(record -> of(new Written(record.name(), record.origin())));
    // Rules may read any table, also one that is built from their own.
    List<Model> whole = new ArrayList<>();
    for (RecordDeclaration record : tables) {
      model(record)
          .ifPresent(
              model ->
                  whole.add(
                      run.model(
                          record.name(),
                          Resolutions.Pass.LATE_RULES,
                          this::of,
                          () -> new LateRules(scope(record), model).add())));
    }
    run.finish();
    return whole;
  }

  private Optional<Model> model(RecordDeclaration record) {
    return Optional.ofNullable(models.get(record.name()));
  }

  /** The table of this actual name, if it is resolved; for a quarantine table, its model's. */
  public Optional<Relation> resolved(TableName name) {
    String table = name.table().replaceFirst(Companion.REJECTED.suffix() + "$", "");
    return Optional.ofNullable(byName.get(name))
        .or(
            () ->
                Optional.ofNullable(
                    byName.get(new TableName(name.catalog(), name.schema(), table))));
  }

  /** The table of the class in a class literal; empty after an error, which is reported. */
  public Optional<Relation> of(Written type) {
    run.ask(type);
    Optional<RecordDeclaration> found =
        declarations.find(type.value()).filter(record -> Role.of(record).isPresent());
    if (found.isEmpty()) {
      findings.add(Problem.NOT_A_TABLE, type.origin(), Identifiers.simpleName(type.value()));
      return Optional.empty();
    }
    RecordDeclaration record = found.get();
    if (!record.inSource()) {
      return upstream.use(record, type.origin());
    }
    if (!models.containsKey(record.name())) {
      if (!resolving.add(record.name())) {
        String cycle =
            Stream.concat(
                    resolving.stream().dropWhile(name -> !name.equals(record.name())),
                    Stream.of(record.name()))
                .map(Identifiers::simpleName)
                .collect(joining(" -> "));
        findings.add(
            Problem.CYCLE,
            type.origin(),
            cycle,
            "Move what both need into a model that comes first.");
        return Optional.empty();
      }
      Model model =
          run.model(
              record.name(),
              Resolutions.Pass.TABLE,
              this::of,
              () -> ModelResolver.resolve(scope(record)));
      models.put(record.name(), model);
      byName.put(model.name(), model.relation());
      resolving.remove(record.name());
      int chain =
          1
              + model.reads().stream()
                  .mapToInt(table -> chains.getOrDefault(table, 0))
                  .max()
                  .orElse(0);
      chains.put(model.name(), chain);
      if (chain == Limit.CHAIN.most() + 1) {
        findings.add(Limit.CHAIN.exceededAt(record.origin()));
      }
    }
    return model(record).map(Model::relation);
  }

  /** An upstream table can have the short name of an own one. Listing it in "from" picks it. */
  private @Nullable String recordOf(TableName written, Origin at) {
    String theirs = upstreamByTable.get(written.key());
    return theirs != null && listedInFrom(at).anyMatch(theirs::equals)
        ? theirs
        : recordByTable.get(written.key());
  }

  private Stream<String> listedInFrom(Origin at) {
    return declarations.find(at.owner()).stream()
        .flatMap(
            reader ->
                Stream.of(Role.ENTITY, Role.MART)
                    .flatMap(role -> reader.find(role.annotation).stream()))
        .flatMap(role -> role.list("from").stream())
        .map(Written::value);
  }

  @Override
  public Optional<Relation> find(TableName written, Origin at) {
    String record = recordOf(written, at);
    if (record != null) {
      // After a reported cycle, a table of unknown columns keeps further errors away.
      return of(new Written(record, at)).or(() -> Optional.of(unknown(record, written)));
    }
    String suffix = Companion.REJECTED.suffix();
    String owner =
        written.key().endsWith(suffix)
            ? recordByTable.get(
                written.key().substring(0, written.key().length() - suffix.length()))
            : null;
    if (owner != null) {
      run.reach(owner);
    }
    if (owner != null && !names.containsKey(owner) && declaresQuarantine(declarations.get(owner))) {
      return of(new Written(owner, at))
          .filter(this::isLeftOutOfThisCompile)
          .map(Rejected::relation);
    }
    if (owner == null
        || !names.containsKey(owner)
        || !declaresQuarantine(declarations.get(owner))) {
      // The table may be that of an upstream record whose fault is reported already.
      return listedInFrom(at)
          .filter(upstream::isUnusable)
          .findFirst()
          .map(unusable -> unknown(unusable, written));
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
        null,
        List.of(new Column("", "", ColumnType.Scalar.UNKNOWN)),
        List.of(),
        new TreeMap<>(),
        List.of(),
        RowFacts.UNRELIABLE,
        List.of());
  }

  @Override
  public List<String> names() {
    return List.copyOf(recordByTable.keySet());
  }
}
