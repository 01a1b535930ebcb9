package dev.grainline.processor.fuzz;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.util.List;
import java.util.stream.Stream;

/** Text as Java and SQL write it. */
final class Quotes {
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private Quotes() {}

  static String java(String text) {
    return JSON.toJson(text);
  }

  static String java(List<String> texts) {
    return texts.stream().map(Quotes::java).collect(joining(", ", "{", "}"));
  }

  static String paths(List<Column> columns) {
    return java(columns.stream().map(Column::path).toList());
  }

  static String sql(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String table(String name) {
    return Stream.of(name.split("\\.")).map(Quotes::identifier).collect(joining("."));
  }
}
