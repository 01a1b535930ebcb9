package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.binding.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The named items of a select list. It counts their uses, since DuckDB copies an item for each. */
final class Aliases {
  private final Analysis analysis;
  private final Function<Node, Datum> analyze;
  private final Map<String, Node> items = new HashMap<>();
  private final Map<String, Double> usesBehind = new HashMap<>();

  Aliases(Analysis analysis, List<Node> selectList, Function<Node, Datum> analyze) {
    this.analysis = analysis;
    this.analyze = analyze;
    selectList.stream()
        .filter(item -> !key(item).isEmpty())
        .forEach(item -> items.putIfAbsent(key(item), item));
  }

  Optional<Datum> use(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    Optional<Datum> datum = find(key);
    analysis.aliasUses += datum.isEmpty() ? 0 : 1 + usesBehind.getOrDefault(key, 0.0);
    return datum;
  }

  /** An item of the select list, inside which its own alias means nothing. */
  Datum item(Node node) {
    return node.equals(items.get(key(node))) ? find(key(node)).orElseThrow() : analyze.apply(node);
  }

  private Optional<Datum> find(String key) {
    Node item = items.remove(key);
    if (item == null) {
      return Optional.empty();
    }
    double before = analysis.aliasUses;
    Datum datum = analyze.apply(item);
    usesBehind.putIfAbsent(key, analysis.aliasUses - before);
    items.put(key, item);
    return Optional.of(datum);
  }

  private static String key(Node item) {
    return item.text("alias").toLowerCase(Locale.ROOT);
  }
}
