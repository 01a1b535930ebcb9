package dev.grainline.processor.resolve.metrics;

import dev.grainline.internal.dialect.EngineTrait;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.resolve.RecordScope;

/** Refuses SQL in a metric that an application could not run by itself. */
record StandaloneSql(RecordScope scope) {
  /** False after an error, which is reported. */
  boolean check(UserSql sql, Origin origin) {
    for (UserSql.Part part : sql.parts()) {
      boolean isQuestion =
          part instanceof UserSql.Verbatim
              && part.written().matches("[^\\w\\s'\"$]*\\?[^\\w\\s]*")
              && EngineTrait.HAS_QUESTION_OPERATORS.on(scope.settings().dialect());
      if (isQuestion
          || part instanceof UserSql.Time
          || part instanceof UserSql.ProjectVariable
          || part instanceof UserSql.MacroName) {
        scope
            .findings()
            .add(
                Problem.MACRO_UNAVAILABLE,
                origin,
                part.written(),
                "a metric is also asked for by an application, "
                    + (isQuestion
                        ? "whose driver would take this for a parameter"
                        : "which has no macros")
                    + ". Compute it in a column of the fact");
        return false;
      }
    }
    return true;
  }
}
