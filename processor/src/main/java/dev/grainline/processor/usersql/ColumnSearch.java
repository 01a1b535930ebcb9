package dev.grainline.processor.usersql;

import static java.util.stream.Collectors.toCollection;

import dev.grainline.processor.model.ColumnsRead;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.binding.Node;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds to the columns that a walk has met those that it may have passed by. */
final class ColumnSearch {
  private final Analysis analysis;
  private final List<Node> nodes;

  ColumnSearch(Analysis analysis, Node statement) {
    this.analysis = analysis;
    this.nodes = analysis.tables.isEmpty() ? List.of() : statement.tree();
  }

  ColumnsRead read(List<UserSql.Part> parts, Set<String> listed) {
    Set<String> all = columns(any -> true);
    Set<String> decisive = called(nodes.stream().flatMap(ColumnSearch::namedByStar));
    decisive.addAll(analysis.decisive);
    decisive.retainAll(all);
    Set<String> named = new TreeSet<>(analysis.columnsRead);
    named.retainAll(all);
    named.addAll(decisive);
    Set<String> possible =
        called(
            nodes.stream()
                .filter(
                    node ->
                        node.is("class", "COLUMN_REF")
                            && !analysis.resolvedNames.contains(analysis.offset(node)))
                .flatMap(node -> node.texts("column_names").stream()));
    possible.removeAll(named);
    boolean complete =
        analysis.understood
            && parts.stream().noneMatch(UserSql.MacroName.class::isInstance)
            && nodes.stream().noneMatch(ColumnSearch::takesUnnamedColumns);
    return new ColumnsRead(
        named,
        complete && nodes.stream().noneMatch(ColumnSearch::makesRowsOfValues) ? decisive : named,
        possible,
        listed,
        complete);
  }

  private Set<String> called(Stream<String> names) {
    Set<String> known =
        names.collect(toCollection(() -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)));
    return columns(known::contains);
  }

  private Set<String> columns(Predicate<String> byName) {
    return analysis.tables.stream()
        .map(Analysis.TableUse::relation)
        .flatMap(
            table ->
                table.readableColumns().stream()
                    .filter(column -> byName.test(column.name()))
                    .map(column -> table.name() + "." + column.name()))
        .collect(toCollection(TreeSet::new));
  }

  /** A star leaves these out, and yet fails without them. */
  private static Stream<String> namedByStar(Node node) {
    return node.is("class", "STAR")
        ? Stream.concat(
            node.texts("exclude_list").stream(),
            node.list("replace_list").stream().map(item -> item.text("key")))
        : Stream.empty();
  }

  private static boolean takesUnnamedColumns(Node node) {
    return node.is("type", "PIVOT")
        || (node.is("type", "BASE_TABLE") && !node.items("column_name_alias").isEmpty());
  }

  /** Whether a value that is only selected can still add, merge or drop rows. */
  private static boolean makesRowsOfValues(Node node) {
    return switch (node.text("type")) {
      case "SET_OPERATION_NODE" ->
          !(node.flag("setop_all") && node.text("setop_type").startsWith("UNION"));
      case "DISTINCT_MODIFIER", "RECURSIVE_CTE_NODE", "TABLE_FUNCTION" -> true;
      case "LIMIT_MODIFIER", "LIMIT_PERCENT_MODIFIER" -> true;
      default -> node.function().matches("unnest|unlist|generate_subscripts|regexp_split_to_table");
    };
  }
}
