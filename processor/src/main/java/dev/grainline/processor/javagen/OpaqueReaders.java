package dev.grainline.processor.javagen;

import com.palantir.javapoet.CodeBlock;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.SQLDataException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bodies of a reader's methods for values that may not fit their Java type. */
final class OpaqueReaders {
  private static final Map<String, Class<?>> CLASSES =
      Map.ofEntries(
          Map.entry("object", Object.class),
          Map.entry("long", Long.class),
          Map.entry("string", String.class),
          Map.entry("blob", Blob.class),
          Map.entry("number", BigDecimal.class),
          Map.entry("time", LocalTime.class),
          Map.entry("duration", Duration.class),
          Map.entry("pattern", Pattern.class),
          Map.entry("matcher", Matcher.class),
          Map.entry("badTime", DateTimeException.class),
          Map.entry("failure", SQLDataException.class));

  private OpaqueReaders() {}

  static CodeBlock bytes() {
    return named(
        """
        $object:T value = row.getObject(at);
        return value instanceof $blob:T blob ? blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length()) : row.getBytes(at);
        """);
  }

  /** Drivers differ on the class of a number that is no decimal to them. */
  static CodeBlock number() {
    return named(
        """
        $string:T text = row.getString(at);
        if (text != null && !text.matches("[-+0-9.E]+")) {
          throw new $failure:T(NAME + " holds " + text + ", which is no BigDecimal. Make the component a String.");
        }
        return text == null ? null : new $number:T(text);
        """);
  }

  static CodeBlock time() {
    return named(
        """
        $time:T value;
        try {
          value = engine.equals("DuckDB") ? ($time:T) row.getObject(at) : row.getObject(at, $time:T.class);
        } catch ($badTime:T e) {
          value = $time:T.MAX;
        }
        if ($time:T.MAX.equals(value)) {
          throw new $failure:T(NAME + " holds 24:00:00, which is no LocalTime. Use a String with @SqlType.");
        }
        return value;
        """);
  }

  static CodeBlock duration() {
    return named(
        """
        $string:T text = row.getString(at);
        if (text == null || text.matches("P[^YMT]*(T.*)?")) {
          return text == null ? null : $duration:T.parse(text);
        }
        $matcher:T parts = $pattern:T.compile("(?:([-+]?[0-9]+) days? ?)?(?:([-+]?)([0-9]+):([0-9]+):([0-9.]+))?").matcher(text);
        if (!parts.matches()) {
          throw new $failure:T(NAME + " holds the interval " + text + ", which is no Duration. It has months, or the session's IntervalStyle is neither postgres nor iso_8601.");
        }
        $duration:T days = $duration:T.ofDays(parts.group(1) == null ? 0 : $long:T.parseLong(parts.group(1)));
        return parts.group(2) == null ? days
            : days.plus($duration:T.parse(parts.group(2) + "PT" + parts.group(3) + "H" + parts.group(4) + "M" + parts.group(5) + "S"));
        """);
  }

  private static CodeBlock named(String code) {
    return CodeBlock.builder().addNamed(code, CLASSES).build();
  }
}
