package dev.grainline.processor.usersql;

import static dev.grainline.internal.dialect.EngineTrait.COMPARES_TIMES_WITH_STRINGS;

import dev.grainline.Dialect;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Looks at what SQLMesh's time macros are compared with. */
public final class TimeMacros {
  private TimeMacros() {}

  /** A timestamp compared with the end as a date loses all of the last day but its midnight. */
  public static List<Finding> errors(Analysis analysis, Macros macros) {
    List<Finding> errors = new ArrayList<>();
    for (Analysis.ComparedValue comparison : analysis.comparisons) {
      Family family = comparison.value().family();
      boolean timestamp =
          (family.isZonelessTimestamp() || family == Family.ZONED)
              && comparison.value().span().step().compareTo(TimeStep.DAY) < 0;
      macros
          .timeAt(comparison.offset())
          .filter(
              time ->
                  timestamp
                      && time.moment().equals("end")
                      && Set.of("ds", "date").contains(time.form()))
          .ifPresent(
              time ->
                  errors.add(
                      Finding.of(
                          Problem.WRONG_TIME_MACRO,
                          analysis.text.at(comparison.offset()),
                          time.token().text(),
                          "@start_" + formFor(family) + " and @end_" + formFor(family))));
    }
    return errors;
  }

  /**
   * Gives each macro the type of the value that it is compared with. Another type means the same
   * moment, but shifts by the session's zone or, as text, fails on Trino.
   */
  static List<Rewrite.Splice> corrections(Analysis analysis, Macros macros) {
    Map<Token, Rewrite.Splice> edits = new LinkedHashMap<>();
    for (Analysis.ComparedValue comparison : analysis.comparisons) {
      Family family = comparison.value().family();
      macros
          .timeAt(comparison.offset())
          .filter(
              time -> !comparison.otherIsCast() && needsOtherForm(time, family, analysis.dialect))
          .ifPresent(
              time ->
                  edits.put(
                      time.token(),
                      Rewrite.Splice.of(
                          time.token(), "@" + time.moment() + "_" + formFor(family))));
    }
    return List.copyOf(edits.values());
  }

  private static boolean needsOtherForm(Macros.TimeMacro time, Family family, Dialect dialect) {
    String form = time.form();
    boolean textFails = !COMPARES_TIMES_WITH_STRINGS.on(dialect);
    boolean zoned = form.equals("dt") || form.equals("tstz");
    if (family == Family.DATE) {
      return (zoned && !time.moment().equals("execution")) || (textFails && form.equals("ds"));
    }
    if (family.isZonelessTimestamp()) {
      return zoned || (textFails && form.equals("ts"));
    }
    return family == Family.ZONED
        && (form.equals("ts") || form.equals("dtntz") || (textFails && form.equals("tstz")));
  }

  private static String formFor(Family family) {
    return family == Family.DATE ? "date" : family == Family.ZONED ? "dt" : "dtntz";
  }
}
