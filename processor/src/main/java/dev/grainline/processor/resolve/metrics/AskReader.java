package dev.grainline.processor.resolve.metrics;

import static java.util.Objects.requireNonNull;

import dev.grainline.From;
import dev.grainline.Grain;
import dev.grainline.internal.metrics.Misread;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Condition;
import dev.grainline.internal.planner.ConditionText;
import dev.grainline.internal.planner.Planned;
import dev.grainline.internal.planner.Planner;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.runtime.MetricRequestException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Reads the request that a record's components and annotation make, and has the planner judge it.
 */
final class AskReader {
  private final RecordScope scope;
  private final Annotated use;
  private final MetricBook book;
  private final Findings findings;
  private final Map<Component, String> names = new LinkedHashMap<>();

  /** Where to report what the planner says of each name. */
  private final Map<String, Origin> places = new HashMap<>();

  private boolean sound = true;

  AskReader(RecordScope scope, Annotated use) {
    this.scope = scope;
    this.use = use;
    this.book = scope.relations().metrics();
    this.findings = scope.findings();
  }

  /** Empty after an error, here or in a metric. */
  Optional<AskedRecord> read(UnaryOperator<Ask> complete) {
    List<RecordDeclaration> from =
        use.list("from").stream().flatMap(type -> book.declared(type).stream()).toList();
    if (from.size() < use.list("from").size()) {
      return Optional.empty();
    }
    Set<String> offered = new LinkedHashSet<>();
    from.forEach(record -> offered.addAll(record.componentNames()));
    List<String> metrics = new ArrayList<>();
    List<String> dimensions = new ArrayList<>();
    List<Ask.Route> routes = new ArrayList<>();
    for (Component component : scope.record().components()) {
      Written name = name(component, routes);
      names.put(component, name.value());
      places.put(name.value(), name.origin());
      boolean isMetric = !component.has(Grain.class) && offered.contains(name.value());
      (isMetric ? metrics : dimensions).add(name.value());
      sound &= !isMetric || book.metric(name.value(), name.origin()).isPresent();
      ColumnType own = scope.unheard().types().of(component, null);
      if (own.isOpaque()) {
        findings.add(
            Problem.WRONG_TYPE,
            component.origin(),
            isMetric ? "A metric" : "A dimension",
            "a number, a date, a timestamp, text or a boolean",
            own.label());
        sound = false;
      }
    }
    if (!sound) {
      return Optional.empty();
    }
    Ask ask = Ask.of(metrics).by(dimensions).with(Ask.Option.FROM_DETAIL);
    for (Ask.Route route : routes) {
      ask = ask.routed(route);
    }
    try {
      Ask whole = complete.apply(filtered(ask));
      return sound ? typed(whole, Planner.plan(book.known(), whole)) : Optional.empty();
    } catch (MetricRequestException refusal) {
      report(refusal, metrics.isEmpty(), offered);
      return Optional.empty();
    }
  }

  /** The name in the request of a component, or else the word itself. */
  String nameOf(String word) {
    return scope.record().component(word).map(names::get).orElse(word);
  }

  private Written name(Component component, List<Ask.Route> routes) {
    List<Annotated> paths = component.all(From.class);
    Predicate<Annotated> isForAll =
        path -> path.written("source").value().equals(Annotated.NO_CLASS);
    Written name =
        paths.stream()
            .filter(isForAll)
            .findFirst()
            .or(
                () ->
                    paths.stream().min(Comparator.comparing(path -> path.value().value().length())))
            .map(Annotated::value)
            .orElse(new Written(component.name(), component.origin()));
    Set<String> sources = new HashSet<>();
    for (Annotated path : paths) {
      Written source = path.written("source");
      if (!sources.add(source.value())
          || !(isForAll.test(path) || book.declared(source).isPresent())) {
        findings.add(
            Problem.BAD_SOURCE,
            path.origin(),
            "Give one @From, and at most one more for each @Metrics record.");
        sound = false;
      } else if (!isForAll.test(path)) {
        routes.add(new Ask.Route(name.value(), source.value(), path.value().value()));
      }
    }
    return name;
  }

  private Ask filtered(Ask ask) {
    Written text = use.written("where");
    if (text.isEmpty()) {
      return ask;
    }
    Ask filtered = ask;
    try {
      for (Condition<Object> part : ConditionText.parse(text.value()).conjuncts().toList()) {
        boolean isOnMetric =
            part.tests().anyMatch(test -> ask.metrics().contains(nameOf(test.name())));
        filtered =
            filtered.filtered(
                isOnMetric ? Ask.Stage.HAVING : Ask.Stage.WHERE,
                part.map(
                    test ->
                        new Condition.Test<>(
                            nameOf(test.name()), test.comparing(), test.values())));
      }
    } catch (Misread fault) {
      findings.add(
          Problem.BAD_METRIC,
          text.origin().atOffset(fault.offset()),
          fault.getMessage()
              + " Here \"where\" compares dimensions and metrics with values; it is not SQL.");
      sound = false;
    }
    return filtered;
  }

  private void report(MetricRequestException refusal, boolean hasNoMetric, Set<String> offered) {
    Optional<Component> unknown =
        names.keySet().stream()
            .filter(
                component ->
                    !component.has(Grain.class)
                        && (hasNoMetric
                            || (refusal.reason() == MetricRequestException.Reason.UNKNOWN_NAME
                                && refusal.subject().equals(names.get(component)))))
            .findFirst();
    if (unknown.isPresent()) {
      String name = requireNonNull(names.get(unknown.get()));
      findings.add(
          Problem.UNANSWERABLE,
          requireNonNull(places.get(name)),
          "No record in \"from\" has a metric \""
              + name
              + "\"."
              + (book.names().contains(name)
                  ? " Add the one that declares it."
                  : Suggestion.of(name, offered)));
      return;
    }
    boolean isOfFilter =
        refusal.reason() == MetricRequestException.Reason.BAD_VALUE
            || (!places.containsKey(refusal.subject()) && !refusal.subject().isEmpty());
    findings.add(
        Problem.UNANSWERABLE,
        isOfFilter && use.given("where").isPresent()
            ? use.written("where").origin()
            : places.getOrDefault(refusal.subject(), use.origin()),
        String.valueOf(refusal.getMessage()));
  }

  private Optional<AskedRecord> typed(Ask ask, Planned planned) {
    Map<String, ColumnType> given = new HashMap<>();
    planned.columns().forEach(column -> given.put(column.name(), column.type()));
    Map<Component, ColumnType> types = new LinkedHashMap<>();
    names.forEach(
        (component, name) -> {
          ColumnType from = requireNonNull(given.get(name));
          ColumnType type = scope.types().of(component, from);
          boolean fits =
              Conversions.holdsMetric(from, type)
                  && (ask.metrics().contains(name)
                      || !from.isNumber()
                      || Conversions.fault(from, type, false).isEmpty());
          if (!fits && !type.isUnknown()) {
            findings.add(
                Problem.WRONG_TYPE,
                component.origin(),
                "\"" + name + "\"",
                "a type that holds " + from.label(),
                type.label());
          }
          sound &= fits;
          types.put(component, type);
        });
    return sound ? Optional.of(new AskedRecord(ask, planned, names, types)) : Optional.empty();
  }
}
