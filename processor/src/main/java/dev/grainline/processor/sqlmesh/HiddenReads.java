package dev.grainline.processor.sqlmesh;

import static java.util.stream.Collectors.toSet;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.processor.lower.Build;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Rule;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables that SQLMesh does not find by itself: those that an audit names, and those of the
 * query that share their name with one of its CTEs.
 */
final class HiddenReads {
  private static final Pattern USERS_CTE =
      Pattern.compile(
          "(?i)\\b(\\w++)\"?\\s*+(?:\\([^()]*+\\)\\s*+)?AS\\s*+(?:(?:NOT\\s+)?MATERIALIZED\\s*)?\\(");

  private HiddenReads() {}

  static List<TableName> of(Model model, List<Build.RuleTest> tests, @Nullable Select query) {
    Set<String> ctes = query == null ? Set.of() : ctes(model, query);
    Stream<TableName> shadowed =
        Stream.concat(model.reads().stream(), tables(model.quarantineRules().stream()))
            .filter(table -> ctes.contains(table.table().toLowerCase(Locale.ROOT)));
    return Stream.concat(tables(tests.stream().map(Build.RuleTest::rule)), shadowed)
        .filter(table -> !table.equals(model.name()))
        .distinct()
        .toList();
  }

  private static Set<String> ctes(Model model, Select query) {
    return Stream.concat(
            query.with().stream().map(Select.Cte::name),
            model
                .querySql()
                .flatMap(sql -> USERS_CTE.matcher(sql.written()).results())
                .map(cte -> cte.group(1)))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .collect(toSet());
  }

  private static Stream<TableName> tables(Stream<Rule> rules) {
    return rules.flatMap(rule -> rule.tables().stream());
  }
}
