package dev.grainline.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.sync.Folders.contents;
import static dev.grainline.processor.sync.Folders.put;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceCompilerTest {
  private static final String RAW =
      "package p;\n@dev.grainline.Source(\"raw.café\")\nrecord Raw(String id) {}\n";

  @TempDir Path root;
  private final List<String> tables = new ArrayList<>();
  private final StringWriter diagnostics = new StringWriter();

  @Test
  void readsEveryRootOnceAndWritesNothing() throws IOException {
    put(root, "a/p/Raw.java", RAW);
    put(
        root,
        "b/q/Other.java",
        "package q; @dev.grainline.Source(\"raw.other\") record Other() {}");
    Map<String, String> before = contents(root);
    assertThat(compile(List.of(), root.resolve("a"), root.resolve("b"), root.resolve("a/../a/p")))
        .isTrue();
    assertThat(tables).containsExactly("raw.café", "raw.other");
    assertThat(diagnostics.toString()).isEmpty();
    assertThat(contents(root)).isEqualTo(before);
  }

  @Test
  void acceptsBomCrlfAndAModule() throws IOException {
    put(root, "p/Raw.java", "\uFEFF" + RAW.replace("\n", "\r\n"));
    put(root, "module-info.java", "module m { requires static dev.grainline; }");
    assertThat(compile(List.of(), root)).isTrue();
    assertThat(tables).containsExactly("raw.café");
  }

  @Test
  void namesAFileThatIsNotUtf8() throws IOException {
    Files.writeString(root.resolve("Raw.java"), RAW, ISO_8859_1);
    assertThat(assertThrows(IOException.class, () -> compile(List.of(), root)))
        .hasMessageThat()
        .contains("Raw.java: Not UTF-8");
  }

  @Test
  void printsErrorsAsJavacDoes() throws IOException {
    Path file = put(root, "Bad.java", "class Bad {\n  Missing field;\n}\n");
    assertThat(compile(List.of(), root)).isFalse();
    assertThat(diagnostics.toString().lines().toList())
        .containsAtLeast(file + ":2: error: cannot find symbol", "  Missing field;", "  ^")
        .inOrder();
  }

  @Test
  void findsClassesOnTheClassPath() throws IOException {
    Path library =
        put(root, "lib/Names.java", "class Names { static final String TABLE = \"raw.named\"; }");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", library.toString()))
        .isEqualTo(0);
    put(root, "src/Raw.java", "@dev.grainline.Source(Names.TABLE) record Raw() {}");
    assertThat(compile(List.of(root.resolve("lib")), root.resolve("src"))).isTrue();
    assertThat(tables).containsExactly("raw.named");
  }

  private boolean compile(List<Path> classPath, Path... roots) throws IOException {
    return SourceCompiler.compile(
        List.of(roots), classPath, new TableCollector(), new PrintWriter(diagnostics));
  }

  @SupportedAnnotationTypes("*")
  private final class TableCollector extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      round
          .getElementsAnnotatedWith(Source.class)
          .forEach(record -> tables.add(record.getAnnotation(Source.class).value()));
      return true;
    }
  }
}
