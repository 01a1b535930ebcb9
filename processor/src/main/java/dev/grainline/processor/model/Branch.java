package dev.grainline.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One input of a mapped model.
 *
 * @param current whether only current versions are read
 * @param joins the references in use, each after the one that it starts from
 * @param unnest the list to unnest, as an array or as JSON
 */
public record Branch(
    Relation input,
    boolean current,
    List<Followed> joins,
    @Nullable Derivation unnest,
    @Nullable UserSql where) {

  /** A reference, and the names of all references that lead to its target. */
  public record Followed(List<String> via, Link link) {}
}
