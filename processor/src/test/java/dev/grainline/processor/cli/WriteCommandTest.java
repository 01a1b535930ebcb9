package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteCommandTest {
  private static final String SEED =
      """
      @Seed("seeds/lands.csv")
      record Land(
          @Grain String code,
          int dialCode) {}
      """;

  @TempDir Path root;

  @Test
  void aSeedThatIsNotThereYetIsAWarning() throws IOException {
    Checkout checkout = new Checkout(root).with(Checkout.SHOP, SEED);

    Checkout.Result first = checkout.run("write");
    assertThat(first.succeeded()).contains("added: models/bronze/land.sql");
    assertThat(first.err())
        .contains(
            "warning: [doubtful-seed] Land: "
                + checkout.folder().resolve("seeds/lands.csv")
                + " does not exist");
    assertThat(first.err()).contains("with the columns code, dial_code.");

    Folders.put(checkout.folder(), "seeds/land.csv", "code,dial_code\n");
    assertThat(checkout.run("check").err()).contains("Did you mean \"land.csv\"?");

    checkout.edit("@Seed", "@SuppressWarnings(\"doubtful-seed\") @Seed");
    assertThat(checkout.run("check").err()).isEmpty();
  }

  @Test
  void aColumnThatTheSeedLacksIsAnErrorAtItsComponent() throws IOException {
    Checkout checkout = new Checkout(root).with(Checkout.SHOP, SEED);
    Folders.put(checkout.folder(), "seeds/lands.csv", "code,dialCode\nfr,33\n");
    Map<String, String> before = Folders.contents(checkout.folder());

    for (String command : new String[] {"write", "check"}) {
      String error = checkout.run(command).refused();
      assertThat(error).contains("error: [bad-seed] Land.dialCode: ");
      assertThat(error).contains("has no column \"dial_code\". Did you mean \"dialCode\"?");
      assertThat(error).contains("int dialCode) {}");
    }
    assertThat(Folders.contents(checkout.folder())).isEqualTo(before);

    checkout.edit("int dialCode", "@Column(\"dialCode\") int dialCode");
    checkout.run("write").succeeded();
  }

  @Test
  void everyErrorIsPrinted() throws IOException {
    String records =
        IntStream.range(0, 120)
            .mapToObj("@Entity(from = Raw.class) record E%d(@Grain String idd) {}\n"::formatted)
            .collect(joining());
    Checkout checkout =
        new Checkout(root)
            .with(Checkout.SHOP, "@Source(\"raw.t\") record Raw(String id) {}\n" + records);

    assertThat(
            checkout
                .run("write")
                .refused()
                .lines()
                .filter(line -> line.contains("error: ["))
                .count())
        .isEqualTo(120);
  }

  @Test
  void noPathIsOneThatWindowsKeepsForADevice() throws IOException {
    Checkout checkout =
        new Checkout(root)
            .with(
                Checkout.SHOP,
                """
                @Source("NUL.com1") record Raw(String id, Integer n) {}
                @Entity(from = Raw.class, name = "aux.prn") @Scd2 record Kept(@Grain String id, @Min("0") Integer n) {}
                """);
    checkout.run("write").succeeded();
    Map<String, String> written = Folders.contents(checkout.folder());
    assertThat(written.keySet())
        .containsAtLeast(
            "models/aux-/prn-.sql", "audits/aux-/prn_n_min.sql", "external_models/nul-/com1-.yaml");
    written
        .keySet()
        .forEach(path -> assertThat(path).doesNotContainMatch("(?i)/(aux|prn|nul|com1)[/.]"));

    // The paths of the first release.
    for (String path : written.keySet()) {
      Folders.put(
          checkout.folder(),
          path.replace("-", ""),
          written.get(path).replace("-/", "/").replace("-.", "."));
      if (path.contains("-")) {
        Files.delete(checkout.folder().resolve(path));
      }
    }
    assertThat(checkout.run("write").succeeded()).contains("removed: models/aux/prn.sql");
    assertThat(Folders.contents(checkout.folder())).isEqualTo(written);
    assertThat(Files.exists(checkout.folder().resolve("models/aux"))).isFalse();

    checkout.edit("@Grain String id, @Min(\"0\")", "@Grain String id, @Grain");
    assertThat(checkout.run("write").refused()).contains("aux.prn");
  }
}
