package dev.grainline.processor.resolve.metrics;

import static java.util.stream.Collectors.joining;

import dev.grainline.Metrics;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Metric;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.MetricResource;
import dev.grainline.internal.metrics.StoredMart;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.FactRows;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Options;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.resolve.Relations;
import dev.grainline.processor.resolve.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves each metric when it is first needed. Those of other projects come from their
 * descriptors.
 */
public final class MetricBook {
  private final Declarations declarations;
  private final Settings settings;
  private final Relations relations;
  private final Findings findings;
  private final List<RecordDeclaration> records;

  /** The record that declares each metric; null until the names are first asked for. */
  private @Nullable Map<String, String> owners;

  private final Map<String, Fact> facts = new TreeMap<>();
  private final Map<String, FactRows> factRows = new TreeMap<>();
  private final Map<String, Metric> metrics = new LinkedHashMap<>();
  private final Map<TableName, StoredMart> upstreamMarts = new LinkedHashMap<>();
  private final Map<String, String> unusable = new HashMap<>();
  private final Set<String> tried = new HashSet<>();
  private final Set<String> open = new LinkedHashSet<>();

  public MetricBook(
      Declarations declarations, Settings settings, Relations relations, Findings findings) {
    this.declarations = declarations;
    this.settings = settings;
    this.relations = relations;
    this.findings = findings;
    this.records =
        declarations.records().values().stream()
            .filter(record -> record.has(Metrics.class) && Role.of(record).isEmpty())
            .toList();
  }

  public List<String> ownRecords() {
    return records.stream()
        .filter(RecordDeclaration::inSource)
        .map(RecordDeclaration::name)
        .toList();
  }

  /** Of the facts that are resolved so far, by record. */
  public Map<String, FactRows> factRows() {
    return factRows;
  }

  /** Resolves all that no mart has needed. */
  public MetricModel whole(List<Model> models) {
    Map<String, Metric> ordered = new LinkedHashMap<>();
    for (RecordDeclaration record : records) {
      if (record.inSource()) {
        if (record.components().isEmpty()) {
          findings.add(
              Problem.BAD_METRIC,
              record.origin(),
              "The record declares no metric. Add a component.");
        }
        record.find(Metrics.class).orElseThrow().list("uses").forEach(this::declared);
        readFact(record);
        record.components().forEach(component -> metric(component.name(), component.origin()));
      }
    }
    owners()
        .keySet()
        .forEach(
            name ->
                Optional.ofNullable(metrics.get(name))
                    .ifPresent(metric -> ordered.put(name, metric)));
    Stream<StoredMart> own =
        models.stream()
            .filter(MetricBook::holdsWhatWasPlanned)
            .flatMap(
                model ->
                    model.body() instanceof Body.OfMetrics planned
                        ? Stream.ofNullable(planned.stored())
                        : Stream.empty());
    return new MetricModel(
        settings.dialect(),
        facts,
        ordered,
        Stream.concat(own, upstreamMarts.values().stream()).toList());
  }

  private static boolean holdsWhatWasPlanned(Model model) {
    Options options = model.options();
    return !model.quarantines()
        && options.end() == null
        && options.before().isEmpty()
        && options.after().isEmpty()
        && options.properties().isEmpty();
  }

  /** What is resolved so far, to plan with. */
  MetricModel known() {
    return new MetricModel(settings.dialect(), facts, metrics, List.of());
  }

  Set<String> names() {
    return owners().keySet();
  }

  /** The record in a class literal; empty after an error, which is reported. */
  Optional<RecordDeclaration> declared(Written type) {
    owners();
    Optional<RecordDeclaration> record =
        declarations.find(type.value()).filter(found -> found.has(Metrics.class));
    if (record.isEmpty()) {
      findings.add(
          Problem.BAD_METRIC,
          type.origin(),
          Identifiers.simpleName(type.value())
              + " is no @Metrics record, and only those can stand here. To read a table beside"
              + " them, declare its metrics.");
    } else if (unusable.containsKey(type.value())) {
      findings.add(
          Problem.UPSTREAM,
          type.origin(),
          record.get().simpleName() + " " + unusable.get(type.value()));
      return Optional.empty();
    }
    return record;
  }

