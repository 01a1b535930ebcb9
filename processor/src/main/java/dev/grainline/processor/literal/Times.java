package dev.grainline.processor.literal;

import dev.grainline.internal.types.ColumnType;
import dev.grainline.internal.types.Literal;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The start and end of a schedule. */
public final class Times {
  private static final int DATE_LENGTH = "yyyy-mm-dd".length();

  /** Before any run of generated models. The compiler reads no clock, so that builds repeat. */
  private static final LocalDate PAST = LocalDate.of(2024, 1, 1);

  private Times() {}

  /**
   * SQLMesh leaves a table empty until a whole interval has passed since its start. This gives a
   * start for which that has happened: the declared one, if it is early enough.
   */
  public static String pastStart(
      @Nullable String start, @Nullable String end, Firings firings, String unit) {
    LocalDate latest =
        end == null || end.isEmpty() || end.compareTo(PAST.toString()) > 0
            ? PAST
            : LocalDate.parse(end.substring(0, DATE_LENGTH));
    LocalDate fired = firings.before(latest.atTime(0, 1)).toLocalDate();
    LocalDate whole =
        switch (unit) {
          case "year" -> fired.withDayOfYear(1).minusYears(1);
          case "month" -> fired.withDayOfMonth(1).minusMonths(1);
          default -> fired.minusDays(1);
        };
    String safe = (whole.isBefore(LocalDate.EPOCH) ? LocalDate.EPOCH : whole).toString();
    return start != null && start.compareTo(safe) < 0 ? start : safe;
  }

  /** A date, or a timestamp in UTC, as SQLMesh reads them. */
  public static String resolve(Written time, Findings findings) {
    String text = time.value();
    boolean date = text.length() <= DATE_LENGTH;
    Optional<Literal> parsed =
        Literals.parse(text, date ? ColumnType.Scalar.DATE : ColumnType.Scalar.INSTANT);
    if (parsed.isEmpty()) {
      findings.add(
          Problem.BAD_TIME,
          time.origin(),
          text,
          "is neither a date, such as 2024-01-31, nor a timestamp, such as"
              + " 2024-01-31T00:00:00+01:00");
    } else if (!date && !Literals.hasOffset(text)) {
      findings.add(
          Problem.BAD_TIME,
          time.origin(),
          text,
          "has no offset, so it could mean any zone. Add one, such as Z or +01:00, or give a date");
    } else if (parsed.get().text().compareTo("1970") < 0) {
      findings.add(
          Problem.BAD_TIME, time.origin(), text, "is before 1970, where SQLMesh's intervals begin");
    } else {
      return parsed.get().text() + (date ? "" : "+00:00");
    }
    return "";
  }
}
