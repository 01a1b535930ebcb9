package dev.grainline.processor.usersql;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The macros that come with SQLMesh. */
final class BuiltInMacros {
  /** These write lists, clauses or tables, which only SQLMesh can work out. */
  static final Set<String> WRITE_SQL =
      Set.of(
          ("each filter star union pivot deduplicate date_spine def select with join where group_by"
                  + " having order_by limit")
              .split(" "));

  /** These may give one value, and can then be declared with its type. */
  static final Set<String> OF_ANY_TYPE =
      Set.of("if", "reduce", "eval", "sql", "blueprint_var", "resolve_template");

  private static final int MANY = Integer.MAX_VALUE;
  private static final Map<String, Formula> FORMULAS =
      Map.of(
          "safe_add", new Formula("(COALESCE(", ", 0) + COALESCE(", ", 0))", 1, MANY),
          "safe_sub", new Formula("(COALESCE(", ", 0) - COALESCE(", ", 0))", 1, MANY),
          "safe_div", new Formula("((", ") / NULLIF(", ", 0))", 2, 2),
          "and", new Formula("((", ") AND (", "))", 1, MANY),
          "or", new Formula("((", ") OR (", "))", 1, MANY),
          "generate_surrogate_key", new Formula("CAST(HASH(0, ", ", ", ") AS TEXT)", 1, MANY),
          "haversine_distance", new Formula("CAST(HASH(0, ", ", ", ") AS DOUBLE)", 4, 5));

  /** SQL of the same type as a call: the text before, between and after the arguments. */
  record Formula(String before, String between, String after, int least, int most) {}

  private BuiltInMacros() {}

  static Optional<Formula> formula(String name) {
    return Optional.ofNullable(FORMULAS.get(name));
  }
}
