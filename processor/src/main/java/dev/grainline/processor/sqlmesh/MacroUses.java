package dev.grainline.processor.sqlmesh;

import dev.grainline.internal.types.Moment;
import dev.grainline.processor.model.UserSql;

/** What SQLMesh fills in when it renders a user's SQL. */
final class MacroUses {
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
}
