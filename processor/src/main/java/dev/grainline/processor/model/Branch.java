package dev.grainline.processor.model;

import dev.grainline.internal.names.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
    @Nullable UserSql where,
    List<RollUp> rollUps) {
  public Stream<UserSql> userSql() {
    return Stream.concat(
        Stream.ofNullable(where),
        rollUps.stream()
            .flatMap(rollUp -> rollUp.columns().values().stream())
            .flatMap(Aggregation::userSql));
  }

  public Branch alsoJoining(List<Followed> more) {
    Map<List<String>, Followed> all = new LinkedHashMap<>();
    Stream.concat(joins.stream(), more.stream()).forEach(join -> all.putIfAbsent(join.via(), join));
    return new Branch(input, current, List.copyOf(all.values()), unnest, where, rollUps);
  }

  /** All that it reads, other than in subqueries. */
  public Stream<TableName> tables() {
    return Stream.of(
            Stream.of(input.name()),
            joins.stream().map(join -> join.link().target().name()),
            rollUps.stream().flatMap(rollUp -> rollUp.rows().tables()))
        .flatMap(names -> names);
  }

  /** A reference, and the names of all references that lead to its target. */
  public record Followed(List<String> via, Link link) {}
}
