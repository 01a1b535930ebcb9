package dev.grainline.processor.usersql.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A function of PostgreSQL or Trino that DuckDB cannot bind as they do. The lists are resources.
 *
 * @param result a type, an expression in which {@code _1} is the first argument, or {@code ?}
 */
record EngineFunction(boolean aggregate, String result) {
  /** Of a function that nothing is known about. */
  static final String UNKNOWN = "?";

  static Map<String, EngineFunction> of(Dialect dialect) {
    if (dialect == EngineProfile.EMBEDDED) {
      return Map.of();
    }
    Map<String, EngineFunction> functions = new HashMap<>();
    String file = dialect.name().toLowerCase(Locale.ROOT) + ".txt";
    try (InputStream stream = requireNonNull(EngineFunction.class.getResourceAsStream(file))) {
      Matcher line =
          Pattern.compile("(?m)^(aggregate|scalar) (\\S+): (.+)$")
              .matcher(new String(stream.readAllBytes(), UTF_8));
      while (line.find()) {
        EngineFunction function =
            new EngineFunction(line.group(1).equals("aggregate"), line.group(2));
        Stream.of(line.group(3).split(" ")).forEach(name -> functions.put(name, function));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return functions;
  }
}
