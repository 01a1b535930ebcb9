package dev.grainline.processor.dbt;

import static dev.grainline.internal.sqltree.Exprs.raw;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.processor.format.Yaml;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps text text, where dbt reads it as a template. In printed SQL, each of our own expressions
 * stands between two NULs, which no other SQL holds.
 */
final class Jinja {
  private static final String MARK = "\u0000";
  private static final Pattern OPENING = Pattern.compile("\\{(?=[{%#\\r]|\\z)");
  private static final Pattern SPECIAL = Pattern.compile("[\\\\{}%#\\p{Cntrl}]");

  private Jinja() {}

  static Expr code(String expression) {
    return raw(MARK + expression + MARK);
  }

  /** A template that gives the text, with the values of its expressions. */
  static String template(String marked) {
    return pieces(marked, Jinja::text, expression -> "{{ " + expression + " }}").collect(joining());
  }

  /** An expression that gives the same. */
  static String expression(String marked) {
    return marked.isEmpty()
        ? string("")
        : pieces(marked, text -> text.isEmpty() ? "" : string(text), code -> code)
            .filter(piece -> !piece.isEmpty())
            .collect(joining(" ~ "));
  }

  private static Stream<String> pieces(
      String marked, UnaryOperator<String> text, UnaryOperator<String> code) {
    String[] pieces = marked.split(MARK, -1);
    return IntStream.range(0, pieces.length)
        .mapToObj(at -> (at % 2 == 0 ? text : code).apply(pieces[at]));
  }

  /** A template that gives the text. */
  static String text(String text) {
    // Jinja would turn a carriage return into a line feed.
    return OPENING.matcher(text).replaceAll("{{ '{' }}").replace("\r", "{{ '\\x0d' }}");
  }

  static String string(String text) {
    String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
    String escaped =
        SPECIAL
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group().equals("\n")
                            ? "\\n"
                            : String.format(
                                Locale.ROOT, "\\x%02x", (int) found.group().charAt(0))));
    return quote + escaped.replace(quote, "\\" + quote) + quote;
  }

  static String list(Stream<String> texts) {
    return texts.map(Jinja::string).collect(joining(", ", "[", "]"));
  }

  /** A YAML value that gives the text, once dbt has rendered it. */
  static String yaml(String text) {
    return Yaml.quote(text(text));
  }

  /** The literal for a JSON value. */
  static String literal(JsonElement json) {
    if (json instanceof JsonObject object) {
      return object.entrySet().stream()
          .map(entry -> string(entry.getKey()) + ": " + literal(entry.getValue()))
          .collect(joining(", ", "{", " }"));
    }
    if (json instanceof JsonArray array) {
      return array.asList().stream().map(Jinja::literal).collect(joining(", ", "[", "]"));
    }
    return json.isJsonNull()
        ? "none"
        : json.getAsJsonPrimitive().isString() ? string(json.getAsString()) : json.toString();
  }
}
