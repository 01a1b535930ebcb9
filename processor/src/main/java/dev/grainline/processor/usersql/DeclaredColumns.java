package dev.grainline.processor.usersql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.grainline.TargetTool;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Makes a table look to the engine as it did to the checks. A source may have more columns than its
 * record, and a table that SQLMesh has altered has its new ones last. Where a star or a name
 * without its table could show that, the table is read through a SELECT of the declared columns.
 */
final class DeclaredColumns {
  /** Each {@code schema.table.column} that a SELECT has named so far. */
  final Set<String> listed = new TreeSet<>();

  private final Analysis analysis;
  private final Settings settings;
  private final List<Node> nodes;
  private final List<List<String>> references;
  private final Map<Integer, Node> tableAt = new HashMap<>();

  DeclaredColumns(Analysis analysis, Node statement, Settings settings) {
    this.analysis = analysis;
    this.settings = settings;
    this.nodes = statement.tree();
    nodes.stream()
        .filter(node -> node.is("type", "BASE_TABLE"))
        .forEach(table -> tableAt.put(analysis.offset(table), table));
    this.references =
        nodes.stream()
            .filter(node -> node.is("class", "COLUMN_REF"))
            .map(node -> node.texts("column_names").stream().map(DeclaredColumns::fold).toList())
            .toList();
  }

  Emission.TableText around(Analysis.TableUse use, Emission.TableText name) {
    return Optional.ofNullable(tableAt.get(use.offset()))
        .filter(table -> isNeeded(use, table) && isPossible(use, table))
        .map(table -> selection(use, table, name))
        .orElse(name);
  }

  private boolean isNeeded(Analysis.TableUse use, Node table) {
    // There, the columns of a source get their declared types in a subquery, which needs an alias.
    if (use.relation().isForeign() && settings.target() == TargetTool.DBT) {
      return true;
    }
    boolean mayHaveMore =
        use.relation().isForeign() || !use.relation().project().equals(settings.name());
    if (!mayHaveMore) {
      return takesAll(table) && nodes.stream().anyMatch(DeclaredColumns::goesByPosition);
    }
    Set<String> declared =
        use.relation().readableColumns().stream()
            .map(column -> fold(column.name()))
            .collect(toSet());
    return takesAll(table)
        || references.stream()
            .anyMatch(name -> name.size() == 1 && !declared.contains(name.get(0)));
  }

  private boolean takesAll(Node table) {
    return !table.items("column_name_alias").isEmpty()
        || nodes.stream()
            .anyMatch(
                node ->
                    node.is("class", "STAR")
                        || node.is("ref_type", "NATURAL")
                        || node.is("type", "PIVOT"));
  }

  private static boolean goesByPosition(Node node) {
    return node.is("type", "SET_OPERATION_NODE")
        || node.is("type", "RECURSIVE_CTE_NODE")
        || !node.items("column_name_alias").isEmpty()
        || !node.items("aliases").isEmpty();
  }

  /** A subquery cannot be sampled or named with a schema, and is another value as a whole row. */
  private boolean isPossible(Analysis.TableUse use, Node table) {
    List<String> qualified = List.of(fold(use.written().schema()), fold(use.written().table()));
    String alias = fold(table.text("alias").isEmpty() ? qualified.get(1) : table.text("alias"));
    boolean wholeRow =
        references.contains(List.of(alias))
            && use.relation().readableColumns().stream()
                .noneMatch(column -> fold(column.name()).equals(alias));
    int before = analysis.text.indexAt(use.offset()) - 1;
    return !wholeRow
        && table.child("sample").isEmpty()
        && table.child("at_clause").isEmpty()
        && !analysis.text.is(before, "only")
        && !analysis.text.is(before, "table")
        && references.stream().noneMatch(name -> name.size() > 2 && name.containsAll(qualified));
  }

  private Emission.TableText selection(Analysis.TableUse use, Node table, Emission.TableText name) {
    SqlText text = analysis.text;
    // Only those that the text names, so that it does not change when the record gains one.
    Set<String> words = text.code().stream().map(token -> fold(token.name())).collect(toSet());
    List<Column> all = use.relation().readableColumns();
    List<Column> named =
        all.stream().filter(column -> words.contains(fold(column.name()))).toList();
    List<Column> selected = takesAll(table) || named.isEmpty() ? all : named;
    selected.forEach(column -> listed.add(use.relation().name() + "." + column.name()));
    String columns =
        selected.stream().map(column -> Quoting.identifier(column.name())).collect(joining(", "));

    Token last = text.namePart(use.offset(), use.written().catalog() == null ? 1 : 2);
    String alias = table.text("alias").isEmpty() ? " AS " + last.text() : "";
    UserSql.TablePart plain = (UserSql.TablePart) name.parts().get(0);
    return new Emission.TableText(
        name.start(),
        name.end(),
        List.of(
            new UserSql.Respelled("", "(SELECT " + columns + " FROM "),
            new UserSql.TablePart(plain.written(), plain.text(), plain.table(), true),
            new UserSql.Respelled("", ")" + alias)));
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
