package dev.grainline.processor.resolve;

import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.ColumnType;
import dev.grainline.processor.model.Literal;
import java.util.Optional;

/** The start and end of a schedule. */
final class Times {
  private Times() {}

  /** A date, or a timestamp in UTC, as SQLMesh reads them. */
  static String resolve(Written time, Findings findings) {
    String text = time.value();
    boolean date = text.length() <= "yyyy-mm-dd".length();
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
