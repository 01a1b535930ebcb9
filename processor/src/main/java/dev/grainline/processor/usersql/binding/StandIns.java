package dev.grainline.processor.usersql.binding;

import static dev.grainline.internal.dialect.EngineTrait.ALIAS_NAMES_LONE_COLUMN;
import static dev.grainline.internal.dialect.EngineTrait.HAS_JSON_ARROWS;
import static dev.grainline.internal.dialect.EngineTrait.KEEPS_MOVED_DATES;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import dev.grainline.Dialect;
import dev.grainline.internal.sqltree.Quoting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Edits a syntax tree of PostgreSQL or Trino until DuckDB can bind it. A stand-in keeps the
 * arguments of what it replaces, so that they are still checked.
 */
final class StandIns {
  /**
   * The type of a value whose type is not known. No column has it, and what DuckDB makes of it is
   * again of this type, is of a type that does not depend on it, or fails to bind.
   */
  static final String ANY = "BIT[]";

  private static final Pattern PARAMETER = Pattern.compile("_([1-9])");
  private static final Set<String> NEED_NUMBERS = Set.of("sum", "avg");

  /** DuckDB's functions of these names return one value. */
  private static final Set<String> RETURN_ROWS = Set.of("generate_series", "regexp_matches");

  private final Engine engine;
  private final Dialect dialect;
  private final Node tree;
  private final Map<String, Node> templates = new HashMap<>();

  /** Whether the tree was edited. */
  boolean edited;

  /** Whether something in it is of unknown type, or was not checked. */
  boolean partly;

  /** Whether it reads a table whose columns are not known. */
  boolean open;

  StandIns(Engine engine, Dialect dialect, Node tree) {
    this.engine = engine;
    this.dialect = dialect;
    this.tree = tree;
  }

  static boolean isUnknown(String typeOrMessage) {
    return Pattern.compile("\\bBIT\\b").matcher(typeOrMessage).find();
  }

  /** Replaces what is known not to bind as it does on the engine, from the inside out. */
  void prepare() {
    List<Node> nodes = new ArrayList<>(tree.tree());
    Collections.reverse(nodes);
    Set<JsonObject> tables = Collections.newSetFromMap(new IdentityHashMap<>());
    nodes.forEach(node -> node.child("function").ifPresent(call -> tables.add(call.json())));
    for (Node node : nodes) {
      if (node.is("type", "TABLE_FUNCTION")) {
        table(node);
      } else if (Shapes.isCall(node) && !tables.contains(node.json())) {
        call(node);
      } else if (node.is("class", "CAST") && hasUnknownType(node)) {
        value(node, EngineFunction.UNKNOWN, false, false);
      }
    }
  }

  /** Replaces what did not bind, and its copies, so that GROUP BY still matches the select list. */
  void replace(Node failed) {
    partly = true;
    if (failed.is("type", "TABLE_FUNCTION")) {
      unknownTable(failed);
      return;
    }
    String shape = Shapes.shape(failed);
    boolean test = Set.of("COMPARISON", "BETWEEN", "CONJUNCTION").contains(failed.text("class"));
    for (Node node : tree.tree()) {
      if (node.is("class", failed.text("class")) && Shapes.shape(node).equals(shape)) {
        value(
            node,
            test ? "BOOLEAN" : EngineFunction.UNKNOWN,
            engine.isAggregate(node.function()),
            false);
      }
    }
  }

  /** Replaces one use of a column. */
  void drop(Node column) {
    value(column, EngineFunction.UNKNOWN, false, false);
  }

  /**
   * Whether the node is in the arguments of an unknown function or a macro, which may aggregate.
   */
  boolean mayBeAggregated(Node node) {
    return tree.tree().stream()
        .filter(call -> call.function().equals("hash"))
        .filter(
            call ->
                call.list("children").stream()
                    .limit(1)
                    .anyMatch(first -> first.constant().equals("0")))
        .anyMatch(
            call -> call.tree().stream().anyMatch(inner -> Shapes.isSame(inner.json(), node)));
  }

  private void call(Node call) {
    String name = call.function();
    List<Node> arguments = call.list("children");
    Optional<EngineFunction> known = engine.foreign(name);
    boolean own = !call.text("schema").matches("|main|pg_catalog");
    if (own
        || (!engine.knows(name) && !call.is("class", "WINDOW"))
        || Shapes.joinsJson(call)
        || RETURN_ROWS.contains(name)) {
      value(call, EngineFunction.UNKNOWN, false, !call.flag("is_operator"));
    } else if (known.isPresent()) {
      value(call, known.get().result(), known.get().aggregate(), false);
    } else if (NEED_NUMBERS.contains(name) && arguments.size() == 1) {
      // DuckDB also adds up booleans and dates, and negates only what the engines add up.
      Node negated = template("-_1", call, arguments, List.of());
      negated.json().addProperty("alias", "");
      call.items("children").set(0, negated.json());
      edited = true;
    } else if (KEEPS_MOVED_DATES.on(dialect) && Shapes.movesByInterval(call)) {
      value(call, "_1", false, false);
    }
  }

  private boolean hasUnknownType(Node cast) {
    return cast.get("cast_type").tree().stream()
        .filter(part -> part.is("type", "UNBOUND_TYPE_INFO"))
        .anyMatch(
            type ->
                engine
                        .bind("SELECT CAST(NULL AS " + Quoting.identifier(type.text("name")) + ")")
                        .error()
                    != null);
  }

