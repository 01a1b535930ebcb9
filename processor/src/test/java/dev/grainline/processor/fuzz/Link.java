package dev.grainline.processor.fuzz;

import dev.grainline.processor.fuzz.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A reference from the columns {@code ours} to the key of the target. */
record Link(String name, Table target, List<Column> ours, @Nullable Column asOf) {

  static Optional<Link> draw(Dice dice, String name, List<Column> columns, List<Table> tables) {
    for (Table target : dice.shuffled(tables)) {
      List<Column> free = dice.shuffled(columns);
      List<Column> ours = new ArrayList<>();
      for (Column key : target.key()) {
        free.stream()
            .filter(column -> column.type().equals(key.type()) && !ours.contains(column))
            .findFirst()
            .ifPresent(ours::add);
      }
      if (target.declaresGrain() && ours.size() == target.key().size()) {
        Optional<Column> asOf =
            free.stream()
                .filter(column -> column.type().is(Scalar.INSTANT, Scalar.ZONED, Scalar.DATE))
                .findFirst()
                .filter(time -> target.role() == Table.Role.HISTORY && !dice.oneIn(4));
        return Optional.of(new Link(name, target, ours, asOf.orElse(null)));
      }
    }
    return Optional.empty();
  }

  /** The attributes of its annotation. */
  String attributes() {
    List<String> pairs =
        IntStream.range(0, ours.size())
            .mapToObj(i -> ours.get(i).path() + "=" + target.key().get(i).path())
            .toList();
    String version =
        asOf != null
            ? ", asOf = " + Quotes.java(asOf.path())
            : target.role() == Table.Role.HISTORY ? ", current = true" : "";
    return "value = %s.class, as = \"%s\", by = %s%s"
        .formatted(target.record(), name, Quotes.java(pairs), version);
  }

  boolean applies(Row row) {
    return row.hasAll(ours) && (asOf == null || row.get(asOf) != null);
  }

  Optional<Row> follow(Row row, int load) {
    if (!applies(row)) {
      return Optional.empty();
    }
    List<Row> versions =
        (asOf == null ? target.current(load) : target.loads().get(load))
            .stream().filter(other -> other.get(target.key()).equals(row.get(ours))).toList();
    return asOf == null ? versions.stream().findFirst() : History.at(versions, row, asOf);
  }
}
