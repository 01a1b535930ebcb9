package dev.grainline.processor.format;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.Layer;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Cadence;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.OwnedTable;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.Repetition;
import dev.grainline.processor.model.RowFacts;
import dev.grainline.processor.model.Span;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.model.Validity;
import dev.grainline.processor.model.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in {@code released/N} are what version N made of {@code released/1/Old.txt}. */
class DescriptorTest {
  private static final Warehouse OLD =
      Sample.compile(Sample.files(Sample.resource("released/1/Old.txt"))).clean().warehouse();

  private static Descriptor stored(int version, String record) {
    return Descriptor.parse(
            Sample.resource("released/" + version + "/" + Descriptor.fileName(record)))
        .orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void storedTablesAreThoseOfTheirRecords(int version) {
    assertThat(OLD.models()).hasSize(5);
    for (Model model : OLD.models()) {
      Relation wanted = model.relation();
      Relation found = stored(version, wanted.record()).relation();

      assertThat(found.name()).isEqualTo(wanted.name());
      assertThat(found.owner()).isEqualTo(wanted.owner());
      assertThat(found.columns()).isEqualTo(wanted.columns());
      assertThat(found.grain()).isEqualTo(wanted.grain());
      assertThat(found.groups()).isEqualTo(wanted.groups());
      assertThat(found.references()).isEqualTo(wanted.references());
      assertThat(found.facts().keys()).isEqualTo(wanted.facts().keys());
    }
  }

  @Test
  void theInventoryIsWrittenAsItWasReleased() {
    String stored = Sample.resource("released/1/" + Inventory.fileName("old"));
    Inventory inventory = Inventory.parse(stored).orElseThrow();

    assertThat(inventory.tables())
        .contains(new OwnedTable(new TableName("lake", "raw", "typed"), "old", "old.Typed"));
    assertThat(inventory.toJson()).isEqualTo(stored);
  }

  /** A change to the text needs a new version of the format. */
  @Test
  void everyFieldAndTagIsWrittenAndReadAsStored() {
    String stored = Sample.resource("released/2/everything.json");

    assertThat(everything().toJson()).isEqualTo(stored);
    assertThat(Descriptor.parse(stored)).hasValue(everything());
  }

  private static Descriptor everything() {
    ColumnType choice =
        new ColumnType.Enumerated(
            "p.Tier", List.of(new ColumnType.Constant("GOLD", "g", List.of("au"))));
    List<Column> columns = new ArrayList<>();
    Stream.of(ColumnType.Scalar.values()).forEach(type -> columns.add(new Column("c", "c", type)));
    Stream.of(
            new ColumnType.Decimal(9, 2),
            new ColumnType.Native("point", ColumnType.Scalar.TEXT),
            new ColumnType.ListOf(choice),
            new ColumnType.Document("p.Home", true))
        .forEach(type -> columns.add(new Column("d", List.of("g.d", "e"), type, "<é>")));
    List<RowFacts.Repeat> repeats =
        Stream.of(Repetition.values())
            .filter(how -> how != Repetition.BALANCE)
            .map(how -> new RowFacts.Repeat(List.of("c"), "row", how))
            .toList();
    Map<String, RowFacts.Measure> measures = new TreeMap<>();
    for (Additivity additivity : Additivity.values()) {
      measures.put(
          "m" + measures.size(),
          new RowFacts.Measure(
              repeats.subList(0, 1),
              additivity,
              false,
              new Span(TimeStep.DAY, -1, 2),
              Map.of("x", List.of("d")),
              null));
    }
    RowFacts.StrataFacts strata =
        new RowFacts.StrataFacts(
            List.of(new RowFacts.Versions(List.of("k"), List.of("v"), List.of("s"), List.of("e"))),
            repeats,
            List.of(List.of(Map.of("c", "1"))),
            List.of("p"));
    return new Descriptor(
        Dialect.TRINO,
        "p",
        new Relation(
            "p.All",
            "project",
            new TableName("lake", "eu_s", "t"),
            new TableName("s", "t"),
            Relation.Owner.MANAGED,
            Layer.SERVING,
            new Validity("since", "until"),
            columns,
            List.of("c"),
            new TreeMap<>(Map.of("g", "p.Group")),
            List.of(
                new Reference(
                    "r", "p.Target", List.of(new Reference.Key("ours", "theirs")), "at", true)),
            new RowFacts(
                List.of(List.of("c")),
                List.of(new RowFacts.Dependency(List.of("c"), List.of("d"), false)),
                measures,
                strata,
                true),
            Stream.of(TimeStep.values())
                .map(step -> new Cadence("@daily", "UTC", step, 3, true, false))
                .toList()));
  }
}
