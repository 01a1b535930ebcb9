package dev.grainline.processor.usersql;

import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Derivation;
import java.util.List;
import java.util.Optional;

/** The row that a single expression is evaluated on. */
public interface RowScope {

  Rows rows();

  Rows.Ids ids();

  /** What the dotted name means. */
  Lookup lookUp(List<String> name);

  /**
   * Sentences to append, if the name is that of something which the SQL at the place cannot see.
   */
  default Optional<String> whyHidden(String name, Origin place) {
    return Optional.empty();
  }

  /** The outcome of {@link #lookUp}. */
  sealed interface Lookup {}

  /** A value; its derivation's result is unknown after an error that is reported elsewhere. */
  record Found(Derivation derivation, Datum datum) implements Lookup {}

  /** The part of the name at {@code index} is none of the candidates. */
  record Missing(int index, List<String> candidates) implements Lookup {}
}
