package dev.grainline.processor.fuzz;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A value that a model can read.
 *
 * @param path its name in annotations
 * @param name its name in the table
 * @param sql how the user's SQL names it; empty if it cannot
 * @param spelling what its texts stand for, if they were made from values of another type
 */
record Column(String path, String name, Type type, String sql, @Nullable Spelling spelling) {

  Column(String path, String name, Type type) {
    this(path, name, type, Quotes.identifier(name), null);
  }

  Column spelling(@Nullable Spelling texts) {
    return new Column(path, name, type, sql, texts);
  }

  /** The column as a path reaches it through a document or a reference. */
  Column under(String prefix, String qualifiedSql) {
    return new Column(prefix + "." + path, name, type, qualifiedSql, spelling);
  }

  /** Whatever the component needs to say about its name and digits. */
  String annotations() {
    String snake = path.replaceAll("(?<=.)([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    return (snake.equals(name) ? "" : "@Column(" + Quotes.java(name) + ") ") + type.annotations();
  }
}
