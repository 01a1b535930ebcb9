package dev.grainline.processor.javagen;

import static dev.grainline.processor.javagen.Members.code;

import com.palantir.javapoet.CodeBlock;

/** The bodies of a reader's methods for values that may not fit their Java type. */
final class OpaqueReaders {

  private OpaqueReaders() {}

  static CodeBlock bytes() {
    return code(
        """
        $Object:T value = row.getObject(at);
        return value instanceof $Blob:T blob ? blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length()) : row.getBytes(at);
        """);
  }

  /** Drivers differ on the class of a number that is no decimal to them. */
  static CodeBlock number() {
    return code(
        """
        $String:T text = row.getString(at);
        if (text != null && !text.matches("[-+0-9.E]+")) {
          throw new $SQLDataException:T(NAME + " holds " + text + ", which is no BigDecimal. Make the component a String.");
        }
        return text == null ? null : new $BigDecimal:T(text);
        """);
  }

  static CodeBlock time() {
    return code(
        """
        $LocalTime:T value;
        try {
          value = engine.equals("DuckDB") ? ($LocalTime:T) row.getObject(at) : row.getObject(at, $LocalTime:T.class);
        } catch ($DateTimeException:T e) {
          value = $LocalTime:T.MAX;
        }
        if ($LocalTime:T.MAX.equals(value)) {
          throw new $SQLDataException:T(NAME + " holds 24:00:00, which is no LocalTime. Use a String with @SqlType.");
        }
        return value;
        """);
  }

  static CodeBlock duration() {
    return code(
        """
        $String:T text = row.getString(at);
        if (text == null || text.matches("P[^YMT]*(T.*)?")) {
          return text == null ? null : $Duration:T.parse(text);
        }
        $Matcher:T parts = $Pattern:T.compile("(?:([-+]?[0-9]+) days? ?)?(?:([-+]?)([0-9]+):([0-9]+):([0-9.]+))?").matcher(text);
        if (!parts.matches()) {
          throw new $SQLDataException:T(NAME + " holds the interval " + text + ", which is no Duration. It has months, or the session's IntervalStyle is neither postgres nor iso_8601.");
        }
        $Duration:T days = $Duration:T.ofDays(parts.group(1) == null ? 0 : $Long:T.parseLong(parts.group(1)));
        return parts.group(2) == null ? days
            : days.plus($Duration:T.parse(parts.group(2) + "PT" + parts.group(3) + "H" + parts.group(4) + "M" + parts.group(5) + "S"));
        """);
  }
}
