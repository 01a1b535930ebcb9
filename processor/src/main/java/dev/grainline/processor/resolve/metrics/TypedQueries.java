package dev.grainline.processor.resolve.metrics;

import dev.grainline.MetricQuery;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.planner.Ask;
import dev.grainline.internal.planner.Placeholder;
import dev.grainline.internal.planner.Size;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.TypedQuery;
import dev.grainline.processor.resolve.RecordScope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.SourceVersion;

/** Reads a {@code @MetricQuery}. */
public final class TypedQueries {
  private TypedQueries() {}

  /** Empty after an error. */
  public static Optional<TypedQuery> resolve(RecordScope scope) {
    Annotated use = scope.record().find(MetricQuery.class).orElseThrow();
    AskReader reader = new AskReader(scope, use);
    return reader
        .read(ask -> completed(ask, use, reader, scope))
        .map(asked -> query(scope, use, asked))
        .filter(query -> !scope.failed());
  }

  private static Ask completed(Ask start, Annotated use, AskReader reader, RecordScope scope) {
    Ask ask = use.flag("fillPeriods") ? start.with(Ask.Option.FILL_PERIODS) : start;
    for (Written key : use.list("orderBy")) {
      Ask.Sort sort = Ask.Sort.parse(key.value());
      String word = sort.name();
      if (scope.record().component(word).isEmpty()) {
        scope
            .findings()
            .add(
                Problem.UNKNOWN_COMPONENT,
                key.origin(),
                scope.record().simpleName(),
                word,
                Suggestion.of(word, scope.record().componentNames()));
      } else {
        ask = ask.ordered(new Ask.Sort(reader.nameOf(word), sort.descending()));
      }
    }
    ask = use.number("limit") == 0 ? ask : ask.limited(use.number("limit"));
    Size.check(ask);
    return ask;
  }

  private static TypedQuery query(RecordScope scope, Annotated use, AskedRecord asked) {
    Map<String, ColumnType> types = new HashMap<>(asked.planned().tested());
    asked.planned().columns().forEach(column -> types.put(column.name(), column.type()));
    TypedQuery query =
        new TypedQuery(
            scope.record().name(),
            asked.ask(),
            List.copyOf(asked.names().values()),
            List.copyOf(asked.types().values()),
            types);
    Map<String, String> kinds = new HashMap<>();
    asked.ask().filters().stream()
        .flatMap(filter -> filter.condition().tests())
        .forEach(
            test ->
                test.values().stream()
                    .filter(Placeholder.class::isInstance)
                    .map(Placeholder.class::cast)
                    .forEach(
                        parameter -> {
                          ColumnType type = query.typeOf(test);
                          String one =
                              type instanceof ColumnType.Decimal ? "BigDecimal" : type.label();
                          String kind = parameter.isList() ? "a list of " + one : one;
                          String first = kinds.putIfAbsent(parameter.name(), kind);
                          if (!SourceVersion.isName(parameter.name())
                              || parameter.name().contains(".")) {
                            scope
                                .findings()
                                .add(
                                    Problem.BAD_NAME,
                                    use.written("where").origin(),
                                    parameter.name(),
                                    "a parameter",
                                    "it could not name one in Java");
                          } else if (first != null && !first.equals(kind)) {
                            scope
                                .findings()
                                .add(
                                    Problem.BAD_METRIC,
                                    use.written("where").origin(),
                                    ":"
                                        + parameter.name()
                                        + " is both "
                                        + first
                                        + " and "
                                        + kind
                                        + ". Use two parameters.");
                          }
                        }));
    return query;
  }
}
