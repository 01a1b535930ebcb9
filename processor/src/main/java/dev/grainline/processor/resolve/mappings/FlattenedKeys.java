package dev.grainline.processor.resolve.mappings;

import dev.grainline.Default;
import dev.grainline.Lower;
import dev.grainline.NullIf;
import dev.grainline.Trim;
import dev.grainline.Upper;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.resolve.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that stand for the keys of flattened records, under the referencing names. */
final class FlattenedKeys {
  private final Fields fields;
  private final ComponentMapping mapping;
  private final List<KeyColumn> keys = new ArrayList<>();

  private record KeyColumn(Slot slot, List<Fields.Arm> arms) {}

  FlattenedKeys(Fields fields, ComponentMapping mapping) {
    this.fields = fields;
    this.mapping = mapping;
  }

  void add(Slot slot, List<Fields.Arm> arms) {
    keys.add(new KeyColumn(slot, arms));
  }

  /** A key that the record also declares, or that two references share, is one column. */
  void merge() {
    for (KeyColumn key : keys) {
      Optional<Slot> twin =
          fields.slots.stream()
              .filter(
                  slot ->
                      slot.name().equals(key.slot().name())
                          && !slot.component().equals(key.slot().component()))
              .findFirst();
      if (twin.isEmpty() || !readsSame(twin.get(), key)) {
        continue;
      }
      Column kept = twin.get().column();
      List<String> paths =
          Stream.concat(kept.paths().stream(), key.slot().column().paths().stream())
              .distinct()
              .toList();
      fields.slots.set(
          fields.slots.indexOf(twin.get()),
          new Slot(
              new Column(kept.name(), paths, kept.type(), kept.description()),
              twin.get().component(),
              twin.get().inGrain() || key.slot().inGrain(),
              twin.get().share()));
      fields.slots.remove(key.slot());
    }
  }

  private boolean readsSame(Slot twin, KeyColumn key) {
    if (twin.flattened()) {
      return keys.stream()
          .anyMatch(
              other ->
                  other.slot().component().equals(twin.component())
                      && other.arms().equals(key.arms()));
    }
    boolean plain =
        twin.column().type().equals(key.slot().column().type())
            && Stream.of(Trim.class, Lower.class, Upper.class, NullIf.class, Default.class)
                .noneMatch(twin.component()::has);
    return plain
        && IntStream.range(0, fields.inputs.size())
            .allMatch(
                i ->
                    mapping
                        .path(twin.component(), fields.inputs.get(i))
                        .filter(
                            path ->
                                fields.inputs.get(i).has(path)
                                    && fields
                                        .inputs
                                        .get(i)
                                        .locate(path, Problem.UNKNOWN_COMPONENT)
                                        .value()
                                        .equals(key.arms().get(i).derivation().value()))
                        .isPresent());
  }
}
