package dev.grainline.processor.format;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonElement;
import dev.grainline.Dialect;
import dev.grainline.Layer;
import dev.grainline.processor.model.Cadence;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.Validity;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Version 2 of the descriptor. What may be null is left out where it has the usual value. */
record DescriptorV2(Dialect dialect, String inventoryPackage, RelationForm relation)
    implements StoredForm {
  static DescriptorV2 of(Descriptor descriptor) {
    return new DescriptorV2(
        descriptor.dialect(),
        descriptor.inventoryPackage(),
        RelationForm.of(descriptor.relation()));
  }

  Descriptor read() {
    return new Descriptor(dialect, inventoryPackage, relation.read());
  }

  record RelationForm(
      String record,
      String project,
      NameForm name,
      @Nullable NameForm writtenName,
      String owner,
      Layer layer,
      boolean history,
      @Nullable ValidityForm validity,
      List<ColumnForm> columns,
      List<String> grain,
      Map<String, String> groups,
      List<ReferenceForm> references,
      FactsForm facts,
      List<CadenceForm> cadences)
      implements StoredForm {
    static RelationForm of(Relation relation) {
      return new RelationForm(
          relation.record(),
          relation.project(),
          NameForm.of(relation.name()),
          relation.writtenName().equals(relation.name())
              ? null
              : NameForm.of(relation.writtenName()),
          Tags.of(relation.owner()),
          relation.layer(),
          relation.history(),
          ValidityForm.of(relation.validity()),
          relation.columns().stream().map(ColumnForm::of).toList(),
          relation.grain(),
          relation.groups(),
          relation.references().stream().map(ReferenceForm::of).toList(),
          FactsForm.of(relation.facts()),
          relation.cadences().stream().map(CadenceForm::of).toList());
    }

    Relation read() {
      return new Relation(
          record,
          project,
          name.read(),
          requireNonNullElse(writtenName, name).read(),
          Tags.find(Relation.Owner.values(), Tags::of, owner),
          layer,
          validity != null
              ? new Validity(validity.from(), validity.to())
              : history ? Validity.USUAL : null,
          columns.stream().map(ColumnForm::read).toList(),
          grain,
          new TreeMap<>(groups),
          references.stream().map(ReferenceForm::read).toList(),
          facts.read(),
          cadences.stream().map(CadenceForm::read).toList());
    }
  }

  record ColumnForm(
      String name, @Nullable List<String> paths, JsonElement type, @Nullable String description)
      implements StoredForm {
    static ColumnForm of(Column column) {
      return new ColumnForm(
          column.name(),
          column.paths().equals(List.of(column.name())) ? null : column.paths(),
          TypeForm.of(column.type()),
          column.description().isEmpty() ? null : column.description());
    }

    Column read() {
      return new Column(
          name,
          requireNonNullElse(paths, List.of(name)),
          TypeForm.read(type),
          requireNonNullElse(description, ""));
    }
  }

  record ReferenceForm(
      String name, String target, List<KeyForm> keys, @Nullable String asOf, boolean current)
      implements StoredForm {
    static ReferenceForm of(Reference reference) {
      return new ReferenceForm(
          reference.name(),
          reference.target(),
          reference.keys().stream().map(key -> new KeyForm(key.ours(), key.theirs())).toList(),
          reference.asOf(),
          reference.current());
    }

    Reference read() {
      return new Reference(
          name,
          target,
          keys.stream().map(key -> new Reference.Key(key.ours(), key.theirs())).toList(),
          asOf,
          current);
    }
  }

  record ValidityForm(String from, String to) implements StoredForm {
    static @Nullable ValidityForm of(@Nullable Validity validity) {
      return validity == null || validity.equals(Validity.USUAL)
          ? null
          : new ValidityForm(validity.from(), validity.to());
    }
  }

  record KeyForm(String ours, @Nullable String theirs) implements StoredForm {}

  record CadenceForm(
      String cron, String zone, String step, int lookback, boolean wholeDays, boolean incremental)
      implements StoredForm {
    static CadenceForm of(Cadence cadence) {
      return new CadenceForm(
          cadence.cron(),
          cadence.zone(),
          Tags.of(cadence.step()),
          cadence.lookback(),
          cadence.wholeDays(),
          cadence.incremental());
    }

    Cadence read() {
      return new Cadence(
          cron,
          zone,
          Tags.find(TimeStep.values(), Tags::of, step),
          lookback,
          wholeDays,
          incremental);
    }
  }
}
