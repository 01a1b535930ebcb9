package dev.grainline.processor.usersql;

import dev.grainline.processor.grain.Datum;
import java.util.List;

/** What a single expression is for. */
public sealed interface Purpose {

  /** A value of each row. */
  record OfRow() implements Purpose {}

  /** A predicate. If it filters, the scope's rows learn from it. */
  record OfTest(boolean filters) implements Purpose {}

  /** A value of each group of rows. */
  record OfGroup(List<Datum> groups) implements Purpose {}
}
