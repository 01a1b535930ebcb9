package dev.grainline.processor.model;

import java.util.List;

/** Where a raw value comes from. */
public sealed interface Value {

  /**
   * A column of the input or of a joined table.
   *
   * @param via the names of the references that lead to the table; none for the input
   * @param foreign whether the engine's type may differ from the declared one
   */
  record Read(List<String> via, String column, boolean foreign) implements Value {}

  /** The current element of the unnested list. */
  record Element() implements Value {}

  /**
   * A field of a JSON document: text if it is a scalar, else JSON.
   *
   * @param steps for each level, the keys to try in order
   */
  record JsonField(Value document, List<List<String>> steps, boolean scalar) implements Value {}

  /** The user's own expression. */
  record Expression(UserSql sql) implements Value {}
}
