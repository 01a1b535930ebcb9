package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.grainline.processor.run.Engine;
import dev.grainline.processor.run.Outcome;
import dev.grainline.processor.run.Refusal;
import dev.grainline.processor.run.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code write} says of a seed is what SQLMesh does with it. */
class SeedsIT extends Scenario {
  private static final String RECORD =
      "@Seed(\"seeds/s%1$d.csv\") record S%1$d(String code, @Column(\"full name\") String name)"
          + " {}\n";
  private static final List<String> ALIKE =
      List.of(
          "\uFEFFCODE,full name\r\n007,\"Zoë, \"\"Z\"\"\"\r\n08,\r\n",
          "\n  \n\"code\",\"full name\",,\r007,\"Zoë, \"\"Z\"\"\",,\n\n \n,,,\r\n08,\"\",,",
          "code,full name\n007,\"Zoë, \"\"Z\"\"\",\n08,,\n",
          "x,x,code,full name\n1,2,007,\"Zoë, \"\"Z\"\"\"\n1,2,08\n");

  private Outcome outcome;

  @Override
  protected void play() {
    spareTrino();
    project.compile(records(ALIKE.size()));
    IntStream.range(0, ALIKE.size())
        .forEach(i -> project.write("seeds/s" + i + ".csv", ALIKE.get(i)));
    outcome = project.plan("2024-01-02").succeeded();
  }

  private static String records(int count) {
    return IntStream.range(0, count).mapToObj(RECORD::formatted).collect(joining());
  }

  @Test
  void howAFileIsSavedChangesNoRow(@TempDir Path root) throws IOException {
    for (int i = 0; i < ALIKE.size(); i++) {
      project.assertRows("SELECT * FROM bronze.s" + i, "007 | Zoë, \"Z\"\n08 | NULL");
      Checkout.Result write = write(root, ALIKE.get(i).getBytes(UTF_8));
      write.succeeded();
      assertThat(write.err()).isEmpty();
    }
    assertThat(String.join("\n", outcome.notes()))
        .contains("seeds/s3.csv: 1 of its rows, first that on line 3");
  }

  @Test
  @Order(LAST)
  void whatWriteRefusesDoesNotPlan(@TempDir Path root) throws IOException {
    Map<byte[], String> refused =
        new HashMap<>(
            Map.of(
                new byte[0],
                "has no header",
                "code,full name\n1,Zoë\n".getBytes(ISO_8859_1),
                "not UTF-8",
                "code,full name\n1,a\n".getBytes(UTF_16LE),
                "as UTF-16 does",
                "code;full name\n1;a\n".getBytes(UTF_8),
                "Save it with commas",
                "Countries\ncode,full name\n1,a\n".getBytes(UTF_8),
                "Make the header its first line",
                "code ,full name \n1,a\n".getBytes(UTF_8),
                "Remove the spaces",
                "code,full name,Note,note\n1,a,b,c\n".getBytes(UTF_8),
                "takes for one",
                "cdoe,full name\n1,a\n".getBytes(UTF_8),
                "Did you mean \"cdoe\"?"));
    if (engine == Engine.POSTGRES) {
      refused.put("code,Full Name\n1,a\n".getBytes(UTF_8), "only in lower case");
    }
    project.compile(records(1));
    for (Map.Entry<byte[], String> seed : refused.entrySet()) {
      assertThat(write(root, seed.getKey()).refused()).contains(seed.getValue());
      assertWithMessage(seed.getValue()).that(failure(seed.getKey())).isNotEmpty();
    }
  }

  @Test
  @Order(LAST)
  void aDamagedRowFailsEveryPlanByItsLine() throws IOException {
    assumeTrue(engine == Engine.DUCKDB);
    project.compile(records(1));
    String surplus = "code,full name\n1,a,b\n2,c\n";
    for (Map.Entry<String, String> seed :
        List.of(
            Map.entry(surplus, "line 2 has 3 cells, and the header 2"),
            Map.entry(surplus, "line 2 has 3 cells, and the header 2"),
            Map.entry("code,full name\n1,000,\n2,c\n", "line 2 has 3 cells"),
            Map.entry("code,full name\n1,a\n2,\"Z\" Ltd\n", "line 3 has a stray quote"),
            Map.entry("code,code,full name\n1,1,a\n2,3,b\n", "line 3 differs in the columns"))) {
      assertThat(failure(seed.getKey().getBytes(UTF_8)))
          .contains("seeds/s0.csv: " + seed.getValue());
    }
  }

  private Checkout.Result write(Path root, byte[] seed) throws IOException {
    Checkout checkout = new Checkout(root).with(Checkout.SHOP, records(1));
    Files.write(
        Files.createDirectories(checkout.folder().resolve("seeds")).resolve("s0.csv"), seed);
    return checkout.run("write", "--dialect", engine.name());
  }

  /** Why a plan with this seed fails; empty if it does not. */
  private String failure(byte[] seed) throws IOException {
    Files.write(project.folder().resolve("seeds/s0.csv"), seed);
    project.reload();
    try {
      return String.join("\n", project.plan("2024-01-02").errors().values());
    } catch (Refusal refusal) {
      return refusal.getMessage();
    }
  }
}
