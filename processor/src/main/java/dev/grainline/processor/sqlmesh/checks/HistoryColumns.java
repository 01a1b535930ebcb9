package dev.grainline.processor.sqlmesh.checks;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Relation;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Column names that SQLMesh's SCD2 merge would get wrong. */
final class HistoryColumns {
  /** SQLMesh parses an SCD2 model's column names again, unquoted, and misreads these. */
  private static final Set<String> KEYWORDS =
      Set.of(
          ("alter and any as between case connect_by_root create cross current_catalog current_date"
               + " current_time current_timestamp current_user distinct drop else except false"
               + " fetch for from glob grant having if ilike in inner insert intersect into join"
               + " lateral like localtime localtimestamp not notnull null on or out outer"
               + " partitioned_by qualify regexp returning revoke rlike rollback select"
               + " session_user straight_join tablesample then true uncache union using when where"
               + " with xor")
              .split(" ", -1));

  private static final Pattern INTERNAL = Pattern.compile("(t_)?_present|_exists|_key[0-9]+");

  private HistoryColumns() {}

  static void check(Model model, Findings findings) {
    Relation relation = model.relation();
    if (!relation.history()) {
      return;
    }
    List<String> bounds = List.of(relation.validFrom().name(), relation.validTo().name());
    Set<String> names = relation.readableColumns().stream().map(Column::name).collect(toSet());
    for (Column column : relation.readableColumns()) {
      String name = column.name();
      (relation.columns().contains(column) && bounds.contains(name.replaceFirst("^t_", ""))
              ? Optional.of("the history table or its merge uses that name")
              : fault(name, names))
          .ifPresent(
              cause ->
                  findings.add(Problem.UNSAFE_HISTORY_COLUMN, model.originOf(name), name, cause));
    }
  }

  private static Optional<String> fault(String name, Set<String> all) {
    if (!name.matches("[a-z_][a-z0-9_]*")) {
      return Optional.of("its merge takes only ASCII letters, digits and _");
    }
    if (KEYWORDS.contains(name)) {
      return Optional.of("its merge reads the name as a keyword");
    }
    if (INTERNAL.matcher(name).matches()) {
      return Optional.of("the history table or its merge uses that name");
    }
    return name.startsWith("t_") && all.contains(name.substring(2))
        ? Optional.of("its merge uses that name for the old value of \"" + name.substring(2) + "\"")
        : Optional.empty();
  }
}
