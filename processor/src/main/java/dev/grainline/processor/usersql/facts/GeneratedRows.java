package dev.grainline.processor.usersql.facts;

import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.grainline.processor.grain.Amount;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.usersql.binding.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What is known about the rows of a VALUES list or a table function. */
final class GeneratedRows {
  private static final Set<String> SERIES = Set.of("generate_series", "range");
  private static final Set<String> WHOLE_DAYS =
      Set.of("to_days", "to_weeks", "to_months", "to_years");

  private GeneratedRows() {}

  /** A column of different constants is a key, as in a small lookup table. */
  static Result ofValues(Node table, Expressions expressions) {
    Trace trace = Trace.of("", expressions.of(table.operands()));
    List<JsonArray> rows = table.items("values").stream().map(JsonElement::getAsJsonArray).toList();
    List<Result.ResultValue> columns = new ArrayList<>();
    List<List<String>> keys = new ArrayList<>();
    for (int i = 0; i < rows.get(0).size(); i++) {
      int column = i;
      List<Node> cells =
          rows.stream()
              .filter(row -> column < row.size())
              .map(row -> new Node(row.get(column).getAsJsonObject()))
              .toList();
      Set<Family> families =
          cells.stream()
              .map(
                  cell ->
                      cell.is("class", "CONSTANT")
                          ? Functions.family(cell.get("value").get("type"))
                          : Family.OTHER)
              .collect(toSet());
      boolean exact = families.equals(Set.of(Family.TEXT)) || families.equals(Set.of(Family.WHOLE));
      columns.add(
          new Result.ResultValue(
                  "col" + i, exact ? families.iterator().next() : Family.OTHER, trace)
              .livingAt(Amount.sum(Datum.amounts(expressions.of(cells))).homes()));
      if (exact && cells.stream().map(Node::constant).distinct().count() == rows.size()) {
        keys.add(List.of(Integer.toString(i)));
      }
    }
    return new Result(columns, RowFacts.ofKeys(keys), false);
  }

  /** A series repeats no value. The columns of a function are known from its alias alone. */
  static Result ofFunction(Node call, List<Datum> arguments, List<String> names) {
    boolean series = SERIES.contains(call.function()) && !names.isEmpty() && !arguments.isEmpty();
    Family first =
        series
            ? family(call, arguments)
            : call.function().equals("unnest")
                ? Functions.common(arguments).element()
                : Family.OTHER;
    List<Result.ResultValue> columns = new ArrayList<>();
    names.forEach(
        name ->
            columns.add(
                new Result.ResultValue(
                        name, columns.isEmpty() ? first : Family.OTHER, Trace.of("", arguments))
                    .livingAt(
                        series ? List.of() : Amount.anyOf(Datum.amounts(arguments)).homes())));
    return new Result(
        columns, series ? RowFacts.ofKeys(List.of(List.of("0"))) : RowFacts.NONE, names.isEmpty());
  }

  private static Family family(Node series, List<Datum> arguments) {
    if (Functions.common(arguments) == Family.WHOLE) {
      return Family.WHOLE;
    }
    Node step = series.operands().get(series.operands().size() - 1);
    boolean days =
        WHOLE_DAYS.contains(step.function())
            || step.withoutCasts().constant().matches("(?i)\\d+ (day|week|month|year)s?");
    return days && arguments.get(0).family() == Family.DATE ? Family.DATE : Family.OTHER;
  }
}
