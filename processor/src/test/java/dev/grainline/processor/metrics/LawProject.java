package dev.grainline.processor.metrics;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One random project: its data, its metrics and its marts. */
final class LawProject {
  final LawData data;
  final List<LawMetric> metrics = new ArrayList<>();
  private final Map<LawFact, AggregateGrammar.RowTest> scopes = new EnumMap<>(LawFact.class);
  private final Map<LawFact, List<Map<String, Object>>> rows = new EnumMap<>(LawFact.class);
  private final List<LawRequest> marts;
  private final RequestGrammar requests;

  LawProject(long seed, int martCount) {
    Dice dice = new Dice(seed);
    data = new LawData(dice);
    AggregateGrammar aggregates = new AggregateGrammar(dice);
    for (LawFact fact : LawFact.values()) {
      AggregateGrammar.RowTest scope =
          dice.chance(20) ? aggregates.condition(fact) : AggregateGrammar.RowTest.NONE;
      scopes.put(fact, scope);
      rows.put(fact, data.rows(fact).stream().filter(scope.test()).toList());
      metrics.add(aggregates.count(nextName(), fact));
      for (int more = fact == LawFact.SALE ? 6 : 3; more > 0; more--) {
        metrics.add(aggregates.draw(nextName(), fact));
      }
    }
    while (metrics.size() < 55) {
      new DerivedGrammar(dice, metrics).draw(nextName()).ifPresent(metrics::add);
    }
    requests = new RequestGrammar(dice, data, metrics);
    marts = Stream.generate(requests::mart).limit(martCount).toList();
  }

  private String nextName() {
    return "m" + metrics.size();
  }

  LawRequest nextRequest() {
    return requests.draw(marts);
  }

  List<List<Object>> answer(LawRequest request) {
    return new Oracle(data.calendar, rows::get, request).rows();
  }

  String records() {
    StringBuilder text = new StringBuilder(data.records());
    scopes.forEach(
        (fact, scope) ->
            text.append(
                    "@Metrics(of = %s.class, time = \"%s\", where = \"%s\")"
                        .formatted(fact.table, fact.time, scope.sql()))
                .append(metricsRecord(fact.record())));
    text.append("@Metrics").append(metricsRecord("Derived"));
    for (int at = 0; at < marts.size(); at++) {
      text.append(martRecord("Stored" + at, marts.get(at)));
    }
    return text.toString();
  }

  private String metricsRecord(String name) {
    return metrics.stream()
        .filter(metric -> metric.record().equals(name))
        .map(LawMetric::component)
        .collect(joining(",\n  ", " record " + name + "(\n  ", ") {}\n"));
  }

  private static String martRecord(String name, LawRequest mart) {
    Set<LawFact> facts = LawMetric.facts(mart.metrics());
    Stream<String> dimensions =
        mart.by().stream()
            .map(
                dimension ->
                    "@Grain @From(\"%s\") %s by%d"
                        .formatted(
                            LawFact.path(dimension, facts),
                            dimension.startsWith("time.")
                                ? "LocalDate"
                                : Map.of("shop.open", "Boolean", "shop.size", "Integer")
                                    .getOrDefault(dimension, "String"),
                            mart.by().indexOf(dimension)));
    return mart.metrics().stream()
            .map(metric -> metric.record() + ".class")
            .distinct()
            .collect(joining(", ", "@Mart(from = {", "})"))
        + Stream.concat(
                dimensions,
                mart.metrics().stream().map(metric -> metric.type() + " " + metric.name()))
            .collect(joining(",\n  ", " record " + name + "(\n  ", ") {}\n"));
  }
}
