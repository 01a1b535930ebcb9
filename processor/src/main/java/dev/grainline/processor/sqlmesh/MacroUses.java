package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.types.Moment;
import dev.grainline.processor.model.UserSql;
import java.util.regex.Pattern;

/** What SQLMesh fills in when it renders a user's SQL. */
final class MacroUses {
  private static final Pattern LAMBDA = Pattern.compile("(?i)->(?!>)|\\blambda\\b");

  private MacroUses() {}

  /** Whether the SQL needs the project's variables or macros, or an interval. */
  static boolean needsProject(UserSql sql) {
    return sql.parts().stream()
        .anyMatch(
            part ->
                part instanceof UserSql.ProjectVariable
                    || part instanceof UserSql.MacroName
                    || (part instanceof UserSql.Time time
                        && time.moment().edge() != Moment.Edge.RUN));
  }

  /**
   * Whether the SQL may be rendered otherwise at each run; a project's macro can read the clock.
   */
  static boolean followsClock(UserSql sql) {
    return sql.parts().stream()
        .anyMatch(
            part ->
                part instanceof UserSql.Time
                    || (part instanceof UserSql.MacroName macro
                        && !macro.name().equalsIgnoreCase("var")));
  }

  /** Whether something to fill in may stand in a lambda. An arrow of JSON counts as one too. */
  static boolean mayBeInLambda(UserSql sql) {
    StringBuilder before = new StringBuilder();
    int last = 0;
    for (UserSql.Part part : sql.parts()) {
      if (part instanceof UserSql.ProjectVariable
          || part instanceof UserSql.MacroName
          || part instanceof UserSql.Time
          || part instanceof UserSql.ThisModel) {
        last = before.length();
      }
      before.append(part.written());
    }
    return LAMBDA.matcher(before).region(0, last).find();
  }
}