  private void table(Node table) {
    String function = table.get("function").function();
    boolean named = !table.items("column_name_alias").isEmpty();
    if (!Set.of("unnest", "generate_series").contains(function)) {
      unknownTable(table);
    } else if (!named && ALIAS_NAMES_LONE_COLUMN.on(dialect) && !table.text("alias").isEmpty()) {
      JsonArray columns = new JsonArray();
      columns.add(table.text("alias"));
      table.json().add("column_name_alias", columns);
      edited = true;
    }
  }

  private void unknownTable(Node table) {
    String alias =
        table.text("alias").isEmpty() ? table.get("function").function() : table.text("alias");
    List<String> columns = table.texts("column_name_alias");
    open |= columns.isEmpty();
    partly = true;
    String select =
        (columns.isEmpty() ? List.of(alias) : columns)
            .stream()
                .map(name -> "CAST(NULL AS " + ANY + ") AS " + Quoting.identifier(name))
                .collect(joining(", "));
    become(
        table,
        parsed("SELECT 1 FROM (SELECT " + select + ") AS " + Quoting.identifier(alias))
            .get("from_table"));
  }

  /**
   * Makes the node {@code CASE WHEN hash(arguments) = 0 THEN result END}.
   *
   * @param mayAggregate marks the arguments for {@link #mayBeAggregated}
   */
  private void value(Node node, String result, boolean aggregate, boolean mayAggregate) {
    List<Node> arguments = Shapes.isCall(node) ? node.list("children") : node.operands();
    Set<Integer> used =
        PARAMETER
            .matcher(result)
            .results()
            .map(found -> Integer.parseInt(found.group(1)) - 1)
            .collect(toSet());
    boolean window = node.is("class", "WINDOW");
    boolean unknown =
        result.equals(EngineFunction.UNKNOWN)
            || used.stream().anyMatch(at -> at >= arguments.size());
    List<Node> rest =
        IntStream.range(0, arguments.size())
            .filter(at -> unknown || !used.contains(at))
            .mapToObj(arguments::get)
            .filter(argument -> !argument.is("class", "STAR"))
            .filter(argument -> HAS_JSON_ARROWS.on(dialect) || !argument.is("class", "LAMBDA"))
            .toList();
    partly |= unknown || rest.size() + used.size() < arguments.size();
    // DuckDB would fold a constant NULL, and lose the type of what is computed from it.
    String hash = "hash(" + (mayAggregate ? 0 : 1) + ", random())";
    boolean counted = window || aggregate || Shapes.isCalledAsAggregate(node);
    Node standIn =
        template(
            "CASE WHEN %s = 0 THEN %s END"
                .formatted(
                    counted ? "count(" + hash + ")" : hash,
                    unknown
                        ? "CAST(NULL AS " + ANY + ")"
                        : used.isEmpty() ? "CAST(NULL AS " + result + ")" : result),
            node,
            arguments,
            rest);
    if (counted) {
      // The call keeps its filter, order and window.
      Node count = standIn.list("case_checks").get(0).get("when_expr").get("left");
      JsonElement children = count.json().get("children");
      become(count, node);
      count.json().add("children", children);
      Map.of("function_name", "count", "schema", "", "catalog", "", "alias", "")
          .forEach(count.json()::addProperty);
      count.json().addProperty("distinct", false);
      count.json().addProperty("type", window ? "WINDOW_AGGREGATE" : "FUNCTION");
      List.of("offset_expr", "default_expr")
          .forEach(key -> count.json().add(key, JsonNull.INSTANCE));
    }
    standIn.json().addProperty("alias", alias(node));
    become(node, standIn);
  }

  /** A column in a select list keeps its name. */
  private String alias(Node node) {
    List<String> column = node.texts("column_names");
    boolean namesItself =
        node.text("alias").isEmpty()
            && !column.isEmpty()
            && tree.tree().stream()
                .flatMap(select -> select.items("select_list").stream())
                .anyMatch(listed -> Shapes.isSame(listed, node));
    return namesItself ? column.get(column.size() - 1) : node.text("alias");
  }

  /** The expression at the node's place, with arguments for its parameters and the rest hashed. */
  private Node template(String expression, Node at, List<Node> arguments, List<Node> rest) {
    Node copy =
        new Node(
            templates
                .computeIfAbsent(
                    expression, text -> parsed("SELECT " + text).list("select_list").get(0))
                .json()
                .deepCopy());
    for (Node part : copy.tree()) {
      if (part.is("class", "COLUMN_REF")) {
        become(
            part,
            unnamed(
                arguments.get(
                    Integer.parseInt(part.texts("column_names").get(0).substring(1)) - 1)));
      } else if (part.json().has("query_location")) {
        part.json().add("query_location", at.json().get("query_location"));
        if (part.function().equals("hash")) {
          rest.forEach(argument -> part.items("children").add(unnamed(argument).json()));
        }
      }
    }
    return copy;
  }

  /** The name of a named argument is its alias. */
  private static Node unnamed(Node argument) {
    argument.json().addProperty("alias", "");
    return argument;
  }

  private Node parsed(String select) {
    return engine.parseInFull(select).orElseThrow().list("statements").get(0).get("node");
  }

  private void become(Node node, Node other) {
    Map<String, JsonElement> fields = new LinkedHashMap<>(other.json().asMap());
    node.json().asMap().clear();
    node.json().asMap().putAll(fields);
    edited = true;
  }
}