  /** Empty after an error, which is reported. */
  Optional<Metric> metric(String name, Origin at) {
    String owner = owners().get(name);
    if (owner == null) {
      if (unusable.isEmpty()) {
        findings.add(
            Problem.BAD_METRIC,
            at,
            "There is no metric \"" + name + "\"." + Suggestion.of(name, names()));
      }
      return Optional.empty();
    }
    Optional<RecordDeclaration> record =
        declarations.find(owner).filter(RecordDeclaration::inSource);
    if (record.isPresent() && !metrics.containsKey(name)) {
      Component component = record.get().component(name).orElseThrow();
      if (component.aggregate().isPresent()) {
        readFact(record.get());
      } else if (!open.add(name)) {
        findings.add(
            Problem.BAD_METRIC,
            at,
            "These metrics are computed from each other: "
                + open.stream()
                    .dropWhile(other -> !other.equals(name))
                    .collect(joining(" -> ", "", " -> " + name))
                + ". Base one on an aggregate.");
      } else {
        if (tried.add(name)) {
          new DerivedMetric(relations.scopeApart(record.get()), component)
              .resolve()
              .ifPresent(metric -> metrics.put(name, metric));
        }
        open.remove(name);
      }
    }
    return Optional.ofNullable(metrics.get(name));
  }

  private void readFact(RecordDeclaration record) {
    if (tried.add("fact " + record.name())) {
      new FactReader(relations.scopeApart(record))
          .read()
          .ifPresent(
              read -> {
                facts.put(record.name(), read.fact());
                factRows.put(record.name(), read.rows());
                read.metrics()
                    .forEach(
                        (name, metric) -> {
                          if (record.name().equals(owners().get(name))) {
                            metrics.put(name, metric);
                          }
                        });
              });
    }
  }

  private Map<String, String> owners() {
    if (owners == null) {
      Map<String, String> found = new LinkedHashMap<>();
      records.stream().filter(record -> !record.inSource()).forEach(record -> load(record, found));
      for (RecordDeclaration record : records) {
        for (Component component : record.inSource() ? record.components() : List.<Component>of()) {
          String first = found.putIfAbsent(component.name(), record.name());
          if (first != null && !first.equals(record.name())) {
            findings.add(
                Problem.NAME_COLLISION,
                component.origin(),
                "metric name",
                component.name(),
                Identifiers.simpleName(first),
                "Rename one.");
          }
        }
      }
      owners = found;
    }
    return owners;
  }

  private void load(RecordDeclaration record, Map<String, String> found) {
    MetricModel stored =
        Optional.ofNullable(record.compiled())
            .flatMap(compiled -> MetricResource.parse(compiled.descriptor()))
            .orElse(null);
    if (stored == null || !stored.metrics().keySet().containsAll(record.componentNames())) {
      unusable.put(
          record.name(),
          "has no descriptor (*.grainline.json) that this Grainline can read. Rebuild its module"
              + " from clean, with this release's processor.");
    } else if (stored.dialect() != settings.dialect()) {
      unusable.put(
          record.name(),
          "was built for "
              + stored.dialect()
              + ", and this project is for "
              + settings.dialect()
              + ". Use one dialect for both.");
    } else {
      // In a partial compile, a descriptor can hold copies of what is being compiled anew.
      Predicate<String> isStored =
          owner -> declarations.find(owner).filter(RecordDeclaration::inSource).isEmpty();
      stored.facts().values().stream()
          .filter(fact -> isStored.test(fact.record()))
          .forEach(fact -> facts.putIfAbsent(fact.record(), fact));
      stored.marts().stream()
          .filter(mart -> mart.dimensions().keySet().stream().allMatch(isStored))
          .forEach(mart -> upstreamMarts.put(mart.table(), mart));
      for (Metric metric :
          stored.metrics().values().stream()
              .filter(each -> isStored.test(each.record()))
              .toList()) {
        String first = found.putIfAbsent(metric.name(), metric.record());
        if (first != null && !first.equals(metric.record())) {
          unusable.put(
              record.name(),
              "has a metric \""
                  + metric.name()
                  + "\", and so has "
                  + first
                  + ". One project cannot use both; rename one.");
        }
        metrics.putIfAbsent(metric.name(), metric);
      }
    }
  }
}
