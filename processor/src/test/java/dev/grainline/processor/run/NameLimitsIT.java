package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.Dialect;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** The longest names that compile for PostgreSQL survive an edit that makes SQLMesh migrate. */
class NameLimitsIT {
  /** A physical name is longest if its hash has ten digits, which three in four have. */
  private static final int COPIES = 4;

  private record Shape(String stem, int room, String annotations, String longest) {
    String table(int copy, int extra) {
      return (stem + copy + "x".repeat(room)).substring(0, room + extra - "silver".length());
    }

    String record(int copy, int extra, String description) {
      return "/** %s */ @Entity(from = T.class, name = \"%s\"%s record R%s%d(@Grain int id, Integer v) {}\n"
          .formatted(description, table(copy, extra), annotations, stem, copy);
    }
  }

  private static final String SOURCE = "@Source(\"raw.t\") record T(int id, String v) {}\n";
  private static final List<Shape> SHAPES =
      List.of(
          new Shape("full", 38, ")", ""),
          new Shape("keyed", 30, ") @IncrementalByKey", "__staged"),
          new Shape("sieved", 28, ", onBadValue = OnBadValue.QUARANTINE)", "__rejected"),
          new Shape("history", 28, ") @Scd2", ""),
          new Shape("view", 44, ") @View", ""));

  private static String records(String description) {
    return SOURCE
        + SHAPES.stream()
            .flatMap(
                shape -> IntStream.range(0, COPIES).mapToObj(i -> shape.record(i, 0, description)))
            .collect(joining());
  }

  @Test
  void oneMoreCharacterDoesNotCompile() {
    for (Shape shape : SHAPES) {
      List<JavaFileObject> sources = Records.sources("", SOURCE + shape.record(0, 1, "A."));
      assertThat(Records.diagnostics(Dialect.POSTGRES, sources, output -> {}).toString())
          .containsMatch("name-too-long.* leave " + shape.room() + " for schema and table");
    }
  }

  @Test
  void theLongestAreMigrated() throws IOException {
    assumeTrue(Engine.selected().contains(Engine.POSTGRES));
    try (LiveProject project = new LiveProject(Engine.POSTGRES)) {
      project.compile(records("Before."));
      project.load("raw.t", "id INT | v\n1 | 2");
      project.plan("2024-01-02").succeeded();

      // A new audit keeps the table, and also makes SQLMesh compare its columns with the model's.
      project.compile(records("After.").replace("Integer v", "@Min(\"0\") Integer v"));
      project.plan("2024-01-02").succeeded();

      for (Shape shape : SHAPES) {
        project.assertRows("SELECT id, v FROM silver." + shape.table(0, 0), "1 | 2");
      }
      for (Shape shape : SHAPES.subList(0, project.pick(3, 0))) {
        List<Integer> lengths =
            IntStream.range(0, COPIES)
                .mapToObj(i -> "silver." + shape.table(i, 0) + shape.longest())
                .flatMap(model -> project.physicalTables(model).stream())
                .map(table -> (table.split("\\.")[1] + "_schema_tmp").length())
                .toList();
        assertThat(lengths).contains(63);
      }
    }
  }
}
