package dev.grainline.processor.importer;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Closure;
import dev.grainline.processor.importer.StarterEntities.Starter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Turns foreign keys into references between starter entities. */
final class StarterLinks {
  private final Map<TableName, Starter> starters;
  private final Consumer<String> notes;
  private final Map<String, Set<String>> waitsFor = new HashMap<>();

  /** A reference, in Java names. One that closes a cycle can only warn. */
  record DraftedLink(
      String owner, String target, List<String> ours, List<String> theirs, boolean closesCycle) {
    List<String> pairs() {
      return IntStream.range(0, ours.size())
          .mapToObj(
              i -> ours.get(i) + (ours.get(i).equals(theirs.get(i)) ? "" : "=" + theirs.get(i)))
          .toList();
    }
  }

  private record OwnedKey(Starter owner, FoundTable.ForeignKey key) {
    boolean optional() {
      return owner.table().fields().stream()
          .anyMatch(field -> key.ours().contains(field.name()) && !field.required());
    }
  }

  StarterLinks(Map<TableName, Starter> starters, Consumer<String> notes) {
    this.starters = starters;
    this.notes = notes;
  }

  /** Optional keys come last, so that a cycle is broken at one of them. */
  List<DraftedLink> all() {
    List<OwnedKey> keys =
        starters.values().stream()
            .flatMap(
                owner -> owner.table().foreignKeys().stream().map(key -> new OwnedKey(owner, key)))
            .sorted(Comparator.comparing(OwnedKey::optional))
            .toList();
    List<DraftedLink> links = new ArrayList<>();
    for (OwnedKey found : keys) {
      Starter owner = found.owner();
      FoundTable.ForeignKey key = found.key();
      Starter target = starters.get(key.target());
      if (target == null) {
        note(found, "is no reference, since that table has no entity here");
      } else if (!Set.copyOf(key.theirs()).equals(Set.copyOf(target.table().primaryKey()))) {
        note(found, "is no reference, since it does not go to the primary key");
      } else if (!IntStream.range(0, key.ours().size())
          .allMatch(i -> comparable(owner, key.ours().get(i), target, key.theirs().get(i)))) {
        note(found, "is no reference, since its components do not have the types of that key");
      } else {
        boolean closesCycle = !owner.name().equals(target.name()) && reaches(target, owner);
        if (closesCycle) {
          note(found, "closes a cycle, so its reference warns and does not block");
        } else {
          waitsFor.computeIfAbsent(owner.name(), first -> new HashSet<>()).add(target.name());
        }
        links.add(
            new DraftedLink(
                owner.name(),
                target.name(),
                components(owner, key.ours()),
                components(target, key.theirs()),
                closesCycle));
      }
    }
    return links;
  }

  private boolean reaches(Starter from, Starter to) {
    return Closure.of(List.of(from.name()), name -> waitsFor.getOrDefault(name, Set.of()).stream())
        .contains(to.name());
  }

  private static boolean comparable(Starter owner, String ours, Starter target, String theirs) {
    if (!owner.parts().containsKey(ours)) {
      return false;
    }
    ColumnType type = owner.part(ours).type();
    return type.comparesWith(target.part(theirs).type());
  }

  private static List<String> components(Starter starter, List<String> columns) {
    return columns.stream().map(column -> starter.part(column).name()).toList();
  }

  private void note(OwnedKey found, String text) {
    notes.accept(
        "%s: the foreign key %s to %s %s."
            .formatted(
                found.owner().table().label(), found.key().ours(), found.key().target(), text));
  }
}
