package dev.grainline.processor.cli;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.sync.Folders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A project's sources and its checked-in folder, with the commands run in this JVM. */
record Checkout(Path root) {
  static final String SHOP = "@Project(name = \"shop\", start = \"2024-01-01\")";

  /** How a command ended. */
  record Result(int code, String out, String err) {
    /** Asserts success, and gives the output. */
    String succeeded() {
      assertWithMessage(err).that(code).isEqualTo(0);
      return out;
    }

    /** Asserts a refusal, and gives its message. */
    String refused() {
      assertWithMessage(out + err).that(code).isEqualTo(1);
      return err;
    }
  }

  Path sources() {
    return root.resolve("src");
  }

  Path folder() {
    return root.resolve("sqlmesh");
  }

  /** Writes a sample in the form of {@link Sample#files}, over any files of the same names. */
  Checkout with(String sample) throws IOException {
    for (Map.Entry<String, String> file : Sample.files(sample).entrySet()) {
      Folders.put(sources(), file.getKey() + ".java", file.getValue());
    }
    return this;
  }

  Checkout with(String project, String records) throws IOException {
    return with(records + "\n//// shop/package-info\n" + project);
  }

  /** Replaces text in the one source file that holds it. */
  void edit(String from, String to) throws IOException {
    List<String> files =
        Folders.contents(sources()).entrySet().stream()
            .filter(file -> file.getValue().contains(from))
            .map(Map.Entry::getKey)
            .toList();
    assertWithMessage("files with %s", from).that(files).hasSize(1);
    Shop.edit(sources().resolve(files.get(0)), from, to);
  }

  Result run(String command, String... more) {
    return main(List.of(command, sources().toString(), "--to", folder().toString()), more);
  }

  Result fingerprint(String... more) {
    return main(List.of("fingerprint", folder().toString()), more);
  }

  static Result main(List<String> first, String... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args = Stream.concat(first.stream(), Stream.of(more)).toArray(String[]::new);
    int code = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Result(code, out.toString(), err.toString());
  }
}
