package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.put;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  private record Result(int code, String out, String err) {}

  @TempDir Path sources;
  @TempDir Path folder;

  @BeforeEach
  void writeSources() throws IOException {
    Shop.writeTo(sources);
  }

  @Test
  void checkFailsUntilWriteHasRun() throws IOException {
    Result missing = onShop("check");
    assertThat(missing.code()).isEqualTo(1);
    assertThat(missing.out()).contains("missing: " + Shop.PAYMENT_SQL);
    assertThat(contents(folder)).isEmpty();

    Result write = onShop("write");
    assertThat(write.err()).isEmpty();
    assertThat(write.code()).isEqualTo(0);
    assertThat(write.out()).contains("added: " + Shop.PAYMENT_SQL);
    assertThat(onShop("check").code()).isEqualTo(0);

    Shop.edit(sources.resolve("shop/Payment.java"), "One row per", "A row for each");
    Result stale = onShop("check");
    assertThat(stale.code()).isEqualTo(1);
    assertThat(stale.out()).contains("stale: " + Shop.PAYMENT_SQL);
    assertThat(stale.out()).containsMatch("\n\\+.*A row for each payment, in €");
    assertThat(stale.err()).contains("Run `grainline write`");
  }

  @Test
  void sourcesMayUseAReaderWhichChangesNoFile() throws IOException {
    onShop("write");
    Shop.edit(sources.resolve("shop/Payment.java"), "@Scd2", "@Scd2 @JdbcReader");
    put(
        sources,
        "shop/App.java",
        "package shop; import static shop.PaymentTable.list;"
            + " class App { PaymentTable.Columns names; }");
    Map<String, String> before = contents(sources);

    Result check = onShop("check");

    assertThat(check.err()).isEmpty();
    assertThat(check.code()).isEqualTo(0);
    assertThat(contents(sources)).isEqualTo(before);
    assertThat(Files.exists(Path.of("shop"))).isFalse();
  }

  @Test
  void aHandEditNeedsForce() throws IOException {
    onShop("write");
    Map<String, String> written = contents(folder);
    put(folder, Shop.PAYMENT_SQL, written.get(Shop.PAYMENT_SQL) + "-- mine\n");
    Result check = onShop("check");
    assertThat(check.code()).isEqualTo(1);
    assertThat(check.out()).contains("hand-edited: " + Shop.PAYMENT_SQL);
    assertThat(check.out()).contains("--- mine");
    assertThat(onShop("write").code()).isEqualTo(1);
    assertThat(onShop("write", "--force").out()).contains("replaced by force: " + Shop.PAYMENT_SQL);
    assertThat(contents(folder)).isEqualTo(written);
  }

  @Test
  void aCompileErrorChangesNothing() throws IOException {
    Shop.edit(sources.resolve("shop/Payment.java"), "\"id\"", "\"idd\"");
    Result write = onShop("write");
    assertThat(write.code()).isEqualTo(1);
    assertThat(write.err()).contains("Payment.java:10: error: [unknown-component]");
    assertThat(contents(folder)).isEmpty();
  }

  @Test
  void noRecordsIsRefusedEvenWithForce(@TempDir Path other) throws IOException {
    onShop("write");
    Map<String, String> written = contents(folder);
    String[] args = {"write", other.toString(), "--to", folder.toString(), "--force"};
    Result noFiles = run(args);
    put(other, "Plain.java", "record Plain() {}");
    assertThat(run(args)).isEqualTo(noFiles);
    assertThat(noFiles.code()).isEqualTo(1);
    assertThat(noFiles.err()).startsWith("error: Found no Grainline records under " + other);
    assertThat(contents(folder)).isEqualTo(written);
  }

  @Test
  void theDialectIsTakenInAnyCase() throws IOException {
    assertThat(onShop("write", "--dialect", "postGres").code()).isEqualTo(0);
    assertThat(contents(folder).get("config.yaml")).contains("postgres");
    assertThat(onShop("check", "--dialect", "POSTGRES").code()).isEqualTo(0);
    assertThat(onShop("check").code()).isEqualTo(1);
  }

  @Test
  void aFileErrorIsOneLine() throws IOException {
    Files.createSymbolicLink(sources.resolve("loop"), sources);
    Result write = onShop("write");
    assertThat(write.code()).isEqualTo(1);
    assertThat(write.err()).matches("error: .*loop: Symbolic links form a loop.*\\R");
  }

  @Test
  void wrongCallsExitWithTwo() {
    String file = sources.resolve("shop/Payment.java").toString();
    assertWrongCall(run(), "subcommand");
    assertWrongCall(run("wrte"), "Did you mean: grainline write");
    assertWrongCall(run("write", sources.toString()), "--to");
    assertWrongCall(run("write", "--to", folder.toString()), "SRC");
    assertWrongCall(run("check", sources.toString(), "--to", ""), "--to is empty");
    assertWrongCall(run("write", sources.toString(), "--to", file), "is not a folder");
    assertWrongCall(onShop("write", "no/such/root"), "no/such/root does not exist");
    assertWrongCall(onShop("write", file), "Payment.java is not a folder");
    assertWrongCall(onShop("write", "--dialect", "oracle"), "DUCKDB");
    assertWrongCall(onShop("check", "--force"), "--force");
  }

  @Test
  void eachCommandHasHelp() {
    Result help = run("write", "--help");
    assertThat(help.code()).isEqualTo(0);
    assertThat(help.out()).contains("--classpath");
  }

  private static void assertWrongCall(Result result, String message) {
    assertThat(result.err()).contains(message);
    assertThat(result.code()).isEqualTo(2);
  }

  private Result onShop(String command, String... more) {
    List<String> args =
        new ArrayList<>(List.of(command, sources.toString(), "--to", folder.toString()));
    args.addAll(List.of(more));
    return run(args.toArray(String[]::new));
  }

  private static Result run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Result(code, out.toString(), err.toString());
  }
}
